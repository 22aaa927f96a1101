"""The application's profile in Discord, and the ways of adding it to a server."""

import logging
from typing import Any

import discord

# Interactions need no permission. These are for what the bot posts unasked.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, create_public_threads=True
)
COMMANDS, BOT = "applications.commands", "bot"
DESCRIPTION = (
    "Dice games with friends or against the computer. Type /play to start.\n"
    "To read the privacy policy or report a problem, use /help topic:privacy."
)

log = logging.getLogger(__name__)


def invite_link(bot: discord.Client) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)


def server_install(app: discord.AppInfo) -> discord.AppInstallParams | None:
    """What Add App asks a server for. None if it is off, or leads to the host's own link."""
    config = None if app.custom_install_url else app.guild_integration_config
    return config.oauth2_install_params if config else None


def is_default(install: discord.AppInstallParams) -> bool:
    return install.scopes == [COMMANDS] and not install.permissions.value


async def fill_in(bot: discord.Client) -> None:
    """Only what is still at Discord's defaults."""
    app = await bot.application_info()
    changes: dict[str, Any] = {} if app.description else {"description": DESCRIPTION}
    install = server_install(app)
    if install and is_default(install):
        changes |= {
            "guild_install_scopes": [COMMANDS, BOT],
            "guild_install_permissions": PERMISSIONS,
        }
        if user := app.user_integration_config:  # Leaving it out would turn user installs off.
            theirs = user.oauth2_install_params
            changes["user_install_scopes"] = theirs.scopes if theirs else [COMMANDS]
    if changes:
        await app.edit(**changes)
        parts = {"description": "description", "guild_install_scopes": "install settings"}
        filled = " and ".join(words for key, words in parts.items() if key in changes)
        log.info("Filled in the application's %s, from Discord's defaults", filled)
