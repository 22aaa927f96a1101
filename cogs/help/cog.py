"""`/help`."""

import msgspec
from discord import app_commands

from bot.app.client import Dicehall
from cogs.common.cog import PRIVATE, DicehallCog
from cogs.common.reply import Interaction, reply_to
from cogs.help.screens import Topic, screen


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
