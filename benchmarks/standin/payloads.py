"""The JSON that Discord sends, with the fields that discord.py reads."""

import itertools
import time
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]

APP_ID = 1000
EPOCH_MS = 1_420_070_400_000
EPHEMERAL = 64
USE_EXTERNAL_APPS = 1 << 50
TEXT, DM, GROUP_DM, THREAD = 0, 1, 3, 11
THREAD_NOTICE = 18  # A kind of message.
POSTING = 1 << 10 | 1 << 11 | 1 << 35 | 1 << 38  # With threads.
SOME_TIME = "2026-01-01T00:00:00+00:00"

_serials = itertools.count()


class User(str):
    """The id of a user, as the value of a command's option."""


OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6}


class Place(NamedTuple):
    channel_id: int
    guild_id: int | None = None
    kind: int = TEXT
    parent_id: int | None = None
    name: str = "dice"

    def shard(self, count: int) -> int:
        return ((self.guild_id or 0) >> 22) % count


def snowflake(ahead_seconds: float = 0) -> int:
    return (int((time.time() + ahead_seconds) * 1000) - EPOCH_MS) << 22 | next(_serials) % 2**22


def user(user_id: int) -> Json:
    name = "Dicehall" if user_id == APP_ID else f"P{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def application() -> Json:
    """As Discord makes a new one."""
    install = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    return {
        "id": str(APP_ID),
        "name": "Dicehall",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {"0": install, "1": install},
    }


def channel(place: Place) -> Json:
    plain = {"id": str(place.channel_id), "type": place.kind, "name": place.name, "position": 0}
    if not place.parent_id:
        return plain
    return plain | {
        "guild_id": str(place.guild_id),
        "parent_id": str(place.parent_id),
        "owner_id": str(APP_ID),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": SOME_TIME,
        },
    }


def role(role_id: int, permissions: int = 0) -> Json:
    return {"id": str(role_id), "name": "role", "permissions": str(permissions)}


def member(user_id: int) -> Json:
    return {"user": user(user_id), "roles": [], "joined_at": SOME_TIME, "flags": 0}


def guild(guild_id: int, places: list[Place]) -> Json:
    own = [place for place in places if place.guild_id == guild_id]
    return {
        "id": str(guild_id),
        "name": "Hall",
        "unavailable": False,
        "member_count": 1,
        "roles": [role(guild_id, POSTING)],
        "members": [member(APP_ID)],
        "channels": [channel(place) for place in own if not place.parent_id],
        "threads": [channel(place) for place in own if place.parent_id],
    }


def message(channel_id: int, body: Json, message_id: str | None = None) -> Json:
    return {
        "id": message_id or str(snowflake()),
        "channel_id": str(channel_id),
        "type": body.get("type", 0),
        "author": user(APP_ID),
        "timestamp": SOME_TIME,
        "edited_timestamp": None,
        "content": body.get("content") or "",
        "flags": body.get("flags", 0),
        **{key: body.get(key) or [] for key in ("embeds", "components")},
        **{key: [] for key in ("attachments", "mentions", "mention_roles")},
        **dict.fromkeys(("pinned", "tts", "mention_everyone"), False),
    }


def as_stored(sent: Json) -> Json:
    """A synced command as Discord lists it: with its own fields, and without defaults."""

    def trimmed(part: Json) -> Json:
        kept = {key: value for key, value in part.items() if value is not False and value != []}
        if translated := kept.get("description_localizations"):
            kept["description_localizations"] = {
                locale: words
                for locale, words in translated.items()
                if words != part["description"]
            }
        if "options" in kept:
            kept["options"] = [trimmed(option) for option in kept["options"]]
        return {"name_localizations": None, "description_localizations": None, **kept}

    permissions = sent.get("default_member_permissions")
    return trimmed(sent) | {
        **dict.fromkeys(("id", "version"), str(snowflake())),
        "application_id": str(APP_ID),
        "default_member_permissions": None if permissions is None else str(permissions),
        "dm_permission": True,
        "nsfw": False,
    }


def command(line: str, options: Json) -> Json:
    name, *subcommands = line.split()
    given = [{"name": k, "type": OPTION_TYPES[type(v)], "value": v} for k, v in options.items()]
    for subcommand in subcommands:
        given = [{"name": subcommand, "type": 1, "options": given}]
    data = {"id": "1", "name": name, "type": 1, "options": given}
    users = {id_: user(int(id_)) for id_ in options.values() if isinstance(id_, User)}
    return {**data, "resolved": {"users": users}} if users else data


def interaction(id_: int, place: Place, user_id: int, permissions: int, installed: bool) -> Json:
    payload: Json = {
        "id": str(id_),
        "application_id": str(APP_ID),
        "token": f"secret-{id_}",
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "channel": channel(place),
        "app_permissions": str(POSTING if installed else 0),
        "authorizing_integration_owners": (
            {"0": str(place.guild_id or 0)} if installed else {"1": str(user_id)}
        ),
        "context": {TEXT: 0, THREAD: 0, DM: 1, GROUP_DM: 2}[place.kind],
    }
    if not place.guild_id:
        return {**payload, "user": user(user_id)}
    theirs = member(user_id) | {"permissions": str(permissions)}
    return {**payload, "guild_id": str(place.guild_id), "member": theirs}
