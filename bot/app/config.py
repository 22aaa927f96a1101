"""A host's settings, from the environment and then from `.env` in the working folder."""

import difflib
import io
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, TypeAlias, get_args

from dotenv.parser import parse_stream

from bot.app import paths
from bot.games.catalog import SWITCHES
from data.store import is_url

MAX_SHARDS = 4096
INVISIBLE = str.maketrans("", "", "\ufeff\u200b")
# Word processors curl quotes, and not always in pairs.
QUOTED = re.compile(
    r"""(?:["“”](?P<double>[^"]*?)["“”]|['‘’](?P<single>(?:[^']|\b'\b)*?)['‘’])\s*(?:#.*)?"""
)
# Not the sign in `Bot #2/dicehall.db`.
COMMENT = re.compile(r"(?:^|\s+)#(?:\s.*|[^/\\]*)$|(?<=\.db)\s+#.*")
MISNAMED = (".env.txt", ".env.rtf", "env.txt", "env")

Reader: TypeAlias = Callable[[str], object]
"""Turns a setting's text into its value. A ValueError says what the setting must be."""


class ConfigError(Exception):
    """Names the setting and the fix. Never quotes a secret."""


def _token(text: str) -> str:
    return text.strip("\"'").removeprefix("Bot ").strip()


def _web_address(text: str) -> str:
    if not re.fullmatch(r"https?://\S{1,500}", text):
        raise ValueError("must be a web address that starts with https://")
    return text


def _whole_number(low: int, high: int) -> Reader:
    def read(text: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", text) or not low <= int(text) <= high:
            raise ValueError(f"must be a whole number from {low} to {high}, not {text!r}")
        return int(text)

    return read


def _game_list(text: str) -> tuple[str, ...]:
    named = re.findall(r"[^\s,]+", text.lower())
    if not named or not {*named} <= {*SWITCHES}:
        raise ValueError(f"must list one or more of {','.join(SWITCHES)}, not {text!r}")
    return tuple(family for family in SWITCHES if family in named)


def _shard_list(text: str) -> tuple[int, ...]:
    ids: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < MAX_SHARDS:
            raise ValueError(f"must list shards below {MAX_SHARDS}, as in 0,1 or 0-3, not {text!r}")
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))


@dataclass(frozen=True)
class Config:
    """Each setting is one line: its type, its name, how it is read, and its default."""

    token: Annotated[str, "DISCORD_TOKEN", _token] = field(default="", repr=False)
    database: Annotated[str, "DICEHALL_DATABASE", paths.read_database] = field(
        default_factory=paths.default_database, repr=False
    )
    backup_folder: Annotated[str, "DICEHALL_BACKUP_FOLDER", paths.read_path] = ""
    games: Annotated[tuple[str, ...], "DICEHALL_GAMES", _game_list] = SWITCHES
    keep_days: Annotated[int, "DICEHALL_KEEP_DAYS", _whole_number(1, 3650)] = 30
    privacy_url: Annotated[str, "DICEHALL_PRIVACY_URL", _web_address] = ""
    flood_limit: Annotated[int, "DICEHALL_FLOOD_LIMIT", _whole_number(0, 100_000)] = 10
    monitor_port: Annotated[int, "DICEHALL_MONITOR_PORT", _whole_number(0, 65535)] = 0
    monitor_host: Annotated[str, "DICEHALL_MONITOR_HOST", str] = "127.0.0.1"
    shard_count: Annotated[int | None, "DICEHALL_SHARD_COUNT", _whole_number(1, MAX_SHARDS)] = None
    shard_ids: Annotated[tuple[int, ...] | None, "DICEHALL_SHARD_IDS", _shard_list] = None


_SETTINGS = {each.name: get_args(each.type)[1:] for each in fields(Config)}
NAMES = tuple(name for name, _ in _SETTINGS.values())


def load() -> Config:
    values = read_env_file(Path(".env"))
    values.update({name: value for name in NAMES if (value := _from_environment(name))})
    given = {}
    for attribute, (name, read) in _SETTINGS.items():
        if text := values.get(name):
            try:
                given[attribute] = read(text)
            except ValueError as error:
                raise ConfigError(f"{name} {error}.") from None
    config = Config(**given)
    _check_shards(config)
    if "database" not in given and (platform := paths.platform_that_wipes(config.database)):
        raise ConfigError(
            f"{platform} wipes its disk at each restart, and every game and score would go with "
            "it. Set DICEHALL_DATABASE to a postgresql:// URL, or to a file on a volume."
        )
    return config


def _from_environment(name: str) -> str:
    """`docker --env-file` passes a value's quotes on. It and systemd both pass its comment on."""
    value = os.environ.get(name, "").strip()
    # Earlier releases took those for part of the database's name, and that file holds the games.
    if name == "DICEHALL_DATABASE" and os.path.isfile(value):  # noqa: PTH113 - It never raises.
        return value
    value = value.translate(INVISIBLE)
    inner = _between_quotes(value)
    return COMMENT.sub("", value) if inner is None else inner.strip()


def _between_quotes(value: str) -> str | None:
    quoted = QUOTED.fullmatch(value)
    return quoted[quoted.lastgroup or 0] if quoted else None


def _plainly_quoted(setting: re.Match[str]) -> str:
    """In dotenv's terms, with nothing changed between the quotes: "C:\\new" holds no newline."""
    name, value = setting.groups()
    if (inner := _between_quotes(value)) is None:
        return f'{name}"" unclosed'  # An error on this line, whatever quotes the next ones have.
    return name + '"' + re.sub(r'["\\]', r"\\\g<0>", inner) + '"'


def misnamed_env_file() -> str | None:
    """What an editor, or someone who missed the dot, may have made of `.env`."""
    found = (file for file in Path().glob("*") if file.name.lower() in MISNAMED and file.is_file())
    return next((file.name for file in found), None)


def _check_shards(config: Config) -> None:
    ids, count = config.shard_ids, config.shard_count
    if not ids:
        return
    if not count:
        raise ConfigError("DICEHALL_SHARD_IDS needs DICEHALL_SHARD_COUNT as well.")
    if ids[-1] >= count:
        raise ConfigError(
            f"DICEHALL_SHARD_IDS must list shards from 0 to {count - 1}, not {ids[-1]}."
        )
    if len(ids) < count and not is_url(config.database):
        raise ConfigError(
            "DICEHALL_SHARD_IDS splits the bot over processes, which cannot share a SQLite file. "
            "Set DICEHALL_DATABASE to a postgresql:// URL."
        )


def read_env_file(path: Path) -> dict[str, str]:
    try:
        content = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # A folder of that name is someone's venv.
        return {}
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    # A stray byte does no harm in a comment. In a value, it is refused below.
    text = content.decode(json.detect_encoding(content), errors="replace")
    text = "\n".join(text.translate(INVISIBLE).splitlines())
    ours = r"(?mi)^([^=#\n]*\b(?:DICEHALL|DISCORD)_\w+[^\S\n]*=[^\S\n]*)([\"“”'‘’].*)"
    values = {}
    for line in parse_stream(io.StringIO(re.sub(ours, _plainly_quoted, text))):
        if line.error or (line.key and line.value is None):
            raw = line.original.string
            number = line.original.line + raw[: len(raw) - len(raw.lstrip())].count("\n")
            raise ConfigError(f"Line {number} of {path} is not NAME=value. Check its quotes.")
        name = (line.key or "").upper()
        if name.startswith("DICEHALL_") and name not in NAMES:
            nearest = difflib.get_close_matches(name, NAMES, 1, 0)[0]
            raise ConfigError(f"{path} sets {name!r}, which is no setting. Did you mean {nearest}?")
        if name in NAMES and line.value:
            if "\ufffd" in line.value or "\0" in line.value:
                raise ConfigError(f"Cannot read {name} in {path} as text. Save it as UTF-8.")
            values[name] = line.value.strip()
    return values
