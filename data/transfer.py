"""Copies a whole database: for a backup, a restore, or the move to PostgreSQL."""

import hashlib
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from data import restrictions, schema
from data.backends import sqlite_copy
from data.backends.sqlite_copy import Progress, RowCounts
from data.backends.sqlite_lock import Lock, locked
from data.backups import BackupFolder
from data.database import BackupFailed, Database, Session, StorageError
from data.restrictions import Restriction
from data.store import connect, is_url, newest_sound, require_sound

BOOKKEEPING = ("meta", "commits")


async def back_up(location: str, target: Path, progress: Progress) -> int:
    """Writes a SQLite file, whichever back end it reads. Returns the number of rows."""
    try:
        with suppress(FileNotFoundError):  # Any other error is the name's, and is told at once.
            target.lstat()
            raise BackupFailed(f"{target} already exists. Name a new file for the backup.")
    except OSError as error:
        raise BackupFailed(f"Cannot write {target}: {error.strerror}.") from error
    async with connect(location, read_only=True) as source:
        with sqlite_copy.drafting(target) as draft:
            if is_url(location):
                async with connect(str(draft)) as backup:
                    counts = await _copy(source, backup, progress)
                return await sqlite_copy.finish(draft, counts)
            async with source.session(write=False) as session:
                await _require_data(session, source.name)
            spare = sqlite_copy.room_kept_for(Path(source.name), draft)
            return await sqlite_copy.copy(Path(source.name), draft, progress, spare)


@asynccontextmanager
async def scratch_copy(location: str, progress: Progress) -> AsyncIterator[Database]:
    """In the newest format, for work that must leave the original as it is."""
    with TemporaryDirectory(prefix="dicehall-") as folder:
        await back_up(location, copy := Path(folder, "copy.db"), progress)
        async with connect(str(copy)) as database:
            async with database.session(write=True) as session:
                await schema.upgrade(session, database.name)
            yield database


class Restored(NamedTuple):
    source: Path
    set_aside: Path | None


async def restore(
    backups: BackupFolder,
    file: Path | None,
    amend: Callable[[Database, list[Restriction]], Awaitable[None]],
    passed_over: Callable[[StorageError], None],
    progress: Progress,
) -> Restored:
    """Nothing moves until the copy is whole, and `amend` has had it and the folder's list."""
    with locked(backups.database) as lock:
        if lock.was_used and os.name != "nt" and os.geteuid() == 0 != lock.owner:
            raise StorageError("Run this as the bot's user, who could not open root's files.")
        listed = await _all_listed(backups, lock)
        if file and not file.exists() and (backups.path / file).exists():
            file = backups.path / file
        if file:
            await require_sound(file)
        elif not (file := await newest_sound(backups, passed_over)):
            raise StorageError(
                f"{backups.path} has no sound backup of {backups.database.name}. Name a file, or "
                "check DICEHALL_DATABASE and DICEHALL_BACKUP_FOLDER."
            )
        with sqlite_copy.drafting(backups.database) as draft:
            await sqlite_copy.copy(file.resolve(), draft, progress)
            async with connect(str(draft)) as copy:
                await amend(copy, listed)
            await sqlite_copy.finish(draft)
            lock.note_use()
            return Restored(file, backups.set_aside(time.time()))


@asynccontextmanager
async def stopped(backups: BackupFolder) -> AsyncIterator[tuple[Database, list[Restriction]]]:
    """The database, with the forgettings and breaks that it has missed.

    No bot may be running on it, since one would store moves that a copy never sees.
    """
    async with connect(str(backups.database), read_only=True) as source:
        with locked(backups.database) as lock:
            listed = _listed(backups, lock)
            async with source.session(write=False) as session:
                await _require_data(session, source.name)
                missed = await restrictions.missed(session, listed)
            yield source, missed


def _listed(backups: BackupFolder, lock: Lock) -> list[Restriction]:
    if lock.backup_folder and not backups.named:  # The default folder's backups would be stale.
        raise StorageError(
            f"The bot last ran with DICEHALL_BACKUP_FOLDER={lock.backup_folder}. Set that here too."
        )
    return backups.restrictions(may_be_a_copy=not lock.was_used)


async def _all_listed(backups: BackupFolder, lock: Lock) -> list[Restriction]:
    """With any that only the database knows of, as after the folder was lost."""
    listed, known = _listed(backups, lock), []
    with suppress(StorageError):  # It is being replaced, so it may well be unreadable.
        async with connect(str(backups.database), read_only=True) as live:
            known = await restrictions.for_the_list(live)
    if not {*known} <= {*listed}:
        backups.save_restrictions(listed := sorted({*listed, *known}))
    return listed


async def move(source: Database, url: str, progress: Progress) -> int:
    async with connect(url) as target:
        return sum((await _copy(source, target, progress)).values())


async def _require_data(session: Session, name: str) -> int:
    if not (version := await schema.version(session, name)):
        raise StorageError(f"{name} is empty: there is nothing to copy.")
    return version


async def _copy(source: Database, target: Database, progress: Progress) -> RowCounts:
    """One transaction on each side, so the copy is consistent, and whole or absent."""
    async with source.session(write=False) as old, target.session(write=True) as new:
        version = await _require_data(old, source.name)
        await _clear(new, target.name)
        await schema.migrate(new, 0, version)
        await new.fetch("DELETE FROM meta")
        tables = [table for table in await new.columns() if table != "commits"]
        counts = {t: (await old.fetch(f"SELECT count(*) FROM {t}"))[0][0] for t in tables}
        done, total = 0, sum(counts.values())
        for table in tables:
            checksum = 0
            async for rows in old.stream(f"SELECT * FROM {table}"):
                await new.insert(table, rows)
                checksum += sum(map(_digest, rows))
                done += len(rows)
                progress(done, total)
            async for rows in new.stream(f"SELECT * FROM {table}"):
                checksum -= sum(map(_digest, rows))
            if checksum:
                raise StorageError(f"The copy of {table} did not match, so nothing was kept.")
    return counts


async def _clear(session: Session, name: str) -> None:
    """A bot that was started on the target, and never played with, leaves only empty tables."""
    await schema.version(session, name)
    tables = await session.columns()
    for table in tables:
        if table not in BOOKKEEPING and await session.fetch(f'SELECT 1 FROM "{table}" LIMIT 1'):
            raise StorageError(f"{name} already holds data. Copy into an empty database.")
    for table in tables:
        await session.fetch(f'DROP TABLE "{table}"')


def _digest(row: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(row).encode(), digest_size=16).digest())
