"""The base of every cog, and what they ask of an interaction."""

from typing import ClassVar

import discord
from discord.ext import commands

from bot.app.client import Dicehall
from bot.community import bank
from bot.engine.settings import Settings
from bot.games.contract import Refused
from cogs.common.reply import Interaction
from data.changes import Change, Reason
from data.wallets import Wallet

UNKNOWN_BUTTON = "That button no longer does anything. `/help` lists the commands."
PRIVATE = {"private": True}
"""A command's `extras` when its answer is private, so that a defer on its behalf is too."""


class DicehallCog(commands.Cog):
    prefixes: ClassVar[tuple[str, ...]] = ()  # Of the custom ids that `press` answers.

    def __init__(self, bot: Dicehall) -> None:
        self.bot = bot

    async def press(self, interaction: Interaction, words: list[str]) -> None:
        """Answers a button or menu. The words are its custom id's, then any value chosen."""
        raise Refused(UNKNOWN_BUTTON)

    async def settings(self, interaction: Interaction) -> Settings:
        return await self.bot.engine.settings.of(realm_of(interaction))

    async def wallet(self, interaction: Interaction, user: discord.abc.User) -> Wallet:
        stored = await bank.wallet_of(self.bot.db, realm_of(interaction), user.id)
        return stored or (await self.settings(interaction)).starting_wallet

    def change(self, interaction: Interaction, reason: Reason) -> Change:
        now = self.bot.clock.now()
        return Change(realm_of(interaction), now, reason, interaction_id=interaction.id)


def realm_of(interaction: Interaction) -> int:
    return interaction.guild_id or 0


def channel_of(interaction: Interaction) -> int:
    if interaction.channel_id is None:
        raise Refused("Dicehall cannot play in this kind of channel. Try a text channel.")
    return interaction.channel_id


def is_moderator(interaction: Interaction) -> bool:
    permissions = interaction.permissions
    return permissions.manage_messages or permissions.administrator


def require_moderator(interaction: Interaction) -> None:
    if not is_moderator(interaction):
        raise Refused("That needs the Manage Messages permission. Ask a moderator.")


def require_person(user: discord.abc.User) -> None:
    if user.bot:
        raise Refused("Bots don't play. Choose a person.")
