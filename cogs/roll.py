"""`/roll`, which finds the game that the caller means."""

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.games.credits import CREDIT
from bot.places import lookup
from bot.text.lists import any_of
from bot.text.markup import code, sentences
from bot.text.messages import say
from cogs.common.base import which_game
from cogs.common.base.cog import DicehallCog, channel_of
from cogs.common.base.game_cog import A_MOVE, game_cogs
from cogs.common.base.offer import Offer
from cogs.common.cards.card import Card
from cogs.common.cards.people import person
from cogs.common.interactions.reply import Interaction, reply_to


class RollCog(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._cogs = {name: cog for name, cog in game_cogs(bot).items() if cog.roll_action}

    @app_commands.command(
        description=locale_str("Roll in whichever game here is waiting for you"), extras=A_MOVE
    )
    async def roll(self, interaction: Interaction) -> None:
        places, who = self.bot.places, person(interaction.user)
        views = await lookup.to_move_in(places, channel_of(interaction), self._cogs, who)
        views = lookup.of_one_kind(places, views)
        if not views:
            await which_game.point_to_their_thread(interaction)
            for cog in self._cogs.values():
                await cog.require_may_roll(interaction)
            await self._offer_a_game(interaction)
            return
        if len(views) > 1:
            await which_game.ask_for(interaction, "roll", views)
            return
        cog = self._cogs[views[0].row.game]
        await cog.require_may_roll(interaction)
        await cog.play(interaction, cog.roll_action, which_game.moment_of(interaction, views[0]))

    async def _offer_a_game(self, interaction: Interaction) -> None:
        offer, wallet = await Offer.to(interaction), await self.wallet(interaction)
        offer.settings.require_channel(offer.place)
        playable = {
            name: cog.guide
            for name, cog in self._cogs.items()
            if cog.guide and cog.is_hosted and (wallet.free >= CREDIT or not cog.game.uses_credits)
        }
        offer = offer._replace(guides=playable)
        if not offer.games:
            await reply_to(interaction).tell(
                sentences(say("No game here is waiting for your roll."), *offer.where)
            )
            return
        text = say(
            "No game here is waiting for your roll. Start one with a button, or with {commands}.",
            commands=any_of([code(guide.start_command) for guide in offer.games]),
        )
        await reply_to(interaction).send(Card(text, rows=offer.rows), private=True)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(RollCog(bot))
