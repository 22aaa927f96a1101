"""What the bot does in a channel besides answering: posting, editing and deleting its messages."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable

import discord

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, describe, may_pass
from bot.app.send_queue import Urgency
from cogs.common.cards.board import Board
from cogs.common.cards.card import Card
from cogs.common.interactions.permissions import FORBIDDING_CODES
from cogs.common.interactions.reply import Posted, TokenAccess
from cogs.common.live.retries import Retries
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
        # Tidying that has yet to succeed. Each gives False if it is worth another try.
        self._chores: deque[Callable[[], Awaitable[bool]]] = deque(maxlen=LEFTOVERS_KEPT)
        self._retries = Retries()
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

    async def post(self, board: Board | Card, urgency: Urgency, nonce: str | None = None) -> Posted:
        """Raises one of `DISCORD_FAILURES`, which has been logged."""
        assert board.language
        channel = self._bot.get_partial_messageable(self._id)
        try:
            async with self._bot.send_queue.slot(urgency):
                arguments = board.arguments(board.language)
                arguments["nonce"] = nonce
                sent = await channel.send(**arguments)
        except DISCORD_FAILURES as error:
            self._note("post", error)
            if getattr(error, "code", None) in FORBIDDING_CODES:
                self._forbidden_until = self._bot.clock.now() + FORBIDDEN_SECONDS
            raise
        return Posted(sent.id)

    async def edit(self, posted: Posted, board: Board, urgency: Urgency) -> bool:
        language = posted.token.language if posted.private and posted.token else board.language
        arguments = board.arguments(language, editing=True)
        return await self._change(posted, urgency, lambda message: message.edit(**arguments))

    async def delete(self, posted: Posted) -> None:
        async def attempt() -> bool:
            troubled_until = self._troubled_until
            is_gone = await self._change(posted, Urgency.TIDYING, lambda each: each.delete())
            return is_gone or self._troubled_until == troubled_until or not self.can_reach(posted)

        self._chores.append(attempt)
        await self._do_chores()

    async def post_keepsake(self, board: Board) -> None:
        nonce = Retries().nonce

        async def attempt() -> bool:
            try:
                if self.is_open:
                    await self.post(board, Urgency.REDRAW, nonce)
            except DISCORD_FAILURES as error:
                return not may_pass(error)
            return True

        self._chores.append(attempt)
        await self._do_chores()

    def tick(self, now: float) -> None:
        if self._retries.due_at and self._retries.due_at <= now:
            self._retries.due_at = None
            self._bot.spawn(self._do_chores())

    async def _do_chores(self) -> None:
        """The newest first, and then any that an outage left behind."""
        while self._chores:
            chore = self._chores.pop()
            if not await chore():
                self._chores.append(chore)
                if not self._retries.due_at:
                    self._retries.schedule(self._bot.clock.now())
                return
        self._retries.reset()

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
