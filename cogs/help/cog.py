"""`/help`."""

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from cogs.common.base.cog import PRIVATE, DicehallCog, UnknownButton, chosen_in, offer_choices
from cogs.common.base.guide import OVERVIEW, ShowHelp
from cogs.common.base.offer import Offer
from cogs.common.cards.custom_id import CustomId
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.help import screens


class HelpCog(DicehallCog):
    custom_ids = (ShowHelp, screens.TopicMenu)

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._screens = screens.all_screens(bot)
        offer_choices(self.help, "topic", [OVERVIEW, *self._screens])

    @app_commands.command(
        description=locale_str("Read how each game is played, and start one"), extras=PRIVATE
    )
    @app_commands.describe(topic=locale_str("What to read about"))
    async def help(self, interaction: Interaction, topic: str = OVERVIEW) -> None:
        await self._show(interaction, topic)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        topic = pressed.topic if isinstance(pressed, ShowHelp) else chosen_in(interaction)
        if topic not in (OVERVIEW, *self._screens):
            raise UnknownButton
        await self._show(interaction, topic)

    async def _show(self, interaction: Interaction, topic: str) -> None:
        card = screens.card(self._screens, topic, await Offer.to(interaction))
        if interaction.message and interaction.message.flags.ephemeral:
            await reply_to(interaction).update(card)
        else:  # A public message, such as the welcome, stays as it is.
            await reply_to(interaction).send(card, private=True)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(HelpCog(bot))
