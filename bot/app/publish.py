"""What the bot gives Discord once: its commands and its emojis."""

import hashlib
import json
import logging
from importlib.resources import files

import aiohttp
import discord
from discord.ext import commands

from data import schema
from data.database import Database

# Interactions need no permission. These are for the boards that a timer posts.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


def describe(error: BaseException) -> str:
    """A network error's own text can hold a URL with a token in it."""
    return str(error) if isinstance(error, discord.DiscordException) else type(error).__name__


def invite_link(bot: discord.Client) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)


async def sync_commands(bot: commands.AutoShardedBot, db: Database) -> None:
    listing = json.dumps([command.to_dict(bot.tree) for command in bot.tree.get_commands()])
    fingerprint = f"{bot.application_id}:{hashlib.sha256(listing.encode()).hexdigest()}"
    if await schema.read_meta(db, "commands") == fingerprint:
        return
    try:
        await bot.tree.sync()
    except DISCORD_FAILURES as error:
        log.error("Could not sync the commands, so restart to try again: %s", describe(error))
        return
    await db.commit([schema.write_meta("commands", fingerprint)])
    log.info("Synced the commands")


def emoji_images() -> dict[str, bytes]:
    """By name, with the dice first."""
    found = (files("bot.pictures") / "emojis").iterdir()
    ordered = sorted(found, key=lambda file: (not file.name.startswith("die"), file.name))
    return {file.name.removesuffix(".png"): file.read_bytes() for file in ordered}


async def upload_emojis(bot: discord.Client, ready: dict[str, str]) -> None:
    """Uploads those that the application lacks, and adds each to `ready` as it is written."""
    try:
        ready |= {emoji.name: str(emoji) for emoji in await bot.fetch_application_emojis()}
        for name, image in emoji_images().items():
            if name not in ready:
                ready[name] = str(await bot.create_application_emoji(name=name, image=image))
    except DISCORD_FAILURES as error:
        log.warning("Could not upload all the emojis, so boards are plainer: %s", describe(error))
