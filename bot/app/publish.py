"""What the bot gives Discord once: its commands and its dice emojis."""

import hashlib
import json
import logging
from importlib.resources import files

import aiohttp
import discord
from discord.ext import commands

from data import schema
from data.database import Database

PLAIN_FACES = "⚀⚁⚂⚃⚄⚅"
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


def face_image(face: int) -> bytes:
    return (files("bot.pictures") / "emojis" / f"{face}.png").read_bytes()


async def dice_faces(bot: discord.Client) -> list[str]:
    """The six faces as application emojis, or as Unicode if those cannot be had."""
    faces = []
    try:
        uploaded = {emoji.name: emoji for emoji in await bot.fetch_application_emojis()}
        for face in range(1, 7):
            name = f"die{face}"
            emoji = uploaded.get(name)
            emoji = emoji or await bot.create_application_emoji(name=name, image=face_image(face))
            faces.append(str(emoji))
    except DISCORD_FAILURES as error:
        log.warning("Could not upload the dice emojis, so dice are plain: %s", describe(error))
        return list(PLAIN_FACES)
    return faces
