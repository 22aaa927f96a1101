"""The PostgreSQL back end, which any number of processes can share."""

import asyncio
import itertools
import re
import secrets
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache, partial
from typing import Any, Self

import asyncpg

from data.backends import postgres_url
from data.backends.postgres_url import PATIENCE_SECONDS
from data.database import (
    ROWS_AT_ONCE,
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

CONNECTIONS = 12  # Long reads, such as exports, hold up to eight.
LOOK_UP_SECONDS = 600  # Short of the 15 minutes for which a player can still be told.
SESSION_LOCK, SET_UP_LOCK = 0xD1CE01, 0xD1CE02
DURABLY = "SET LOCAL synchronous_commit = on"  # PgBouncer refuses it as a setting at login.

_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_CONFLICTS = (asyncpg.IntegrityConstraintViolationError, asyncpg.DeadlockDetectedError)


@lru_cache(maxsize=256)
def _dialect(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql).replace(" WITHOUT ROWID", "")


async def _connect(arguments: dict[str, Any], *_: object, **more: Any) -> Any:
    """asyncpg has one time limit for all hosts, so one that uses it up is moved to the back."""
    tries_left = len(arguments.get("host", ()))
    while True:
        tried = {**arguments}
        try:
            return await asyncpg.connect(**tried | more)
        except (TimeoutError, asyncio.CancelledError) as error:
            for name in {"host", "port"} & tried.keys():
                arguments[name] = [*tried[name][1:], tried[name][0]]
            tries_left -= 1
            if tries_left < 1 or isinstance(error, asyncio.CancelledError):
                raise


async def _is_pooled(arguments: dict[str, Any]) -> bool:
    """A pooler such as PgBouncer greets a client with a process id of its own making."""
    try:
        probe = await _connect(arguments, statement_cache_size=0)
    except ValueError as error:
        cause = str(error).partition("\n")[0]
        if cause.startswith("root certificate"):
            cause = (
                "that sslmode needs a root certificate. Add sslrootcert=system to the URL, or "
                "sslrootcert= and the file that your provider gives you"
            )
        raise StorageError(f"Cannot connect to PostgreSQL: {cause}.") from None
    try:
        return bool(probe.get_server_pid() != await probe.fetchval("SELECT pg_backend_pid()"))
    finally:
        probe.terminate()


class _Session:
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]:
        return [tuple(row) for row in await self._connection.fetch(_dialect(sql), *parameters)]

    async def columns(self) -> dict[str, list[str]]:
        rows = await self.fetch(
            "SELECT relname::text, array_agg(attname::text ORDER BY attnum)"
            " FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid"
            " JOIN pg_namespace ON pg_namespace.oid = relnamespace"
            " WHERE nspname = current_schema() AND relkind IN ('r', 'p')"
            " AND attnum > 0 AND NOT attisdropped AND has_table_privilege(pg_class.oid, 'SELECT')"
            # An extension's tables are nobody's data.
            " AND pg_class.oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e') GROUP BY 1"
        )
        return {row[0]: row[1] for row in rows}

    async def stream(self, sql: str, *parameters: Any) -> AsyncIterator[Sequence[Row]]:
        # Not asyncpg's cursor, whose named statement would outlive the transaction in a pooler.
        cursor = f"rows_{secrets.token_hex(8)}"
        await self.fetch(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}", *parameters)
        while rows := await self.fetch(f"FETCH {ROWS_AT_ONCE} FROM {cursor}"):
            yield rows
        await self._connection.execute(f"CLOSE {cursor}")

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
        name, arguments = postgres_url.read(url)
        database = cls(name)

        async def keep_as_is(_: object) -> None:
            """No connection is left with state, so none needs the round trip of a reset."""

        with database._explained():
            if await _is_pooled(arguments):
                # Each transaction may get another connection, which lacks this one's statements.
                arguments["statement_cache_size"] = 0
            database._pool = await asyncpg.create_pool(
                min_size=0,  # With a floor, asyncpg logs tracebacks all through an outage.
                max_size=CONNECTIONS,
                reset=keep_as_is,
                connect=partial(_connect, arguments),
            )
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
                await connection.execute(DURABLY)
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

    async def watch(self) -> None:
        """The server's files are its own to watch."""

    async def scrub(self) -> bool:
        return True  # Autovacuum does it.

    async def _write(self, batch: Sequence[Transaction]) -> None:
        token = secrets.token_hex(16)
        sent = False
        try:
            async with self._borrow(PATIENCE_SECONDS) as connection:
                # The time limit frees the rows of a process that hangs or is cut off.
                await connection.execute(
                    f"BEGIN; {DURABLY};"
                    f" SET LOCAL idle_in_transaction_session_timeout = '{PATIENCE_SECONDS}s';"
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
