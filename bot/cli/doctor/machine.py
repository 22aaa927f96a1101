"""The doctor's checks of the host's own machine: the settings, the database and its backups."""

import asyncio
import os
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
from yarl import URL

from bot.app.config import NAMES, Config
from bot.cli.database import examine
from bot.cli.doctor.finding import Finding, fault, passed
from bot.text.durations import DAY, duration
from bot.text.messages import english
from data import schema, store
from data.database import Damaged, StorageError, Unavailable

STALE_SECONDS, NEW_SECONDS = 2 * DAY, 120
FIRST_BACKUP = "The bot makes one within a minute of its start, and then daily."
SEE_THE_URL = "Check that the server runs, and the host, name and password in DICEHALL_DATABASE."


async def settings(config: Config) -> Finding:
    if config.monitor_port and not await _may_monitor(config.monitor_host, config.monitor_port):
        words = (
            f"The bot cannot listen on {config.monitor_host}:{config.monitor_port}. Change "
            "DICEHALL_MONITOR_PORT or DICEHALL_MONITOR_HOST, or stop the program that has it."
        )
        return fault("Settings", words, stops_play=True)
    if unknown := [
        name for name in os.environ if name.startswith("DICEHALL_") and name not in NAMES
    ]:
        return fault("Settings", f"{unknown[0]} is no setting, and is ignored. Check its spelling.")
    return passed("Settings", f"Each one can be read. The games are {' and '.join(config.games)}.")


async def _may_monitor(host: str, port: int) -> bool:
    """Whether the port is free, or it is Dicehall that has it."""
    with suppress(OSError):
        (await asyncio.start_server(lambda *_: None, host, port)).close()
        return True
    with suppress(aiohttp.ClientError, OSError, ValueError):
        url = URL.build(scheme="http", host=host, port=port, path="/metrics")
        async with aiohttp.request("GET", url, timeout=aiohttp.ClientTimeout(5)) as response:
            return b"dicehall_" in await response.read()
    return False


async def database(config: Config) -> Finding:
    backups = store.backups_of(config.database, config.backup_folder)
    if backups and (obstacle := _why_unwritable(backups.database, is_a_folder=False)):
        return _fatal(f"{obstacle} Check DICEHALL_DATABASE, and run this as the bot's user.")
    try:
        if backups and store.age_of(backups, time.time()) is None:
            return passed("Database", f"None yet. The first start makes {backups.database}.")
        found = await examine(config.database)
        if found.damage:
            raise Damaged(f"{found.name} is damaged.")
    except Damaged as error:
        return _fatal(f"{error} {await store.way_back(backups) if backups else 'Restore it.'}")
    except StorageError as error:
        is_unreachable = not backups and isinstance(error, Unavailable)
        return _fatal(f"{error} {SEE_THE_URL}" if is_unreachable else str(error))
    if found.discrepancies:
        remedy = "`dicehall db check` lists them, and a backup from before may be free of them."
        return fault("Database", f"{found.name} has totals or games that are wrong. {remedy}")
    if found.version == len(schema.MIGRATIONS):
        return passed("Database", f"{found.name} is sound.")
    if found.version and backups and _why_unwritable(backups.path, is_a_folder=True):
        return _fatal(f"{found.name} needs an upgrade, which needs a backup. Mend the next fault.")
    state = "is sound, and of an older format" if found.version else "is empty"
    return passed("Database", f"{found.name} {state}. The next start brings it up to date.")


def _fatal(words: str) -> Finding:
    return fault("Database", words, stops_play=True)


async def backup(config: Config) -> Finding:
    subject, backups = "Backup", store.backups_of(config.database, config.backup_folder)
    if not backups:
        return passed(subject, "Dicehall makes none of PostgreSQL. That is up to you.")
    if obstacle := _why_unwritable(backups.path, is_a_folder=True):
        return fault(subject, f"{obstacle} Check it, or set DICEHALL_BACKUP_FOLDER.")
    if not (newest := next(iter(backups.restorable()), None)):
        with suppress(StorageError, OSError):  # The line before has told of that.
            if (store.age_of(backups, time.time()) or 0) < NEW_SECONDS:
                return passed(subject, f"None yet. {FIRST_BACKUP}")
        return fault(subject, f"{backups.path} has none. {FIRST_BACKUP} Start or restart it.")
    try:
        await store.require_sound(newest.path)
    except StorageError as error:
        return fault(subject, f"{error} Move that file away, and restart the bot. {FIRST_BACKUP}")
    age = max(0, round(time.time() - newest.made_at))
    if age > STALE_SECONDS:
        remedy = "Start the bot or, if it is running, see its log for why."
        return fault(subject, f"The newest, {newest.path}, is {age // DAY} days old. {remedy}")
    return passed(subject, f"The newest, {newest.path}, is sound and {english(duration(age))} old.")


def _why_unwritable(path: Path, *, is_a_folder: bool) -> str | None:
    """What does not exist yet is made in the nearest folder that does."""
    # Unlike Path's, this test does not raise inside a folder that cannot be entered.
    nearest, *above = [each for each in (path, *path.parents) if os.path.exists(each)]  # noqa: PTH110
    is_the_file = nearest == path and not is_a_folder
    if nearest.is_dir() == is_the_file:
        return f"{nearest} is a {'folder, not a file' if is_the_file else 'file, not a folder'}."
    folder = above[0] if is_the_file else nearest  # SQLite also writes beside its file.
    if not (os.access(nearest, os.W_OK) and os.access(folder, os.W_OK | os.X_OK)):
        return f"{path} cannot be written."
    return None
