"""A host's settings, from the environment and then from `.env` in the working folder."""

import difflib
import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from dotenv.parser import parse_stream

from bot.text.names import decode_text
from data.store import is_url

NAMES = (
    "DISCORD_TOKEN",
    "DICEHALL_DATABASE",
    "DICEHALL_KEEP_DAYS",
    "DICEHALL_PRIVACY_URL",
    "DICEHALL_FLOOD_LIMIT",
    "DICEHALL_MONITOR_PORT",
    "DICEHALL_MONITOR_HOST",
    "DICEHALL_SHARD_COUNT",
    "DICEHALL_SHARD_IDS",
)


class ConfigError(Exception):
    """Names the setting and the fix. Never quotes a secret."""


@dataclass(frozen=True)
class Config:
    token: str = field(default="", repr=False)
    database: str = field(default="", repr=False)
    keep_days: int = 30
    privacy_url: str = ""
    flood_limit: int = 10
    monitor_port: int = 0
    monitor_host: str = "127.0.0.1"
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None


def load() -> Config:
    values = read_env_file(Path(".env"))
    values.update({name: value for name in NAMES if (value := os.environ.get(name, "").strip())})
    return parse(values)


def parse(values: Mapping[str, str]) -> Config:
    def number(name: str, default: int, low: int, high: int) -> int:
        text = values.get(name)
        if not text:
            return default
        if not re.fullmatch("[0-9]{1,9}", text) or not low <= int(text) <= high:
            raise ConfigError(f"{name} must be a whole number from {low} to {high}, not {text!r}.")
        return int(text)

    privacy_url = values.get("DICEHALL_PRIVACY_URL", "")
    if privacy_url and not re.fullmatch(r"https?://\S{1,500}", privacy_url):
        raise ConfigError("DICEHALL_PRIVACY_URL must be a web address that starts with https://.")
    database = _database(values.get("DICEHALL_DATABASE", ""))
    shard_count = number("DICEHALL_SHARD_COUNT", 0, 1, 4096)
    shard_ids = _shard_ids(values.get("DICEHALL_SHARD_IDS", ""), shard_count)
    if shard_ids and len(shard_ids) < shard_count and not is_url(database):
        raise ConfigError(
            "DICEHALL_SHARD_IDS splits the bot over processes, which cannot share a SQLite file. "
            "Set DICEHALL_DATABASE to a postgresql:// URL."
        )
    return Config(
        token=values.get("DISCORD_TOKEN", "").strip("\"'").removeprefix("Bot ").strip(),
        database=database,
        keep_days=number("DICEHALL_KEEP_DAYS", Config.keep_days, 1, 3650),
        privacy_url=privacy_url,
        flood_limit=number("DICEHALL_FLOOD_LIMIT", Config.flood_limit, 0, 100_000),
        monitor_port=number("DICEHALL_MONITOR_PORT", Config.monitor_port, 0, 65535),
        monitor_host=values.get("DICEHALL_MONITOR_HOST") or Config.monitor_host,
        shard_count=shard_count or None,
        shard_ids=shard_ids,
    )


def read_env_file(path: Path) -> dict[str, str]:
    try:
        content = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # A folder of that name is someone's venv.
        return {}
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    text = decode_text(content, errors="replace")  # A stray byte does no harm in a comment.
    text = text.translate(str.maketrans("“”‘’\u00a0", "\"\"'' ", "\ufeff\u200b"))
    # No setting needs an escape, and a quoted "C:\new\table.db" must stay as it is.
    text = re.sub(r"(?m)=[ \t]*[\"'].*", lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    values = {}
    for line in parse_stream(io.StringIO(text, newline=None)):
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


def _database(location: str) -> str:
    if not location:
        return str(platformdirs.user_data_path("dicehall", appauthor=False) / "dicehall.db")
    if is_url(location):
        return location
    if "://" in location or location == ":memory:":
        raise ConfigError("DICEHALL_DATABASE must be a file path or a postgresql:// URL.")
    return os.path.expanduser(location)  # noqa: PTH111 - Path's version raises on an unknown user.


def _shard_ids(text: str, count: int) -> tuple[int, ...] | None:
    if not text:
        return None
    if not count:
        raise ConfigError("DICEHALL_SHARD_IDS needs DICEHALL_SHARD_COUNT as well.")
    wrong = ConfigError(
        f"DICEHALL_SHARD_IDS must list shards from 0 to {count - 1}, as in 0,1 or 0-3, "
        f"not {text!r}."
    )
    ids: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise wrong
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))
