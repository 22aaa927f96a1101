"""Which language Discord's locales call for, before any admin's setting."""

import discord

from bot.text.catalogues import language_for
from bot.text.languages import Language


def own_language(interaction: discord.Interaction) -> Language:
    return language_for(interaction.locale.value)


def default_language(interaction: discord.Interaction, opened_in: str | None = None) -> str:
    """The code for a public message: the server's, or else the opener's, or else the asker's."""
    locale = interaction.guild_locale if is_community(interaction.guild) else None
    if locale:
        return language_for(locale.value).code
    return opened_in or own_language(interaction).code


def is_community(guild: discord.Guild | None) -> bool:
    """No other server can choose a language, though Discord reports English for each."""
    return guild is not None and "COMMUNITY" in guild.features
