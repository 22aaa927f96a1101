"""Copies of a SQLite file. Each is a draft until it has been reopened, checked and synced."""

import asyncio
import errno
import os
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias, TypeVar

from data.backends.sqlite_watch import NO_STAMP
from data.database import BackupFailed

PAGES_AT_ONCE = 1024  # Each lot is synced, so that no move's sync waits behind a whole file.
STEPS_BETWEEN_LOOKS = 100_000  # Of a query, at whether to stop.
COMPANIONS = ("-wal", "-shm", "-journal")
LEAST_SPARE_BYTES = 8 * 2**20  # Twice the journal's usual size.

Progress: TypeAlias = Callable[[int, int], None]
RowCounts: TypeAlias = dict[str, int]
T = TypeVar("T")


def remove(path: Path) -> None:
    for suffix in ("", *COMPANIONS):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def draft_of(target: Path) -> Path:
    return target.with_name(f".{target.name}.draft")


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """The draft becomes the target if the block succeeds, and is removed if not."""
    draft = draft_of(target).absolute()
    try:
        remove(draft)
        draft.touch(mode=0o600)  # It will hold names and secret seeds.
        try:
            yield draft
            _sync(draft)
            draft.replace(target)
        finally:
            remove(draft)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BackupFailed(f"Cannot write {target}: {cause}.") from error
    with suppress(OSError):  # Not every system can sync a folder.
        _sync(target.parent, os.O_RDONLY)


def room_kept_for(database: Path, draft: Path) -> int:
    """Bytes that a copy must leave free, if it shares the live database's disk."""
    live = database.stat()
    return LEAST_SPARE_BYTES + live.st_size // 4 if live.st_dev == draft.stat().st_dev else 0


async def copy(source: Path, draft: Path, progress: Progress | None = None, spare: int = 0) -> int:
    """As of one moment, and with no writer held up. Returns the number of rows."""

    def work(stop: threading.Event) -> int:
        with closing(_open(source, "ro", stop)) as db:
            counts = _copy_pages(db, draft, progress, spare, stop)
        return _finish(draft, counts, stop)

    return await _in_a_thread(work)


def copy_from(source: sqlite3.Connection, draft: Path) -> None:
    """For a file that only this connection can still reach."""
    never = threading.Event()
    _finish(draft, _copy_pages(source, draft, None, 0, never), never)


def copy_as_it_is(source: str | Path, target: str | Path) -> None:
    """Byte for byte, and on disk before the original is removed."""
    shutil.copy(source, target)
    _sync(Path(target))


async def finish(draft: Path, counts: RowCounts | None = None) -> int:
    """Of a draft that was written some other way, and has been closed."""
    return await _in_a_thread(lambda stop: _finish(draft, counts, stop))


def _copy_pages(
    source: sqlite3.Connection,
    draft: Path,
    progress: Progress | None,
    spare: int,
    stop: threading.Event,
) -> RowCounts:
    def before_more(_: int, left: int, pages: int) -> None:
        if stop.is_set():
            raise InterruptedError
        needed, free = left * page_bytes + spare, shutil.disk_usage(draft).free
        if needed > free:
            why = ", so as to leave the database room to grow" if spare else ""
            told = (
                f"it needs {needed / 2**20:.1f} MiB free{why}, and the disk has {free / 2**20:.1f}"
            )
            raise OSError(errno.ENOSPC, told)
        _sync(draft)
        if progress:
            progress(pages - left, pages)

    source.execute("BEGIN")
    try:
        [(page_bytes,)] = source.execute("PRAGMA page_size")
        [(pages,)] = source.execute("PRAGMA page_count")
        before_more(0, pages, pages)
        with closing(_open(draft, "rw", stop)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            source.backup(target, pages=PAGES_AT_ONCE, progress=before_more)
        return _row_counts(source)
    finally:
        source.rollback()


def _finish(draft: Path, counts: RowCounts | None, stop: threading.Event) -> int:
    # Closing would empty a journal into the file too, but says nothing if that fails.
    with closing(_open(draft, "rw", stop)) as db:
        db.execute("PRAGMA journal_mode = DELETE")
        for statement in NO_STAMP:
            db.execute(statement.sql)
    with closing(_open(draft, "ro", stop)) as db:
        [(verdict,)] = db.execute("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"the copy is damaged ({verdict.splitlines()[-1]})")
        found = _row_counts(db)
    if wrong := [table for table, rows in (counts or {}).items() if found.get(table) != rows]:
        raise sqlite3.DatabaseError(f"the copy has the wrong number of rows in {wrong[0]}")
    return sum(found.values())


def _row_counts(db: sqlite3.Connection) -> RowCounts:
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {name: db.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for (name,) in tables}


def _open(path: Path, mode: str, stop: threading.Event) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.as_uri()}?mode={mode}", isolation_level=None, uri=True)
    db.set_progress_handler(stop.is_set, STEPS_BETWEEN_LOOKS)
    return db


def _sync(path: Path, flags: int = os.O_RDWR) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


async def _in_a_thread(work: Callable[[threading.Event], T]) -> T:
    """Cancelling stops the work and waits for that, so that its draft can be removed."""
    stop = threading.Event()
    running = asyncio.ensure_future(asyncio.to_thread(work, stop))
    try:
        return await asyncio.shield(running)
    finally:
        stop.set()
        await asyncio.gather(running, return_exceptions=True)
