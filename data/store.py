"""Opens a database by its location: a file path or a PostgreSQL URL."""

import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from data import schema
from data.backends.sqlite import SQLite
from data.backends.sqlite_lock import Lock, first_used_at, locked
from data.backups import BackupFolder
from data.database import BackupFailed, Damaged, Database, StorageError

log = logging.getLogger(__name__)


def is_url(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def backups_of(location: str, folder: str) -> BackupFolder | None:
    """PostgreSQL's backups are its host's."""
    return None if is_url(location) else BackupFolder(location, folder)


@asynccontextmanager
async def connect(location: str, *, read_only: bool = False) -> AsyncIterator[Database]:
    """The database as it is, for tools that may run beside the bot."""
    database: Database
    if is_url(location):
        try:
            from data.backends.postgres import Postgres
        except ImportError:
            raise StorageError(
                'PostgreSQL needs an extra. From the checkout, run: pip install ".[postgres]"'
            ) from None
        database = await Postgres.connect(location)
    else:
        database = await SQLite.connect(Path(location), read_only=read_only)
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def open_store(
    location: str, backup_folder: str = "", now: Callable[[], float] = time.time
) -> AsyncIterator[Database]:
    """The database checked and migrated, ready to play on."""
    if not (backups := backups_of(location, backup_folder)):
        async with connect(location) as database:
            await _migrate(database)
            yield database
        return
    async with AsyncExitStack() as stack:
        lock = stack.enter_context(locked(backups.database))
        try:
            backups.take_in_leftovers()
        except BackupFailed as error:
            log.error("%s", error)
        try:
            file, version = await _open_file(stack, backups, lock)
        except Damaged as error:
            raise Damaged(f"{error} {await way_back(backups)}") from error
        if 0 < version < len(schema.MIGRATIONS):
            await _back_up_old_format(backups, lock, now())
        await _migrate(file)
        lock.note_use()
        lock.note_backup_folder(backups.named)
        await file.watch(lambda source: backups.rescue(source, now()))
        yield file


async def require_sound(path: Path) -> None:
    async with connect(str(path), read_only=True) as db, db.session(write=False) as session:
        if not await schema.version(session, db.name):
            raise Damaged(f"{db.name} is empty.")
        for symptom in await session.damage():
            raise Damaged(f"{db.name} is damaged ({symptom.splitlines()[-1]}).")


async def newest_sound(
    backups: BackupFolder, passed_over: Callable[[StorageError], None] = lambda _: None
) -> Path | None:
    for backup in backups.restorable():
        try:
            await require_sound(backup.path)
        except StorageError as error:
            passed_over(error)
        else:
            return backup.path
    return None


def age_of(backups: BackupFolder, now: float) -> float | None:
    """The database's, for a tool beside the bot. None if it is yet to be made. Raises if lost."""
    since = first_used_at(backups.database)
    _require_present(backups.database, bool(since or backups.restorable()))
    return now - (since or 0) if backups.database.exists() else None


async def _open_file(
    stack: AsyncExitStack, backups: BackupFolder, lock: Lock
) -> tuple[SQLite, int]:
    """With its format, which is 0 for a new one."""
    path, was_there = backups.database, lock.was_used or bool(backups.restorable())
    # Before SQLite sees it, which would make a file, or delete an empty one's journal.
    _require_present(path, was_there)
    file = await SQLite.connect(path, read_only=False)
    stack.push_async_callback(file.close)
    await file.check()
    async with file.session(write=False) as session:
        version = await schema.version(session, file.name)
    if was_there and not version:
        raise _lost(path, "empty")
    return file, version


def _require_present(path: Path, was_there: bool) -> None:
    if was_there and not (path.exists() and path.stat().st_size):
        raise _lost(path, "empty" if path.exists() else "missing")


def _lost(path: Path, how: str) -> Damaged:
    return Damaged(
        f"The database {path} is {how}, although Dicehall has used it before. If you moved it, "
        "set DICEHALL_DATABASE to where it is."
    )


async def way_back(backups: BackupFolder) -> str:
    restore = (
        f"{backups.path} has no sound backup. If you have one, run `dicehall db restore FILE`."
    )
    if newest := await newest_sound(backups):
        restore = f"To go back to the newest backup, {newest}, run `dicehall db restore`."
    return f"{restore} To start afresh on purpose, give DICEHALL_DATABASE a new file name."


async def _back_up_old_format(backups: BackupFolder, lock: Lock, now: float) -> None:
    try:
        copy = await backups.add("before-upgrade", now)
        if lock.was_used:
            backups.start_list()
    except BackupFailed as error:
        raise BackupFailed(
            f"The database {backups.database} needs an upgrade, which does not run without a "
            f"backup. {error}"
        ) from error
    log.info("Backed up to %s before the upgrade", copy)


async def _migrate(database: Database) -> None:
    async with database.session(write=True) as session:
        found = await schema.upgrade(session, database.name)
    log.info("%s %s", "Opened the database" if found else "Made a new database,", database.name)
    if 0 < found < len(schema.MIGRATIONS):
        log.info("Upgraded it from format %d to %d", found, len(schema.MIGRATIONS))
