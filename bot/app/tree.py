"""The command tree. It hands its two hooks to the router, which the cogs provide."""

from typing import Any, Protocol

import discord
from discord import app_commands


class CommandRouter(Protocol):
    async def admit(self, interaction: discord.Interaction[Any]) -> bool: ...

    async def explain(self, interaction: discord.Interaction[Any], error: Exception) -> None: ...


class RoutedTree(app_commands.CommandTree[Any]):
    router: CommandRouter

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        return await self.router.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /
    ) -> None:
        await self.router.explain(interaction, getattr(error, "original", error))
