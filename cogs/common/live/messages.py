"""The bot's messages, apart from answers: posting, editing and deleting them.

A token is tried first, since it needs no permission and is outside the global rate limit.
"""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

import discord
from cachetools import FIFOCache

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, code_of, describe, may_pass
from bot.app.send_queue import Urgency
from bot.engine.outbox import TryLater
from bot.engine.retries import MOST_FAILURES, pause_after
from cogs.common.cards.card import Card
from cogs.common.interactions.reply import Posted, Token, deliver, past_automod
from cogs.common.live.presence import Presence
from data.outbox import Entry

UNKNOWN_MESSAGE = 10008
NO_CHANNEL = 0  # In place of the id of one where the bot cannot act unasked.
OWN_IDS_KEPT = 4096

Change: TypeAlias = Callable[[Token | discord.PartialMessage], Awaitable[object]]

log = logging.getLogger(__name__)


def live_token(posted: Posted) -> Token | None:
    return posted.token if posted.token and posted.token.reply.is_live else None


def is_editable(channel_id: int, posted: Posted) -> bool:
    return bool((channel_id and not posted.private) or live_token(posted))


@dataclass(eq=False)
class Keepsake:
    """What an old board turns into. It can name people, so it waits in memory and is not stored."""

    board: Card
    forgettings: int  # So far. After another it is dropped, since it might name that person.
    is_a_result: bool = False  # Which the message shows already. Anything else replaces a board.
    channel_id: int = NO_CHANNEL
    posted: Posted | None = None
    nonce: str = field(default_factory=partial(secrets.token_hex, 8))
    failures: int = 0


class Messages:
    def __init__(self, bot: Dicehall) -> None:
        self.own_ids: FIFOCache[int, None] = FIFOCache(OWN_IDS_KEPT)  # Of boards and pings.
        self.kept_ids: FIFOCache[int, None] = FIFOCache(OWN_IDS_KEPT)  # Of keepsakes.
        self.forgettings = 0
        self.presence = Presence(bot.clock)
        self._bot = bot
        self._tokens: dict[int, Posted] = {}  # For the outbox, which cannot store a token.
        self._retried: dict[Keepsake, float] = {}
        self._busy: set[int] = set()  # Being deleted, or waiting to become a keepsake.
        bot.engine.outbox.handlers["delete"] = self._delete

    async def post(self, channel_id: int, card: Card, urgency: Urgency, nonce: str) -> Posted:
        """Raises one of `DISCORD_FAILURES`. Discord drops a post that repeats a recent nonce."""
        language, channel = card.language, self._bot.get_partial_messageable(channel_id)
        commands = self._bot.command_ids
        assert language

        async def send(each: Card) -> discord.Message:
            async with self._bot.send_queue.slot(urgency):
                return await deliver(channel.send, each.arguments(language, commands), nonce=nonce)

        try:
            return Posted((await past_automod(card, send)).id)
        except DISCORD_FAILURES as error:
            self._log_failure("post", channel_id, error)
            raise

    async def edit(self, channel_id: int, posted: Posted, card: Card) -> Posted | None:
        """None if it cannot be done. It raises for a failure that is worth another try."""
        language = posted.token.reply.language if posted.private and posted.token else card.language
        assert language

        def change(message: Token | discord.PartialMessage) -> Awaitable[object]:
            def rewrite(each: Card) -> Awaitable[object]:
                arguments = each.arguments(language, self._bot.command_ids, editing=True)
                return deliver(message.edit, arguments)

            return past_automod(card, rewrite)

        return posted if await self._change(channel_id, posted, Urgency.REDRAW, change) else None

    def discard(self, realm: int, channel_id: int, posted: Posted, *, at_once: bool = True) -> None:
        """The outbox deletes it, unless that has been done at once."""
        if is_editable(channel_id, posted):
            due_at = self._bot.clock.now() + pause_after(1)
            channel_id = NO_CHANNEL if posted.private else channel_id
            entry = Entry("delete", posted.id, 0, realm, channel_id, due_at)
            self.keep_token(posted)
            self._bot.engine.outbox.add(entry)
            if at_once:
                self._bot.spawn(self._delete_at_once(entry))

    def reserve(
        self, realm: int, channel_id: int, posted: Posted | None, keepsake: Keepsake
    ) -> None:
        """If a kill comes before the keepsake is made, the old board is deleted instead."""
        keepsake.channel_id, keepsake.posted = channel_id, posted
        if posted and posted.id not in self.kept_ids:
            self.kept_ids[posted.id] = None
            if not keepsake.is_a_result:
                self._busy.add(posted.id)
                self.discard(realm, channel_id, posted, at_once=False)

    def make(self, keepsake: Keepsake) -> None:
        self._bot.spawn(self._make(keepsake))

    def keep_token(self, posted: Posted) -> None:
        """For an entry of the outbox."""
        self._tokens[posted.id] = posted

    def with_token(self, message_id: int) -> Posted:
        return self._tokens.get(message_id) or Posted(message_id)

    def tick(self, now: float) -> None:
        for keepsake in [each for each, due_at in self._retried.items() if due_at <= now]:
            del self._retried[keepsake]
            self.make(keepsake)
        self._tokens = {id_: posted for id_, posted in self._tokens.items() if live_token(posted)}

    async def _delete_at_once(self, entry: Entry) -> None:
        with suppress(TryLater):
            await self._delete(entry)
            self._bot.engine.outbox.remove(entry)

    async def _delete(self, entry: Entry) -> None:
        if entry.subject in self._busy:
            raise TryLater
        if entry.subject in self.kept_ids:
            return
        self._busy.add(entry.subject)
        try:
            posted = self.with_token(entry.subject)
            await self._change(
                entry.channel_id, posted, Urgency.TIDYING, lambda each: each.delete()
            )
        except DISCORD_FAILURES:
            raise TryLater from None
        finally:
            self._busy.remove(entry.subject)
        self._tokens.pop(entry.subject, None)

    async def _make(self, keepsake: Keepsake) -> None:
        channel_id, posted, board = keepsake.channel_id, keepsake.posted, keepsake.board
        is_made = None
        try:
            if keepsake.forgettings == self.forgettings:
                is_made = posted and await self.edit(channel_id, posted, board)
                if not (is_made or keepsake.is_a_result) and channel_id:
                    await self.post(channel_id, board, Urgency.REDRAW, keepsake.nonce)
        except DISCORD_FAILURES as error:
            keepsake.failures += 1
            if may_pass(error) and keepsake.failures < MOST_FAILURES:
                self._retried[keepsake] = self._bot.clock.now() + pause_after(keepsake.failures)
                return
        if posted and not keepsake.is_a_result:
            self._busy.discard(posted.id)
            if is_made:
                self._bot.engine.outbox.remove(Entry("delete", posted.id), soon=True)
            else:
                self.kept_ids.pop(posted.id, None)

    async def _change(
        self, channel_id: int, posted: Posted, urgency: Urgency, change: Change
    ) -> bool:
        routes: list[Token | None] = [token] if (token := live_token(posted)) else []
        if channel_id and not posted.private:
            routes.append(None)  # By the channel.
        passing = None
        for route in routes:
            try:
                if route:
                    await change(route)
                else:
                    channel = self._bot.get_partial_messageable(channel_id)
                    async with self._bot.send_queue.slot(urgency):
                        await change(channel.get_partial_message(posted.id))
                return True
            except DISCORD_FAILURES as error:
                if code_of(error) == UNKNOWN_MESSAGE:
                    return False
                self._log_failure("change a message", channel_id, error)
                passing = error if may_pass(error) else passing
        if passing:
            raise passing
        return False

    def _log_failure(self, attempt: str, channel_id: int, error: Exception) -> None:
        self._bot.metrics.failed(error)
        log.warning("Could not %s in channel %d: %s", attempt, channel_id, describe(error))
