"""What the bot gives Discord once: its commands and its emojis."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from importlib.resources import files
from itertools import count
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.ext import commands
from discord.http import Route

from bot.app.failures import DISCORD_FAILURES, describe, may_pass
from bot.engine.retries import pause_after
from bot.text.catalogues import language_for
from data.database import Database, Unavailable

SLASH = discord.AppCommandType.chat_input.value
# Discord derives these from other fields.
NOT_OURS = ("dm_permission", "name_localized", "description_localized")

log = logging.getLogger(__name__)


DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


class DescriptionTranslator(app_commands.Translator):
    """The names of commands and options stay English."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in DESCRIPTIONS:
            return None
        words = language_for(locale.value).catalogue.gettext(string.message)
        return None if words == string.message else words  # Discord would drop that.


async def publish(
    bot: commands.AutoShardedBot, db: Database, ids: dict[str, int], emojis: dict[str, str]
) -> None:
    await asyncio.gather(
        persist(db, lambda: _sync_commands(bot, ids), "sync the commands"),
        persist(
            db, lambda: _upload_emojis(bot, emojis), "upload the emojis, so boards are plainer"
        ),
    )


async def persist(db: Database, attempt: Callable[[], Awaitable[None]], aim: str) -> None:
    """It goes on until it is done, or Discord has refused it for good."""
    for failures in count(1):
        try:
            async with db.exclusive():
                if not (error := await _failure_of(attempt)):
                    return
            cause = describe(error)
        except Unavailable as outage:
            error, cause = outage, str(outage)
        if not may_pass(error):
            log.error("Could not %s: %s", aim, cause)
            return
        wait = max(pause_after(failures), getattr(error, "retry_after", 0))
        log.warning("Could not %s: %s. The next try is in %.0f s", aim, cause, wait)
        await asyncio.sleep(wait)


async def _failure_of(attempt: Callable[[], Awaitable[None]]) -> Exception | None:
    """Caught here, since the database would take a network error for its own."""
    try:
        await attempt()
    except DISCORD_FAILURES as error:
        return error
    return None


async def _sync_commands(bot: commands.AutoShardedBot, ids: dict[str, int]) -> None:
    """Afterwards `ids` has each command's, by its full name."""
    theirs = await listed_commands(bot)
    if not same_commands(theirs, ours := await translated_commands(bot.tree)):
        # Such as the one that Discord adds for Activities. It refuses a list that leaves that out.
        others = [command for command in theirs if not is_slash(command)]
        theirs = await bot.http.bulk_upsert_global_commands(bot.application_id or 0, ours + others)
        log.info("Synced the commands")
    ids |= ids_by_name(bot.tree, theirs)


def ids_by_name(tree: app_commands.CommandTree[Any], listed: list[Any]) -> dict[str, int]:
    """A subcommand goes by its group's id."""
    roots = {command["name"]: int(command["id"]) for command in filter(is_slash, listed)}
    return {
        command.qualified_name: roots[root]
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and (root := (command.root_parent or command).name) in roots
    }


async def listed_commands(bot: discord.Client) -> list[Any]:
    """The tree's own `fetch_commands` leaves out the translations, so it could not compare them."""
    route = Route("GET", "/applications/{id}/commands", id=bot.application_id)
    return list(await bot.http.request(route, params={"with_localizations": "true"}))


def is_slash(command: dict[str, Any]) -> bool:
    """Dicehall has no other kind."""
    return bool(command.get("type", SLASH) == SLASH)


async def translated_commands(tree: discord.app_commands.CommandTree[Any]) -> list[Any]:
    assert tree.translator
    return [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]


def same_commands(theirs: list[dict[str, Any]], ours: list[dict[str, Any]]) -> bool:
    """Only by the fields that we send, so that one which Discord adds later causes no sync."""
    sent = {"name_localizations", "description_localizations"}.union(*ours)

    def by_name(listing: list[dict[str, Any]]) -> dict[object, object]:
        return {
            command["name"]: _plain({key: command.get(key) for key in sent})
            for command in filter(is_slash, listing)
        }

    return by_name(theirs) == by_name(ours)


def _plain(value: object) -> object:
    """Discord leaves out what is empty or false, and gives some numbers back as text."""
    if isinstance(value, dict):
        fields = {key: _plain(item) for key, item in value.items() if key not in NOT_OURS}
        return {key: item for key, item in fields.items() if item}
    if isinstance(value, list):
        items: list[Any] = [_plain(item) for item in value]
        return items if any(isinstance(item, dict) for item in items) else sorted(items)
    return "" if value is None or value is False else str(value)


def emoji_images() -> dict[str, bytes]:
    """By name, with the dice first."""
    found = (files("bot.pictures") / "emojis").iterdir()
    ordered = sorted(found, key=lambda file: (not file.name.startswith("die"), file.name))
    return {file.name.removesuffix(".png"): file.read_bytes() for file in ordered}


async def _upload_emojis(bot: discord.Client, ready: dict[str, str]) -> None:
    """Uploads those that the application lacks, and adds each to `ready` as it is written."""
    ready |= {emoji.name: str(emoji) for emoji in await bot.fetch_application_emojis()}
    for name, image in emoji_images().items():
        if name not in ready:
            ready[name] = str(await bot.create_application_emoji(name=name, image=image))
