"""What happens with nobody asking: deadlines, the outbox, vanished channels, and housekeeping."""

import asyncio
import logging
from contextlib import suppress

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.app.client import Dicehall
from bot.community import housekeeping
from bot.engine.request import Gone
from cogs.common.base.cog import DicehallCog, dicehall_cogs
from cogs.common.base.game_cog import game_cogs
from cogs.common.live.boards import live_boards
from data.database import StorageError, Unavailable
from data.places import Place

TICK_SECONDS = 2
FIRST_CHORES_SECONDS, CHORES_SECONDS = 30, 600
RETRY_SECONDS = 300

log = logging.getLogger(__name__)


class Timers(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._boards = live_boards(bot)
        self._chores_at = bot.clock.now() + FIRST_CHORES_SECONDS
        self._ticking: asyncio.Task[None] | None = None
        self._doing_chores = asyncio.Lock()
        self._waking: set[int] = set()
        self._failed: TTLCache[int, bool] = TTLCache(4096, RETRY_SECONDS)
        self._storage_is_away = False

    async def cog_load(self) -> None:
        await self._boards.recall_unseen_moves()
        if not self.bot.is_simulated:
            self._ticking = asyncio.create_task(self._keep_ticking())

    async def cog_unload(self) -> None:
        if self._ticking:
            self._ticking.cancel()

    def drop_from_memory(self, user_id: int) -> None:
        self._boards.drop_from_memory(user_id)

    async def _keep_ticking(self) -> None:
        while not self.bot.stopping:
            self.bot.clock.pulse()
            await self.tick()
            await asyncio.sleep(TICK_SECONDS)

    async def tick(self) -> None:
        try:
            await self._tick(self.bot.clock.now())
            self._storage_is_away = False
        except StorageError as error:
            self.bot.clock.restart()
            if not self._storage_is_away:
                log.error("Timers are paused: %s", error)
            self._storage_is_away = True
        except Exception:  # The loop would end here, and every deadline with it.
            log.exception("The timer loop failed")

    async def _tick(self, now: float) -> None:
        bot = self.bot
        for cog in dicehall_cogs(bot):
            cog.on_tick(now)
        self._boards.tick(now)
        await bot.engine.behind.flush()
        await bot.engine.downtime.settle()  # Before anything reads a slow deadline.
        if not self._boards.has_resumed and bot.clock.all_connected:
            await self._boards.resume()
        cogs = game_cogs(bot)
        for due in await bot.places.due():
            row = due.row
            busy = row.id in self._waking or row.id in self._failed
            if not busy and not await cogs[row.game].must_wait(row):
                self._waking.add(row.id)
                bot.spawn(self._wake(due))
            await asyncio.sleep(0)  # There may be thousands.
        for kind in await bot.engine.outbox.kinds_due() if self._boards.has_resumed else ():
            bot.spawn(bot.engine.outbox.work_off(kind))
        if now >= self._chores_at and not self._doing_chores.locked():
            self._chores_at = now + CHORES_SECONDS
            bot.spawn(self._chores())
        await bot.backups.update_file()

    async def _wake(self, due: Place) -> None:
        try:
            self._boards.at(due.row, due.board)
            with suppress(Gone):
                await game_cogs(self.bot)[due.row.game].announce(await self.bot.places.wake(due))
        except Unavailable as error:
            log.error("A deadline in channel %d must wait: %s", due.row.channel_id, error)
        except Exception:
            self._failed[due.row.id] = True
            raise
        finally:
            self._waking.remove(due.row.id)

    async def _chores(self) -> None:
        bot = self.bot
        async with self._doing_chores:
            bot.coach_worker.rest()
            bot.picture_worker.rest()
            await bot.backups.tend()
            await housekeeping.prune(bot.engine, bot.config.keep_days)
            # Until every shard has listed its servers, absence from the cache proves nothing.
            if bot.is_ready() and bot.clock.all_connected:
                await housekeeping.purge(bot.engine, lambda realm: bool(bot.get_guild(realm)))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._close(thread.guild_id, thread.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(guild.id, None)
        self.bot.spawn(housekeeping.note_membership(self.bot.engine, guild.id, is_member=False))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.bot.spawn(housekeeping.note_membership(self.bot.engine, guild.id, is_member=True))

    async def _close(self, realm: int, channel_id: int | None) -> None:
        for row in await self.bot.engine.running_in(realm):
            if channel_id is None or channel_id in (row.channel_id, row.parent_id):
                self.bot.spawn(game_cogs(self.bot)[row.game].close(row, "channel gone"))


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(Timers(bot))
