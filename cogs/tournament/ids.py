"""The buttons and menus that every tournament has."""

from typing import Literal

from cogs.common.cards.custom_id import CustomId


class TournamentButton(CustomId, frozen=True):
    """`leave` asks first once play has begun, and `withdraw` is the answer. So with `cancel`."""

    prefix = "tournament"
    verb: Literal["join", "check", "leave", "withdraw", "start", "place", "more", "cancel", "end"]
    game: str
    log_id: int


class Disqualifying(CustomId, frozen=True):
    """A menu, whose values are seats. With a seat, it is the button that confirms."""

    prefix = "tournament:disqualify"
    game: str
    log_id: int
    page: int
    seat: int | None = None
