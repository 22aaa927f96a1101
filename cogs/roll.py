"""`/roll`, which finds the game that the caller means."""

from contextlib import suppress
from typing import Any

from discord import app_commands

from bot.app.client import Dicehall
from bot.engine.channel_game import Unreadable
from bot.games.contract import Refused
from cogs.common.cog import DicehallCog
from cogs.common.game_cog import GameCog, game_cogs
from cogs.common.people import person
from cogs.common.reply import Interaction

NOTHING_TO_ROLL = (
    "There is nothing to roll for: no game of Pig is running and no point is on. Start with "
    "`/pig start`, or come out with `/craps comeout`."
)


class RollCog(DicehallCog):
    @app_commands.command(description="Roll in whichever game here is waiting for you")
    async def roll(self, interaction: Interaction) -> None:
        cog, awaited = await self._choose(interaction, fresh=False)
        if not awaited:
            cog, _ = await self._choose(interaction, fresh=True)
        if not cog:
            raise Refused(NOTHING_TO_ROLL)
        await cog.play(interaction, cog.roll_action)

    async def _choose(
        self, interaction: Interaction, *, fresh: bool
    ) -> tuple[GameCog[Any, Any, Any] | None, bool]:
        """The game that awaits their roll, or else the one whose refusal will help most."""
        engine, settings = self.bot.engine, await self.settings(interaction)
        best, best_claim = None, (False, False, 0.0)
        for cog in game_cogs(self.bot).values():
            with suppress(Unreadable):
                table = await engine.peek(cog.game, cog.address(interaction), fresh=fresh)
                if not table.is_running and table.row.untold is None:
                    continue
                seat = table.seat_for(person(interaction.user))
                terms = engine.terms(table, settings, engine.clock.now(), {})
                awaited = cog.game.awaits_roll(table.state, seat, terms)
                claim = (awaited, seat in table.roster, table.row.moved_at)
                if claim > best_claim:
                    best, best_claim = cog, claim
        return best, best_claim[0]


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(RollCog(bot))
