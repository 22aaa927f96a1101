"""What happens with nobody asking: deadlines, pings, vanished channels, and tidying up."""

import asyncio
import logging

import discord
from cachetools import TTLCache
from discord.ext import commands, tasks

from bot.app.client import Dicehall
from bot.community import housekeeping, privacy
from bot.engine.clock import ASLEEP_SECONDS
from cogs.common.base.cog import DicehallCog, dicehall_cogs
from cogs.common.base.game_cog import game_cogs
from data.database import StorageError, Unavailable
from data.games import Address

TICK_SECONDS = 2
FIRST_CHORES_SECONDS, CHORES_SECONDS = 30, 600
SAVE_BOARDS_SECONDS = 60
RETRY_SECONDS = 300

log = logging.getLogger(__name__)


class Timers(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._last_tick = bot.clock.now()
        self._chores_at = self._last_tick + FIRST_CHORES_SECONDS
        self._save_boards_at = self._last_tick + SAVE_BOARDS_SECONDS
        self._has_resumed = False
        self._doing_chores = asyncio.Lock()
        self._waking: set[Address] = set()
        self._failed: TTLCache[Address, bool] = TTLCache(4096, RETRY_SECONDS)
        self._storage_is_away = False

    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @tasks.loop(seconds=TICK_SECONDS)
    async def tick(self) -> None:
        try:
            await self._tick()
        except StorageError as error:
            self.bot.clock.restart()
            if not self._storage_is_away:
                log.error("Timers are paused: %s", error)
            self._storage_is_away = True
        except Exception:  # The loop would end here, and every deadline with it.
            log.exception("The timer loop failed")
        # discord.py plans by the wall clock, and would sleep through an hour that it was set back.
        now = discord.utils.utcnow()
        wait = ((self.tick.next_iteration or now) - now).total_seconds()
        if not -ASLEEP_SECONDS < wait < (self.tick.seconds or 0) + 1 and not self.bot.stopping:
            self.tick.restart()

    async def _tick(self) -> None:
        bot, now = self.bot, self.bot.clock.now()
        if now - self._last_tick > (self.tick.seconds or 0) + ASLEEP_SECONDS:
            bot.clock.restart()
        self._last_tick = now
        if bot.stopping:
            return
        for cog in dicehall_cogs(bot):
            cog.on_tick(now)
        await self._tend_boards(now)
        cogs = game_cogs(bot)
        for address in await bot.engine.due():
            busy = address in self._waking or address in self._failed
            if not busy and not await cogs[address.game].must_wait(address):
                self._waking.add(address)
                bot.spawn(self._wake(address))
            await asyncio.sleep(0)  # There may be thousands.
        if now >= self._chores_at and not self._doing_chores.locked():
            self._chores_at = now + CHORES_SECONDS
            bot.spawn(self._chores())
        await bot.backups.update_file()
        self._storage_is_away = False

    async def _tend_boards(self, now: float) -> None:
        cogs = game_cogs(self.bot).values()
        if now >= self._save_boards_at:
            self._save_boards_at = now + SAVE_BOARDS_SECONDS
            for cog in cogs:
                self.bot.spawn(cog.boards.save())
        if not self._has_resumed and self.bot.clock.all_connected:
            for cog in cogs:
                await cog.resume()
            self._has_resumed = True

    async def _wake(self, address: Address) -> None:
        try:
            cog = game_cogs(self.bot)[address.game]
            await cog.announce(await self.bot.engine.wake(cog.game, address))
        except Unavailable as error:
            log.error("A deadline in channel %d must wait: %s", address.channel_id, error)
        except Exception:
            self._failed[address] = True
            raise
        finally:
            self._waking.remove(address)

    async def _chores(self) -> None:
        bot = self.bot
        async with self._doing_chores:
            bot.coach_worker.rest()
            bot.picture_worker.rest()
            await privacy.finish(bot.engine)
            await bot.backups.tend()
            await bot.finished_games.catch_up()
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
        async def close(address: Address) -> None:
            await game_cogs(self.bot)[address.game].close(address, "channel gone")

        for address in await self.bot.engine.running_in(realm):
            if channel_id is None or channel_id in (address.channel_id, address.parent_id):
                self.bot.spawn(close(address))


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(Timers(bot))
