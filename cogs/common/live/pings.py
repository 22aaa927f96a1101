"""When a player who keeps another person waiting is pinged. That is once in a turn or round."""

from typing import Any

from msgspec.structs import replace

from bot.engine.request import Outcome
from bot.games.contract import Seat
from bot.text.messages import say
from cogs.common.cards.board import Board
from cogs.common.live.presenter import Awaited
from cogs.common.live.retries import Retries

PATIENCE_SECONDS = 10
LONGEST_PAUSE_SECONDS = 20  # So that every retry falls within a usual turn.


class Pings:
    def __init__(self) -> None:
        self.due_at: float | None = None
        self._awaited: Seat | None = None
        self.is_sent = False
        self.retries = Retries()

    def watch(self, outcome: Outcome[Any, Any], awaited: Awaited | None, is_new_turn: bool) -> None:
        """Any move starts the wait afresh, so nobody who is playing is pinged."""
        self.due_at, context = None, outcome.context
        if is_new_turn or (awaited and self._awaited not in (None, awaited.seat)):
            self.is_sent = False
            self.retries.reset()
        if not awaited:
            return
        self._awaited = awaited.seat
        if not self.is_sent:
            patience = min(PATIENCE_SECONDS, context.turn_seconds // 3)
            due_at = outcome.now + patience - min(context.idle, context.waited - awaited.pause)
            self.due_at = max(due_at, self.retries.due_at or 0)

    def try_again(self, now: float) -> None:
        if self.retries.schedule(now, LONGEST_PAUSE_SECONDS):
            self.due_at, self.is_sent = self.retries.due_at, False

    def is_due(self, now: float) -> bool:
        return self.due_at is not None and self.due_at <= now

    def add_to(self, board: Board, outcome: Outcome[Any, Any], mover_id: int | None) -> Board:
        """Uses up this turn's ping, unless it is for the player who has just moved."""
        assert self._awaited is not None
        user_id = outcome.after.roster[self._awaited].id
        if user_id == mover_id:
            return board
        self.due_at, self.is_sent = None, True
        return replace(
            board, notice=say("{player}, you're up.", player=f"<@{user_id}>"), ping=user_id
        )
