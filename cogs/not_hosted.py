"""The games that `DICEHALL_GAMES` leaves out: their commands go, and what still runs is settled."""

import asyncio

from bot.app.client import Dicehall
from cogs.common.base.cog import DicehallCog, dicehall_cogs
from cogs.common.base.game_cog import AnyGameCog, game_cogs
from data.database import Unavailable


class NotHosted(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._unsettled = [cog for cog in game_cogs(bot).values() if not cog.is_hosted]
        for cog in dicehall_cogs(bot):
            for command in () if cog.is_hosted else cog.get_app_commands():
                bot.tree.remove_command(command.name)

    def on_tick(self, now: float) -> None:
        while self._unsettled and self.bot.clock.all_connected:
            self.bot.spawn(self._settle(self._unsettled.pop()))

    async def _settle(self, cog: AnyGameCog) -> None:
        try:
            running = await self.bot.engine.running_of(cog.game.name)
            await asyncio.gather(*(cog.close(row, "switched off") for row in running))
        except Unavailable:  # The timer loop reports it.
            self._unsettled.append(cog)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(NotHosted(bot))
