"""The SQLite back end: one file, one process."""

import asyncio
import glob
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import (
    AbstractAsyncContextManager,
    asynccontextmanager,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from data.backends.sqlite_watch import FileWatch, Loss
from data.database import (
    ROWS_AT_ONCE,
    Conflict,
    Database,
    FileLost,
    Rejected,
    Row,
    Statement,
    StorageError,
    Transaction,
    Unavailable,
    placeholders,
)

BUSY_SECONDS = 5
SCRUB_MILLISECONDS = 50  # For which moves may wait, while a scrub waits for a reader.
# A full check reads every page, so a large file gets one only from `dicehall db check`.
CHECKED_AT_START_BYTES = 4 * 2**20

T = TypeVar("T")

log = logging.getLogger(__name__)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write the database {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise _damaged(path, str(error)) from error
        if code.startswith("SQLITE_BUSY"):
            raise Unavailable(f"The database {path} is locked by another program.") from error
        if code.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")):
            raise Unavailable(
                f"Cannot write the database {path}: {error}. Check its permissions and the disk."
            ) from error
        raise StorageError(f"The database {path} failed: {error}.") from error


def _damaged(path: Path, symptom: str) -> StorageError:
    return StorageError(
        f"The database {path} is damaged or is not a database ({symptom}). It was left as it is. "
        "Restore a backup, or point DICEHALL_DATABASE at another file."
    )


class _Connection(aiosqlite.Connection):
    """Runs a whole function in one trip to the connection's thread, instead of one per call."""

    def __init__(self, path: Path, mode: str, busy_seconds: float = BUSY_SECONDS) -> None:
        def connect() -> sqlite3.Connection:
            uri = f"{path.as_uri()}?mode={mode}"
            return sqlite3.connect(uri, timeout=busy_seconds, isolation_level=None, uri=True)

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
        with _explained(self.path):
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
    """Reads have a connection of their own, so they never wait for a commit's sync."""

    def __init__(self, path: Path, mode: str) -> None:
        super().__init__()
        self.name = str(path)
        self._path = path
        self._writes = _Connection(path, mode)
        self._reads = _Connection(path, "ro")
        self._lock_file: _Connection | None = None
        self._watch: FileWatch | None = None
        self._giving_up: asyncio.Task[str] | None = None
        self._turn = asyncio.Lock()

    @classmethod
    async def connect(cls, path: Path, *, read_only: bool) -> Self:
        with _explained(path):
            path = path.resolve()
            if read_only and not path.is_file():
                raise StorageError(f"There is no database at {path}.")
            if not path.parent.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # It will hold the secret seeds.
            database = cls(path, "ro" if read_only else "rw")
            try:
                await database._writes
                await database._reads
                await database._writes.fetch("PRAGMA synchronous = FULL")
                # On macOS, a plain sync leaves the data in the drive's cache.
                await database._writes.fetch("PRAGMA fullfsync = ON")
                await database._writes.fetch("PRAGMA secure_delete = ON")
                if not read_only and path.stat().st_size <= CHECKED_AT_START_BYTES:
                    for symptom in await database._reads.damage():
                        raise _damaged(path, symptom.splitlines()[-1])
            except BaseException:
                await database.close()
                raise
        return database

    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]:
        await self._require_file()
        return await self._reads.fetch(sql, *parameters)

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator[_Connection]:
        await self._require_file()
        if not write:
            async with self._another_connection("ro") as reader:
                await reader.fetch("BEGIN")
                yield reader
            return
        async with self._turn:
            await self._writes.fetch("PRAGMA journal_mode = WAL")
            await self._writes.fetch("BEGIN IMMEDIATE")
            try:
                yield self._writes
                await self._writes.fetch("COMMIT")
            finally:
                await self._writes.run(sqlite3.Connection.rollback)

    def exclusive(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()  # `claim` has shut out every other process.

    async def claim(self) -> int:
        # A second, empty database is a lock that works on every platform and dies with us.
        self._lock_file = _Connection(Path(f"{self._path}-lock"), "rwc", busy_seconds=0.2)
        with _explained(self._lock_file.path):
            await self._lock_file
            try:
                await self._lock_file.executescript(
                    "PRAGMA journal_mode = MEMORY; PRAGMA locking_mode = EXCLUSIVE;"
                    " BEGIN EXCLUSIVE; COMMIT"
                )
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY":
                    raise
                raise StorageError(
                    f"Another Dicehall is already running on {self._path}. Stop that one first."
                ) from error
        return int((await self._lock_file.fetch("PRAGMA user_version"))[0][0])

    async def note_generation(self, generation: int) -> None:
        if self._lock_file:
            await self._lock_file.fetch(f"PRAGMA user_version = {generation:d}")

    async def watch(self) -> None:
        with _explained(self._path):
            self._watch = FileWatch(self._path)
            for rescued in self._path.parent.glob(f"{glob.escape(self._path.name)}.rescued-*"):
                log.warning(
                    "%s was saved when the database went. Restore it, or delete it", rescued
                )
        await self._writes.fetch(f"PRAGMA user_version = {self._watch.stamp:d}")
        await self._writes.run(_empty_journal)  # Also of any name that a kill left in it.
        # From its first read on, the reader holds the file.
        await self.fetch("PRAGMA user_version")

    async def scrub(self) -> bool:
        await self._require_file()
        # The copying is done beside the writer, which then has only the last few pages to wait for.
        async with self._another_connection("rw") as copier:
            await copier.fetch("PRAGMA fullfsync = ON")
            await copier.fetch("PRAGMA wal_checkpoint(PASSIVE)")
        async with self._turn:
            return await self._writes.run(_empty_journal)

    async def _write(self, batch: Sequence[Transaction]) -> None:
        await self._require_file()
        async with self._turn:
            if self._watch and (stamp := self._watch.new_stamp()):
                batch = [*batch, [Statement(f"PRAGMA user_version = {stamp:d}")]]
            await self._writes.run(lambda db: _commit(db, batch))

    @asynccontextmanager
    async def _another_connection(self, mode: str) -> AsyncIterator[_Connection]:
        connection = _Connection(self._path, mode)
        try:
            with _explained(self._path):
                await connection
            yield connection
        finally:
            await connection.close()

    async def _require_file(self) -> None:
        if self._watch and not self._giving_up:
            with _explained(self._path):
                if loss := self._watch.loss():
                    self._giving_up = asyncio.create_task(self._give_up(loss))
        if self._giving_up:
            raise FileLost(await asyncio.shield(self._giving_up))

    async def _give_up(self, loss: Loss) -> str:
        """Saves what it can, and keeps the old journal from being applied to the new file."""
        told = f"The database {self._path} was {loss} while the bot ran, so nothing more is stored."
        async with self._turn:
            if loss == "overwritten":
                # Only the last to close applies the journal, and the reader is not able to.
                await self._writes.close()
                for suffix in ("-wal", "-shm"):
                    with suppress(OSError):
                        Path(f"{self._path}{suffix}").replace(f"{self._path}{suffix}.old")
                return f"{told} Stop the bot, follow the steps for a restore, and start it again."
            rescued = Path(f"{self._path}.rescued-{time.time():.0f}")
            with suppress(StorageError):
                await self._writes.run(_empty_journal)
                await self._writes.run(lambda db: _save_copy(db, rescued))
                told += f" Everything up to then is saved in {rescued}."
        return f"{told} Stop the bot, put the file that you want in place, and start it again."

    async def _disconnect(self) -> None:
        if self._giving_up:
            await self._giving_up
        for connection in (self._reads, self._writes, self._lock_file):
            if connection:
                await connection.close()
        if self._watch:
            self._watch.close()


def _empty_journal(db: sqlite3.Connection) -> bool:
    db.execute(f"PRAGMA busy_timeout = {SCRUB_MILLISECONDS}")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")


def _save_copy(db: sqlite3.Connection, path: Path) -> None:
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        db.backup(copy)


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
