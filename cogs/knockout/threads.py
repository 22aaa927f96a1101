"""The public threads in which a knockout's matches are played."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Final

import discord

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, may_pass
from bot.app.send_queue import Urgency
from bot.engine.outbox import TryLater
from bot.engine.retries import pause_after
from bot.text.languages import Language
from bot.text.messages import render, say
from cogs.common.interactions.reply import Posted
from cogs.common.live.boards import live_boards
from data.games import GameRow
from data.outbox import Entry

PATIENCE_SECONDS = 180  # With a thread that refuses a board, or a Discord that makes none.
ARCHIVE_MINUTES: Final = 60
WINDOW = 10  # Seconds, in which threads share a late search for their notices.


class NotYet(Exception):
    """There is no thread for now, but there may be soon."""


class Threads:
    """One knockout's. Discord lists those that the bot has made, so none has to be stored."""

    def __init__(self, bot: Dicehall, knockout: GameRow) -> None:
        self.refusing: set[int] = set()
        self._bot = bot
        self._knockout = knockout
        self._made: dict[int, discord.Thread] = {}  # Which Discord may not have listed yet.
        self._failures, self._retry_at, self._give_up_at = 0, 0.0, 0.0

    async def free_one(
        self, busy: Collection[int], familiar: Sequence[int], language: Language
    ) -> int | None:
        """One of the `familiar` if it can be. None means that the match is for the channel."""
        if not (self._bot.is_ready() or self._bot.get_channel(self._knockout.channel_id)):
            raise NotYet  # Discord has yet to list the server.
        if not (channel := self._channel_with_threads()):
            return None
        listed = {each.id: each for each in channel.threads if each.owner_id == channel.guild.me.id}
        self._made = {id_: each for id_, each in self._made.items() if id_ not in listed}
        own = self._made | listed
        for id_ in (*familiar, *sorted(own)):
            if id_ in own and not (id_ in busy or id_ in self.refusing or _is_shut(own[id_])):
                return id_
        taken = {thread.name for thread in own.values()}
        names = (render(say("Table {number}", number=number), language) for number in count(1))
        return await self._make(channel, next(name for name in names if name not in taken))

    def is_closed(self, thread_id: int) -> bool:
        """Whether it is locked, archived or deleted, so that nobody can play in it."""
        if not self._bot.get_channel(self._knockout.channel_id):
            return False  # Discord has yet to list the server.
        if isinstance(thread := self._bot.get_channel(thread_id), discord.Thread):
            self._made.pop(thread_id, None)
            return _is_shut(thread)
        return thread_id not in self._made

    def _channel_with_threads(self) -> discord.TextChannel | None:
        channel = self._bot.get_channel(self._knockout.channel_id)
        is_the_demo = not self._bot.clock_runs  # Whose page shows one channel.
        if is_the_demo or not (isinstance(channel, discord.TextChannel) and channel.guild.me):
            return None
        has = channel.permissions_for(channel.guild.me)
        return channel if has.create_public_threads and has.send_messages_in_threads else None

    async def _make(self, channel: discord.TextChannel, name: str) -> int | None:
        now = self._bot.clock.now()
        if now >= self._retry_at:
            # In case the thread is made and its answer is lost.
            since = datetime.fromtimestamp((now // WINDOW - 1) * WINDOW, UTC)
            self._delete_notices(discord.utils.time_snowflake(since), now + 4 * WINDOW)
            await self._bot.engine.behind.flush()
            try:
                async with self._bot.send_queue.slot(Urgency.PING):
                    thread = await channel.create_thread(
                        name=name,
                        type=discord.ChannelType.public_thread,
                        auto_archive_duration=ARCHIVE_MINUTES,
                    )
            except DISCORD_FAILURES as error:
                self._back_off(error)
            else:
                self._made[thread.id], self._failures = thread, 0
                self._delete_notices(thread.id - 1, now + 1)
                return thread.id
        if now < self._give_up_at:
            raise NotYet
        return None

    def _delete_notices(self, after_id: int, due_at: float) -> None:
        row = self._knockout
        entry = Entry("delete notices", row.id, after_id, row.realm, row.channel_id, due_at)
        self._bot.engine.outbox.add(entry)

    def _back_off(self, error: Exception) -> None:
        self._bot.metrics.failed(error)
        now = self._bot.clock.now()
        if not may_pass(error):
            self._retry_at, self._give_up_at = now + PATIENCE_SECONDS, 0
            return
        self._failures += 1
        self._retry_at = now + pause_after(self._failures)
        if self._failures == 1:
            self._give_up_at = now + PATIENCE_SECONDS


def _is_shut(thread: discord.Thread) -> bool:
    return thread.locked or thread.archived


async def delete_notices(bot: Dicehall, made: Entry) -> None:
    """The outbox's handler. Discord posts one for each new thread, and they would bury the card."""
    channel, since = bot.get_partial_messageable(made.channel_id), discord.Object(made.detail)
    try:
        async with bot.send_queue.slot(Urgency.TIDYING):
            nearby = [each async for each in channel.history(after=since)]
    except DISCORD_FAILURES as error:
        if may_pass(error):
            raise TryLater from None
        return
    for message in nearby:
        if message.type is discord.MessageType.thread_created and message.author == bot.user:
            live_boards(bot).messages.discard(made.realm, made.channel_id, Posted(message.id))
