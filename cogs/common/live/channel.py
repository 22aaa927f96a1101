"""What the bot does in a channel besides answering: posting, editing and deleting its messages."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable

import discord

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, describe, may_pass
from bot.app.send_queue import Urgency
from cogs.common.board import Board
from cogs.common.permissions import FORBIDDING_CODES
from cogs.common.posted import Posted, TokenAccess
from data.games import PostingAccess

UNKNOWN_MESSAGE = 10008
FORBIDDEN_SECONDS = 600  # After a refused post, until another ping or redraw is tried.
TROUBLE_SECONDS = 600  # After a failure that may pass, for which no ping is left for later.
LEFTOVERS_KEPT = 10

log = logging.getLogger(__name__)


class Channel:
    """A token is tried first, since it needs no permission and is outside the global rate limit."""

    def __init__(self, bot: Dicehall, channel_id: int) -> None:
        self._bot = bot
        self._id = channel_id
        self.reach: PostingAccess = "quiet"  # As stored with the game.
        self._forbidden_until = self._troubled_until = 0.0
        self._to_delete: deque[Posted] = deque(maxlen=LEFTOVERS_KEPT)
        self._missing_id: int | None = None  # Of a message that someone has deleted.

    @property
    def is_open(self) -> bool:
        return self.reach == "open" and self._bot.clock.now() >= self._forbidden_until

    @property
    def is_troubled(self) -> bool:
        return self._bot.clock.now() < self._troubled_until

    def can_reach(self, posted: Posted) -> bool:
        if posted.id == self._missing_id:
            return False
        return bool(self._token(posted)) or (self.is_open and not posted.private)

    async def post(self, board: Board, urgency: Urgency, nonce: str | None = None) -> Posted:
        """Raises one of `DISCORD_FAILURES`, which has been logged."""
        channel = self._bot.get_partial_messageable(self._id)
        try:
            async with self._bot.send_queue.slot(urgency):
                arguments = board.arguments(self._bot.language)
                arguments["nonce"] = nonce
                sent = await channel.send(**arguments)
        except DISCORD_FAILURES as error:
            self._note("post", error)
            if getattr(error, "code", None) in FORBIDDING_CODES:
                self._forbidden_until = self._bot.clock.now() + FORBIDDEN_SECONDS
            raise
        return Posted(sent.id)

    async def edit(self, posted: Posted, board: Board, urgency: Urgency) -> bool:
        arguments = board.arguments(self._bot.language, editing=True)
        return await self._change(posted, urgency, lambda message: message.edit(**arguments))

    async def delete(self, posted: Posted) -> None:
        """Along with any that an outage left behind."""
        self._to_delete.append(posted)
        while self._to_delete:
            old, troubled_until = self._to_delete.pop(), self._troubled_until
            is_gone = await self._change(old, Urgency.TIDYING, lambda message: message.delete())
            if not is_gone and self._troubled_until != troubled_until and self.can_reach(old):
                self._to_delete.append(old)
                return

    async def _change(
        self,
        posted: Posted,
        urgency: Urgency,
        change: Callable[[TokenAccess | discord.PartialMessage], Awaitable[object]],
    ) -> bool:
        routes: list[TokenAccess | None] = [token] if (token := self._token(posted)) else []
        if self.is_open and not posted.private:
            routes.append(None)
        for route in routes:
            try:
                if route:
                    await change(route)
                else:
                    channel = self._bot.get_partial_messageable(self._id)
                    async with self._bot.send_queue.slot(urgency):
                        await change(channel.get_partial_message(posted.id))
            except DISCORD_FAILURES as error:
                if getattr(error, "code", None) == UNKNOWN_MESSAGE:
                    self._missing_id = posted.id
                    return False
                self._note("tidy a board", error)
            else:
                return True
        return False

    def _token(self, posted: Posted) -> TokenAccess | None:
        return posted.token if posted.token and self._bot.clock.now() < posted.token.until else None

    def _note(self, attempt: str, error: Exception) -> None:
        if may_pass(error):
            self._troubled_until = self._bot.clock.now() + TROUBLE_SECONDS
        self._bot.metrics.failed(error)
        log.warning("Could not %s in channel %d: %s", attempt, self._id, describe(error))
