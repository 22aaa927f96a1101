"""Takes deleted channels off the lists of those where games are allowed."""

import discord
from discord.ext import commands

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES
from bot.community import admin
from cogs.common.base.cog import DicehallCog


class ChannelLists(DicehallCog):
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.bot.spawn(self._tidy(channel.guild, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        if guild := self.bot.get_guild(thread.guild_id):
            self.bot.spawn(self._tidy(guild, thread.thread_id))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.spawn(self._tidy_all())

    async def _tidy_all(self) -> None:
        """For those that were deleted while the bot was away."""
        for realm in await admin.with_channel_lists(self.bot.engine):
            if (guild := self.bot.get_guild(realm)) and not guild.unavailable:
                await self._tidy(guild, None)

    async def _tidy(self, guild: discord.Guild, deleted_id: int | None) -> None:
        """A channel's threads go with it, and Discord does not name them."""
        listed = (await self.bot.engine.settings.of(guild.id)).listed_channels
        gone = [id_ for id_ in listed if id_ == deleted_id or await _is_gone(guild, id_)]
        if gone:
            await admin.drop_channels(self.bot.engine, guild.id, gone)


async def _is_gone(guild: discord.Guild, channel_id: int) -> bool:
    """An archived thread is not cached either, so Discord has to be asked."""
    if guild.get_channel_or_thread(channel_id):
        return False
    try:
        await guild.fetch_channel(channel_id)
    except DISCORD_FAILURES as error:
        return isinstance(error, discord.NotFound)
    return False


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(ChannelLists(bot))
