"""`/roll`, which finds the game that the caller means."""

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.engine import lookup
from bot.games.credits import CREDIT
from bot.games.refusal import Refused
from bot.text.lists import any_of
from bot.text.markup import code
from bot.text.messages import say
from cogs.common.base.cog import DicehallCog
from cogs.common.base.game_cog import A_MOVE, game_cogs, games_here
from cogs.common.cards.people import person
from cogs.common.interactions.reply import Interaction
from data.games import Address


class RollCog(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._cogs = game_cogs(bot)

    @app_commands.command(
        description=locale_str("Roll in whichever game here is waiting for you"), extras=A_MOVE
    )
    async def roll(self, interaction: Interaction) -> None:
        games = games_here(interaction, self._cogs.values())
        address = await lookup.game_to_roll_in(self.bot.engine, games, person(interaction.user))
        if not address:
            raise await self._nothing_to_roll(interaction, [*games])
        cog = self._cogs[address.game]
        await cog.play(interaction, cog.roll_action)

    async def _nothing_to_roll(self, interaction: Interaction, places: list[Address]) -> Refused:
        settings, wallet = await self.settings(interaction), await self.wallet(interaction)
        settings.require_channel(places[0])
        cogs = [self._cogs[place.game] for place in places if settings.allows(place)]
        starts = [
            code(cog.guide.start_command)
            for cog in cogs
            if wallet.free >= CREDIT or not cog.game.uses_credits
        ]
        return Refused(
            say(
                "No game here is waiting for a roll. Start with {commands}.",
                commands=any_of(starts),
            )
        )


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(RollCog(bot))
