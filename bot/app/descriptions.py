"""Translates the descriptions of commands and options. Their names stay English."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.text.catalogues import language_for
from bot.text.languages import ENGLISH

DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


class DescriptionTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in DESCRIPTIONS:
            return None
        language = language_for(locale.value)
        return None if language is ENGLISH else language.catalogue.gettext(string.message)
