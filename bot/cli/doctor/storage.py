"""The doctor's checks of the database and its backups."""

import os
import time
from pathlib import Path

from bot.app.config import Config
from bot.cli.database import examine
from bot.cli.doctor.finding import Finding, fault, passed
from bot.text.durations import DAY, duration
from bot.text.messages import english
from data import schema, store
from data.database import StorageError

STALE_SECONDS = 2 * DAY
FIRST_BACKUP = "The bot makes one a minute after it starts, and then daily."


async def database(settings: Config) -> Finding:
    subject, backups = "Database", store.backups_of(settings.database, settings.backup_folder)
    try:
        if backups and (obstacle := _why_unwritable(backups.database)):
            remedy = "Run this as the bot's user, or set DICEHALL_DATABASE to a file that it owns."
            return fault(subject, f"{obstacle} {remedy}", stops_play=True)
        if backups and await store.is_yet_to_be_made(backups):
            return passed(subject, f"There is none yet. The first start makes {backups.database}.")
        found = await examine(settings.database)
    except StorageError as error:
        return fault(subject, str(error), stops_play=True)
    if found.damage:
        remedy = "Stop the bot, and restore a backup: docs/backups.md has the steps."
        return fault(subject, f"{found.name} is damaged. {remedy}", stops_play=True)
    if found.discrepancies:
        remedy = "`dicehall db check` lists them, and a backup from before may be free of them."
        return fault(subject, f"{found.name} has totals or games that are wrong. {remedy}")
    if found.version < len(schema.MIGRATIONS):
        state = "is sound, and of an older format" if found.version else "is empty"
        return passed(subject, f"{found.name} {state}. The next start brings it up to date.")
    return passed(subject, f"{found.name} is sound.")


async def backup(settings: Config) -> Finding:
    subject, backups = "Backup", store.backups_of(settings.database, settings.backup_folder)
    if not backups:
        return passed(subject, "Dicehall makes none of PostgreSQL. That is up to you.")
    if obstacle := _why_unwritable(backups.path):
        return fault(subject, f"{obstacle} Check it, or set DICEHALL_BACKUP_FOLDER.")
    if not (newest := next(iter(backups.restorable()), None)):
        if not backups.database.exists():
            return passed(subject, f"There is nothing to back up yet. {FIRST_BACKUP}")
        return fault(subject, f"{backups.path} has none. {FIRST_BACKUP} Leave it running.")
    try:
        await store.require_sound(newest.path)
    except StorageError as error:
        return fault(subject, f"{error} Delete that file, and the running bot makes another.")
    age = max(0, round(time.time() - newest.made_at))
    about = f"The newest, {newest.path}, is sound and {english(duration(age))} old."
    if age > STALE_SECONDS:
        return fault(subject, f"{about} Start the bot or, if it is running, see its log for why.")
    return passed(subject, about)


def _why_unwritable(path: Path) -> str | None:
    """What does not exist yet is made in the nearest folder that does."""
    found = [each for each in (path, *path.parents) if os.path.exists(each)]  # noqa: PTH110
    # SQLite also writes beside a file.
    for each in found[: 2 if path.is_file() else 1]:
        if each != path and not each.is_dir():
            return f"{each} is a file, where a folder has to be."
        if not os.access(each, os.W_OK):
            return f"{each} cannot be written."
    return None
