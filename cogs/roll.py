"""`/roll`, which finds the game that the caller means."""

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.games.credits import CREDIT
from bot.games.refusal import Refused
from bot.places import lookup
from bot.text.lists import any_of
from bot.text.markup import code
from bot.text.messages import say
from cogs.common.base import which_game
from cogs.common.base.cog import DicehallCog, channel_of
from cogs.common.base.game_cog import A_MOVE, game_cogs
from cogs.common.cards.people import person
from cogs.common.interactions.reply import Interaction


class RollCog(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._cogs = game_cogs(bot)

    @app_commands.command(
        description=locale_str("Roll in whichever game here is waiting for you"), extras=A_MOVE
    )
    async def roll(self, interaction: Interaction) -> None:
        places, who = self.bot.places, person(interaction.user)
        views = await lookup.to_move_in(places, channel_of(interaction), self._cogs, who)
        views = lookup.of_one_kind(places, views)
        if not views:
            raise await self._nothing_to_roll(interaction)
        if len(views) > 1:
            await which_game.ask_for(interaction, "roll", views)
            return
        cog = self._cogs[views[0].row.game]
        await cog.play(interaction, cog.roll_action, which_game.moment_of(interaction, views[0]))

    async def _nothing_to_roll(self, interaction: Interaction) -> Refused:
        places = [cog.address(interaction) for cog in self._cogs.values()]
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
                "No game here is waiting for your roll. Start with {commands}.",
                commands=any_of(starts),
            )
        )


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(RollCog(bot))
