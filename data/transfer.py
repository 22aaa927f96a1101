"""Copies a whole database, for backups and for moving to PostgreSQL."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from data import logs, schema
from data.database import Database, Session, StorageError
from data.store import connect

Progress: TypeAlias = Callable[[int, int], None]
BOOKKEEPING = ("meta", "commits")


async def back_up(location: str, target: Path, progress: Progress) -> int:
    """Writes a SQLite file, whichever back end it reads. Returns the number of rows."""
    try:
        with suppress(FileNotFoundError):  # Any other error is the name's, and is told at once.
            target.lstat()
            raise StorageError(f"{target} already exists. Name a new file for the backup.")
        async with connect(location, read_only=True) as source:
            with TemporaryDirectory(dir=target.parent, prefix=".dicehall-backup-") as folder:
                draft = Path(folder, "backup.db")
                async with connect(str(draft)) as backup:
                    rows = await _copy(source, backup, progress)
                    # Play goes on and reveals these seeds, so after a restore they must not roll.
                    await backup.commit([logs.RETIRE_SEEDS])
                draft.replace(target)
    except OSError as error:
        raise StorageError(f"Cannot write the backup {target}: {error.strerror}.") from error
    return rows


async def move(location: str, url: str, progress: Progress) -> int:
    async with connect(location, read_only=True) as source:
        # A running bot would store moves that the copy never sees.
        noted = await source.claim() or 0
        async with connect(url) as target:
            rows = await _copy(source, target, progress)
            stored = int(await schema.read_meta(source, "generation") or 0)
            if stored < noted:
                await target.commit([logs.RETIRE_SEEDS])
        # Going back to the source later is restoring an old copy.
        await source.note_generation(max(stored, noted) + 1)
    return rows


async def _copy(source: Database, target: Database, progress: Progress) -> int:
    """One transaction on each side, so the copy is consistent, and whole or absent."""
    async with source.session(write=False) as old, target.session(write=True) as new:
        version = await schema.version(old, source.name)
        if not version:
            raise StorageError(f"{source.name} is empty: there is nothing to copy.")
        await _clear(new, target.name)
        await schema.migrate(new, 0, version)
        await new.fetch("DELETE FROM meta")
        tables = [table for table in await new.columns() if table != "commits"]
        total = sum([(await old.fetch(f"SELECT count(*) FROM {table}"))[0][0] for table in tables])
        done = 0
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
    return done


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
