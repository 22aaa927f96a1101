"""What can happen at a party. A choice is no event, since nobody else may learn of it."""

from typing import TypeAlias

from bot.games.contract import Seat, Step, Tagged
from bot.games.party.state import Ending, Party


class Opened(Tagged, frozen=True):
    seat: Seat


class Joined(Tagged, frozen=True):
    seat: Seat
    is_late: bool = False


class Returned(Tagged, frozen=True):
    """They had been sitting out."""

    seat: Seat
    is_late: bool = False


class Left(Tagged, frozen=True):
    seat: Seat
    kicked: bool = False


class Held(Tagged, frozen=True):
    seats: tuple[Seat, ...]
    banked: int
    in_silence: bool = False


class SitOut(Tagged, frozen=True):
    seats: tuple[Seat, ...]


class Rolled(Tagged, frozen=True):
    face: int
    opens_round: bool = False


class Busted(Tagged, frozen=True):
    seats: tuple[Seat, ...]
    lost: int


class Tied(Tagged, frozen=True):
    seats: tuple[Seat, ...]
    score: int


class Ended(Tagged, frozen=True):
    ending: Ending


Event: TypeAlias = (
    Opened | Joined | Returned | Left | Held | SitOut | Rolled | Busted | Tied | Ended
)
PartyStep: TypeAlias = Step[Party, Event]
