"""A contest's buttons."""

from typing import Literal, Self, get_args

from cogs.common.cards import custom_id
from cogs.common.cards.custom_id import SEPARATOR, CustomId
from cogs.craps.betting import PanelPress

INNER_SEPARATOR = "|"


class ContestButton(CustomId, frozen=True):
    prefix = "contest"
    verb: Literal["bet", "ready"]
    log_id: int
    turn: int | None = None


class InContest(CustomId, frozen=True):
    """One of the Craps panel's, on a contest's. So a late press can never stake real credits."""

    prefix = "contest:panel"
    log_id: int
    turn: int  # That the panel was drawn in.
    inner: str

    @classmethod
    def around(cls, inner: CustomId, log_id: int, turn: int) -> Self:
        return cls(log_id, turn, inner.write().replace(SEPARATOR, INNER_SEPARATOR))

    @property
    def pressed(self) -> CustomId | None:
        return custom_id.read(self.inner.replace(INNER_SEPARATOR, SEPARATOR), get_args(PanelPress))
