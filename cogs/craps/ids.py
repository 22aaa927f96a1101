"""The buttons, menus and form of the Craps board and the betting panel."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from bot.community.exclusions import BreakLength
from bot.games.craps.actions import PlaceCall, PlaceTotal
from cogs.common.cards.custom_id import CustomId

ALL_IN = "max"

Chip: TypeAlias = Annotated[str, Meta(pattern=f"^([0-9]{{1,9}}|{ALL_IN})$")]
"""The size of the panel's next bet. Every id on it has that, so the panel needs no memory."""

GroupName: TypeAlias = Literal["usual", "side", "others", "hops"]
Screen: TypeAlias = Literal["more"] | None
"""None is the panel's first screen."""


class CrapsMove(CustomId, frozen=True):
    prefix = "craps"
    verb: Literal["comeout", "roll", "ready", "passdice", "open"]  # "open" is a closed table's.
    log_id: int
    turn: int


class StepUp(CustomId, frozen=True):
    """To the table here. If there is none, it comes out."""

    prefix = "craps:new"


class Rebuy(CustomId, frozen=True):
    prefix = "craps:rebuy"


class ReviewTable(CustomId, frozen=True):
    """Of the presser's own time there."""

    prefix = "craps:review"
    table_id: int | None = None  # None is the last in this channel at which they sat.


class AskAboutBreak(CustomId, frozen=True):
    prefix = "break:ask"
    length: BreakLength | None = None  # None asks which.


class AnswerAboutBreak(CustomId, frozen=True):
    prefix = "break:take"
    length: BreakLength | None = None  # None is no break.


class OpenPanel(CustomId, frozen=True):
    prefix = "panel:open"


class PanelButton(CustomId, frozen=True):
    prefix = "panel"
    verb: Literal[
        "chip", "type", "odds", "repeat", "press", "list", "clear", "ready", "on", "off", "show",
        "rebuy", "daily", "leave", "full",
    ]  # fmt: skip
    chip: Chip
    screen: Screen = None


class PanelRoll(CustomId, frozen=True):
    prefix = "panel:dice"
    verb: Literal["comeout", "roll"]
    log_id: int
    turn: int
    chip: Chip


class OrderSwitch(CustomId, frozen=True):
    prefix = "panel:order"
    order: Literal["odds", "repeat"]
    to: Literal["on", "off"]
    chip: Chip


class AmountForm(CustomId, frozen=True):
    prefix = "panel:amount"
    chip: Chip  # It stays if what is typed is no amount.
    screen: Screen = None


class BetMenu(CustomId, frozen=True):
    """Its values are the names of bets and calls, or a page to turn to."""

    prefix = "panel:bet"
    chip: Chip
    group: GroupName


class BetButton(CustomId, frozen=True):
    """On the panel that a newcomer starts with."""

    prefix = "panel:stake"
    bet: str
    chip: Chip
    most: int | None = None  # Of odds, whose limit a newcomer does not know.


class CallAnswer(CustomId, frozen=True):
    """Whether an amount is a call's total, or for each of its bets."""

    prefix = "craps:call"
    meaning: Literal["all", "each"]
    call: str
    amount: int
    question: int  # The interaction that led to it. The bet takes its id, so it goes down once.
    chip: Chip | None = None  # If it was asked on the panel.

    @property
    def action(self) -> PlaceTotal | PlaceCall:
        return (PlaceTotal if self.meaning == "all" else PlaceCall)(self.call, self.amount)


class TakeDownMenu(CustomId, frozen=True):
    """Its values are a bet's name and the number that it went to or 0, or a page to turn to."""

    prefix = "panel:remove"
    chip: Chip
    page: int

    @staticmethod
    def write_value(name: str, number: int | None) -> str:
        return f"{name}:{number or 0}"

    @staticmethod
    def read_value(value: str) -> tuple[str, int | None]:
        name, number = value.split(":")
        return name, int(number) or None
