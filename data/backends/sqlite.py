"""The SQLite back end: one file, one process."""

import asyncio
import shlex
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import aiosqlite

from data.backends.sqlite_errors import damaged, explained
from data.backends.sqlite_watch import FileWatch, Loss, has_foreign_journal, journal_of
from data.database import (
    ROWS_AT_ONCE,
    Conflict,
    Damaged,
    Database,
    FileLost,
    Rejected,
    Row,
    StorageError,
    Transaction,
    Unavailable,
    placeholders,
)

BUSY_SECONDS = 5
SCRUB_MILLISECONDS = 50  # For which moves may wait, while a scrub waits for a reader.
JOURNAL_BYTES = 4 * 2**20  # At which it is emptied, as SQLite itself would.
FULLY_CHECKED_BYTES = 4 * 2**20  # A larger file's indexes are not compared with its tables.

T = TypeVar("T")


class _Connection(aiosqlite.Connection):
    """Runs a whole function in one trip to the connection's thread, instead of one per call."""

    def __init__(self, path: Path, mode: str) -> None:
        def connect() -> sqlite3.Connection:
            uri = f"{path.as_uri()}?mode={mode}"
            return sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)

        super().__init__(connect, ROWS_AT_ONCE)
        self.path = path
        self._stopped: asyncio.Future[Any] | None = None

    def stop(self) -> asyncio.Future[Any] | None:
        self._stopped = super().stop()
        return self._stopped

    async def close(self) -> None:
        await super().close()
        # After a failed open, aiosqlite does not wait for its thread, which then prints a
        # traceback if the event loop has closed first.
        if self._stopped:
            await self._stopped

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if not self._connection:
            raise Unavailable(f"The database {self.path} has been closed.")
        with explained(self.path):
            result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]:
        return await self.run(lambda db: db.execute(sql, parameters).fetchall())

    async def columns(self) -> dict[str, list[str]]:
        tables: dict[str, list[str]] = {}
        for table, column in await self.fetch(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.name, c.cid"
        ):
            tables.setdefault(table, []).append(column)
        return tables

    async def stream(self, sql: str, *parameters: Any) -> AsyncIterator[Sequence[Row]]:
        cursor = await self.run(lambda db: db.execute(sql, parameters))
        while rows := await self.run(lambda _: cursor.fetchmany(ROWS_AT_ONCE)):
            yield rows

    async def insert(self, table: str, rows: Sequence[Row]) -> None:
        sql = f"INSERT INTO {table} VALUES ({placeholders(rows[0])})"
        await self.run(lambda db: db.executemany(sql, rows).close())

    async def damage(self) -> list[str]:
        return [found for (found,) in await self.fetch("PRAGMA integrity_check") if found != "ok"]


class SQLite(Database):
    """Reads have a connection of their own, so they never wait for a commit's sync.

    Only the one connection that commits ever makes a checkpoint. Before SQLite 3.51.3, a checkpoint
    that overlaps another connection's commit can damage the file.
    """

    def __init__(self, path: Path, mode: str) -> None:
        super().__init__()
        self.name = str(path)
        self._path = path
        self._writes = _Connection(path, mode)
        self._reads = _Connection(path, "ro")
        self._watch: FileWatch | None = None
        self._rescue: Callable[[sqlite3.Connection], Path]
        self._giving_up: asyncio.Task[str] | None = None
        self._turn = asyncio.Lock()
        self._file_is_behind = self._was_held_up = False

    @classmethod
    async def connect(cls, path: Path, *, read_only: bool) -> Self:
        with explained(path):
            path = path.resolve()
            if read_only and not path.is_file():
                raise StorageError(f"There is no database at {path}.")
            if not path.exists():
                path.touch(mode=0o600)  # It will hold the secret seeds.
            if has_foreign_journal(path):
                raise Damaged(
                    f"{journal_of(path)} is the journal of another copy of the database, and would "
                    f"spoil {path.name}. If you copied that file in, move the journal away to use "
                    "it as it is. If you did not, and have just upgraded, start the old version "
                    "once more and stop it cleanly."
                )
            database = cls(path, "ro" if read_only else "rw")
            try:
                await database._writes
                await database._reads
                await database._writes.fetch("PRAGMA synchronous = FULL")
                # On macOS, a plain sync leaves the data in the drive's cache.
                await database._writes.fetch("PRAGMA fullfsync = ON")
                await database._writes.fetch("PRAGMA secure_delete = ON")
            except BaseException:
                await database.close()
                raise
        return database

    async def check(self) -> None:
        is_small = self._path.stat().st_size <= FULLY_CHECKED_BYTES
        [(verdict,)] = await self.fetch(f"PRAGMA {'integrity' if is_small else 'quick'}_check(1)")
        if verdict != "ok":
            raise damaged(self._path, verdict)

    async def watch(self, rescue: Callable[[sqlite3.Connection], Path]) -> None:
        """From here on, everything is `Unavailable` once the file is deleted or replaced."""
        with explained(self._path):
            self._watch, self._rescue = FileWatch(self._path), rescue
        # SQLite's own checkpoints would leave the journal without a stamp.
        await self._writes.fetch("PRAGMA wal_autocheckpoint = 0")
        await self._writes.fetch(f"PRAGMA journal_size_limit = {JOURNAL_BYTES}")
        await self.scrub()  # Also of any name that a kill left in the journal.
        # From its first read on, the reader holds the file.
        await self.fetch("PRAGMA user_version")

    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]:
        await self._require_file()
        return await self._reads.fetch(sql, *parameters)

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator[_Connection]:
        await self._require_file()
        if not write:
            reader = _Connection(self._path, "ro")
            try:
                with explained(self._path):
                    await reader
                await reader.fetch("BEGIN")
                yield reader
            finally:
                await reader.close()
            return
        async with self._turn:
            await self._writes.fetch("PRAGMA journal_mode = WAL")
            await self._writes.fetch("BEGIN IMMEDIATE")
            try:
                yield self._writes
                await self._writes.fetch("COMMIT")
                self._file_is_behind = True
            finally:
                await self._writes.run(sqlite3.Connection.rollback)

    def exclusive(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()  # The lock file has shut out every other process.

    async def checkpoint(self) -> None:
        if self._file_is_behind:
            async with self._turn:
                await self._checkpoint("PASSIVE")

    async def scrub(self) -> bool:
        await self._require_file()
        async with self._turn:
            return await self._checkpoint("TRUNCATE")

    async def _write(self, batch: Sequence[Transaction], is_synced: bool) -> None:
        await self._require_file()
        async with self._turn:
            commit = _commit if is_synced else _commit_unsynced
            await self._writes.run(lambda db: commit(db, batch))
            self._file_is_behind = True
            with suppress(StorageError, OSError):  # The batch is stored, whatever comes of this.
                if not self._was_held_up and journal_of(self._path).stat().st_size > JOURNAL_BYTES:
                    await self._checkpoint("PASSIVE")

    async def _checkpoint(self, mode: Literal["PASSIVE", "TRUNCATE"]) -> bool:
        """With the turn held. False if a reader kept part of the journal from the file."""
        if not (watch := self._watch):
            return False
        self._was_held_up = True
        if not await self._stamp(watch) or watch.loss():
            return False
        is_whole = await self._writes.run(lambda db: _copy_journal(db, mode))
        await self._stamp(watch)
        self._file_is_behind = self._was_held_up = not is_whole
        return is_whole

    async def _stamp(self, watch: FileWatch) -> bool:
        """False if the file is no longer ours, which a stamp would hide."""
        if self._giving_up or watch.loss():
            return False
        with watch.new_stamp() as stamping:
            await self._writes.run(lambda db: _commit(db, [stamping]))
        return True

    async def _require_file(self) -> None:
        if self._watch and not self._giving_up:
            with explained(self._path):
                if loss := self._watch.loss():
                    self._giving_up = asyncio.create_task(self._give_up(loss))
        if self._giving_up:
            raise FileLost(await asyncio.shield(self._giving_up))

    async def _give_up(self, loss: Loss) -> str:
        """Saves what it can, and keeps the old journal from being applied to the new file."""
        lost = f"{self._path}, or its journal," if loss == "deleted or replaced" else self._path
        told = f"The database {lost} was {loss} while the bot ran, so nothing more is stored."
        restore = "dicehall db restore"
        async with self._turn:
            if loss == "overwritten":
                # Only the last to close applies the journal, and the reader is not able to.
                await self._writes.close()
                for suffix in ("-wal", "-shm"):
                    with suppress(OSError):
                        Path(f"{self._path}{suffix}").unlink()
            else:
                with suppress(StorageError):
                    await self._writes.run(lambda db: _copy_journal(db, "TRUNCATE"))
                try:
                    rescued = await self._writes.run(self._rescue)
                    told += f" Everything up to then is saved in {rescued}."
                    restore += f" {shlex.quote(str(rescued))}"
                except StorageError as error:
                    told += f" It could not be rescued. {error}"
        return f"{told} Stop the bot, run `{restore}`, and start it again."

    async def _disconnect(self) -> None:
        with suppress(StorageError):  # Or closing would apply the journal to a file put over ours.
            await self._require_file()
        for connection in (self._reads, self._writes):
            await connection.close()
        if self._watch:
            self._watch.close()
            self._watch = None


def _copy_journal(db: sqlite3.Connection, mode: str) -> bool:
    db.execute(f"PRAGMA busy_timeout = {SCRUB_MILLISECONDS}")
    try:
        [(busy, frames, copied)] = db.execute(f"PRAGMA wal_checkpoint({mode})")
        return not busy and frames == copied
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")


def _commit(db: sqlite3.Connection, batch: Sequence[Transaction]) -> None:
    db.execute("BEGIN IMMEDIATE")
    try:
        for index, transaction in enumerate(batch):
            try:
                for sql, parameters, guard in transaction:
                    if db.execute(sql, parameters).rowcount < 1 and guard:
                        raise Rejected(index, Conflict(sql))
            except sqlite3.IntegrityError as error:
                raise Rejected(index, Conflict(str(error))) from error
            except (OverflowError, ValueError, sqlite3.ProgrammingError) as error:
                raise Rejected(index, error) from error
        db.commit()
    except BaseException:
        db.rollback()
        raise


def _commit_unsynced(db: sqlite3.Connection, batch: Sequence[Transaction]) -> None:
    """With a journal, a power cut can then lose this commit, but not damage the file."""
    db.execute("PRAGMA synchronous = NORMAL")
    try:
        _commit(db, batch)
    finally:
        db.execute("PRAGMA synchronous = FULL")
