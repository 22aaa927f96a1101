"""`/help`."""

import msgspec
from discord import app_commands

from bot.client import Dicehall
from cogs.boards.help import Topic, screen
from cogs.ui.cog import PRIVATE, DicehallCog
from cogs.ui.reply import Interaction, reply_to


class HelpCog(DicehallCog):
    prefixes = ("help",)

    @app_commands.command(description="Learn Pig or Craps in one screen", extras=PRIVATE)
    @app_commands.describe(topic="What to read about")
    async def help(self, interaction: Interaction, topic: Topic = "start") -> None:
        card = screen(topic, await self.settings(interaction), self.bot.config)
        await reply_to(interaction).send(card, private=True)

    async def press(self, interaction: Interaction, words: list[str]) -> None:
        topic: Topic = msgspec.convert(words[1], Topic)
        card = screen(topic, await self.settings(interaction), self.bot.config)
        await reply_to(interaction).update(card)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(HelpCog(bot))
