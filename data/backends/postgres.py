"""The PostgreSQL back end, which any number of processes can share."""

import asyncio
import itertools
import re
import secrets
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache, partial
from typing import Any, Self
from urllib.parse import urlsplit

import asyncpg

from data.database import (
    Conflict,
    Database,
    InDoubt,
    OutcomeUnknown,
    Rejected,
    Row,
    StorageError,
    Transaction,
    Unavailable,
)

PATIENCE_SECONDS = 10
LOOK_UP_SECONDS = 600  # Short of the 15 minutes for which a player can still be told.
ROWS_AT_ONCE = 5000
SESSION_LOCK, SET_UP_LOCK = 0xD1CE01, 0xD1CE02

_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_CONFLICTS = (asyncpg.IntegrityConstraintViolationError, asyncpg.DeadlockDetectedError)


@lru_cache(maxsize=256)
def _dialect(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql).replace(" WITHOUT ROWID", "")


class _Session:
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]:
        return [tuple(row) for row in await self._connection.fetch(_dialect(sql), *parameters)]

    async def columns(self) -> dict[str, list[str]]:
        rows = await self.fetch(
            "SELECT table_name::text, array_agg(column_name::text ORDER BY ordinal_position)"
            " FROM information_schema.columns WHERE table_schema = current_schema() GROUP BY 1"
        )
        return {row[0]: row[1] for row in rows}

    async def stream(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        cursor = await self._connection.cursor(sql)
        while rows := await cursor.fetch(ROWS_AT_ONCE):
            yield [tuple(row) for row in rows]

    async def insert(self, table: str, rows: Sequence[Row]) -> None:
        await self._connection.copy_records_to_table(table, records=rows)

    async def damage(self) -> list[str]:
        return []  # The server's files are its own to check.


class Postgres(Database):
    _pool: "asyncpg.Pool[asyncpg.Record]"

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self._last_token = ""

    @classmethod
    async def connect(cls, url: str) -> Self:
        # A parser that trips over a password quotes it, so no such error is passed on.
        malformed = StorageError(
            "The PostgreSQL URL is malformed. Write it as postgresql://user:password@host:port/name"
            " and percent-encode any @ : / ? # [ ] in the password."
        )
        try:
            parts = urlsplit(url)
            port = f":{parts.port}" if parts.port else ""
        except ValueError:
            raise malformed from None
        if url.count("@") != parts.netloc.count("@") or url.count("@") > 1 or parts.fragment:
            raise malformed
        database = cls(f"postgresql://{parts.hostname or ''}{port}{parts.path}")

        async def keep_as_is(_: object) -> None:
            """No connection is left with state, so none needs the round trip of a reset."""

        with database._explained():
            try:
                database._pool = await asyncpg.create_pool(
                    url,
                    min_size=0,  # With a floor, asyncpg logs tracebacks all through an outage.
                    max_size=8,
                    timeout=PATIENCE_SECONDS,
                    reset=keep_as_is,
                    server_settings={"application_name": "dicehall", "synchronous_commit": "on"},
                )
                await database._pool.execute("SELECT 1")
            except ValueError:
                raise malformed from None
        return database

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            cause = str(error).partition("\n")[0] or "no answer in time"
            raise Unavailable(f"Cannot use the database {self.name}: {cause}.") from None

    @asynccontextmanager
    async def _borrow(self, seconds: float | None) -> AsyncIterator[Any]:
        with self._explained():
            async with asyncio.timeout(seconds):
                connection = await self._pool.acquire()
                try:
                    yield connection
                except (Rejected, StorageError):
                    raise
                except BaseException:
                    # Dropping it rolls back and frees its locks, with no wait for a dead server.
                    with suppress(asyncpg.InterfaceError):
                        connection.terminate()
                    raise
                finally:
                    await self._pool.release(connection)

    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]:
        async with self._borrow(PATIENCE_SECONDS) as connection:
            return await _Session(connection).fetch(sql, *parameters)

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator[_Session]:
        isolation = "read_committed" if write else "repeatable_read"
        async with self._borrow(None) as connection, connection.transaction(isolation=isolation):
            if write:
                await connection.execute("SELECT pg_advisory_xact_lock($1)", SESSION_LOCK)
            yield _Session(connection)

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[None]:
        async with self._borrow(None) as connection, connection.transaction():
            await connection.execute("SELECT pg_advisory_xact_lock($1)", SET_UP_LOCK)
            yield

    async def claim(self) -> None:
        """Guards in every transaction make sharing safe."""

    async def note_generation(self, generation: int) -> None:
        """There is nowhere outside the data to note it."""

    async def scrub(self) -> None:
        """Autovacuum does this."""

    async def _write(self, batch: Sequence[Transaction]) -> None:
        token = secrets.token_hex(16)
        sent = False
        try:
            async with self._borrow(PATIENCE_SECONDS) as connection:
                # The time limit frees the rows of a process that hangs or is cut off.
                await connection.execute(
                    f"BEGIN; SET LOCAL idle_in_transaction_session_timeout = '{PATIENCE_SECONDS}s';"
                    f" DELETE FROM commits WHERE token = '{self._last_token}';"
                    f" INSERT INTO commits VALUES ('{token}')"
                )
                try:
                    await _run(connection, batch)
                except Rejected:
                    await connection.execute("ROLLBACK")
                    raise
                sent = True
                await connection.execute("COMMIT")
        except StorageError:
            if sent:
                raise InDoubt(partial(self._look_up, token)) from None
            raise
        self._last_token = token

    async def _look_up(self, token: str) -> None:
        """Inserting the token waits for a commit still under way, and succeeds only if it failed.

        The probe is rolled back, so it can be repeated when its own answer is lost.
        """
        give_up_at = asyncio.get_running_loop().time() + LOOK_UP_SECONDS
        while asyncio.get_running_loop().time() < give_up_at:
            try:
                async with self._borrow(PATIENCE_SECONDS) as connection:
                    await connection.execute("BEGIN")
                    status = await connection.execute(
                        "INSERT INTO commits VALUES ($1) ON CONFLICT DO NOTHING", token
                    )
                    await connection.execute("ROLLBACK")
            except StorageError:
                await asyncio.sleep(0.5)
                continue
            if status == "INSERT 0 0":
                return
            raise Unavailable(f"The database {self.name} went away before the commit.")
        raise OutcomeUnknown(f"The database {self.name} went away during a commit.")

    async def _disconnect(self) -> None:
        self._pool.terminate()


async def _run(connection: Any, batch: Sequence[Transaction]) -> None:
    for index, transaction in enumerate(batch):
        try:
            for sql, parameters, guard in transaction:
                status = await connection.execute(_dialect(sql), *parameters)
                if guard and status.endswith(" 0"):
                    raise Rejected(index, Conflict(sql))
        except _CONFLICTS as error:
            raise Rejected(index, Conflict(type(error).__name__)) from None
        except asyncpg.DataError as error:
            raise Rejected(index, error) from None
