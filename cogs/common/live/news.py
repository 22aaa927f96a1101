"""Posting a board that the channel has to see. Until it has, nobody there runs out of time."""

from typing import Any, Generic

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, may_pass
from bot.app.send_queue import Urgency
from bot.engine.request import Outcome, Request
from bot.games.contract import E, Game, S
from cogs.common.cards.board import Board
from cogs.common.interactions.permissions import FORBIDDING_CODES
from cogs.common.interactions.reply import Posted
from cogs.common.live.channel import Channel
from cogs.common.live.retries import Retries

UNKNOWN_CHANNEL = 10003


class News(Generic[S, E]):
    def __init__(self, bot: Dicehall, game: Game[S, Any, E], channel: Channel) -> None:
        self._bot = bot
        self._game = game
        self._channel = channel
        self._posting = 0
        self.retries = Retries()

    @property
    def is_pending(self) -> bool:
        return bool(self._posting) or self.retries.due_at is not None

    async def post(self, outcome: Outcome[S, E], board: Board, urgency: Urgency) -> Posted | None:
        """One try. What is not posted stays untold, for a retry or the next interaction."""
        engine, row = self._bot.engine, outcome.after.row
        access, code = row.reach, None
        if access == "open":
            nonce = None if self._posting else self.retries.nonce
            self._posting += 1
            try:
                return await self._channel.post(board, urgency, nonce)
            except DISCORD_FAILURES as error:
                code = getattr(error, "code", None)
                if not (may_pass(error) and self.retries.schedule(self._bot.clock.now())):
                    access = "blocked" if code in FORBIDDING_CODES else "quiet"
            finally:
                self._posting -= 1
        if access != "open":
            self.retries.reset()
        if code == UNKNOWN_CHANNEL:
            closing = self._game.close("channel gone")
            await engine.force(self._game, Request(row.address), closing, is_news=False)
        else:
            await engine.keep_untold(self._game, outcome, access)
        return None
