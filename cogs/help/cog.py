"""`/help`."""

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from cogs.common.base.cog import PRIVATE, DicehallCog, guides, offer_choices
from cogs.common.base.guide import OVERVIEW, ShowHelp
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.help import screens


class HelpCog(DicehallCog):
    custom_ids = (ShowHelp,)

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._screens = screens.all_screens(guides(bot))
        offer_choices(self.help, "topic", self._screens)

    @app_commands.command(
        description=locale_str("Learn any of the games in one screen"), extras=PRIVATE
    )
    @app_commands.describe(topic=locale_str("What to read about"))
    async def help(self, interaction: Interaction, topic: str = OVERVIEW) -> None:
        await reply_to(interaction).send(await self._card(interaction, topic), private=True)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        match pressed:
            case ShowHelp(topic) if topic in self._screens:
                await reply_to(interaction).update(await self._card(interaction, topic))
            case _:
                await super().press(interaction, pressed)

    async def _card(self, interaction: Interaction, topic: str) -> Card:
        return screens.card(self._screens, topic, await self.settings(interaction), self.bot.config)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(HelpCog(bot))
