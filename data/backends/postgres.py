"""The PostgreSQL back end, which any number of processes can share."""

import asyncio
import itertools
import re
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import lru_cache, partial
from typing import Any, Self

import psycopg

from data.backends.postgres_pool import PATIENCE_SECONDS, Connection, Pool
from data.database import (
    ROWS_AT_ONCE,
    Conflict,
    Database,
    InDoubt,
    OutcomeUnknown,
    Rejected,
    Row,
    Statement,
    StorageError,
    Transaction,
    Unavailable,
)

LOOK_UP_SECONDS = 600  # Short of the 15 minutes for which a player can still be told.
SESSION_LOCK, SET_UP_LOCK = 0xD1CE01, 0xD1CE02
DURABLY = "SET LOCAL synchronous_commit = on"  # PgBouncer refuses it as a setting at login.

# The time limit frees the rows of a process that hangs or is cut off.
_OPENING = (
    "WITH last AS (DELETE FROM commits WHERE token = $1), this AS (INSERT INTO commits VALUES ($2))"
    " SELECT set_config('synchronous_commit', $3, true),"
    f" set_config('idle_in_transaction_session_timeout', '{PATIENCE_SECONDS}s', true)"
)
_CONFLICTS = (psycopg.IntegrityError, psycopg.errors.DeadlockDetected)


@lru_cache(maxsize=256)
def _dialect(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql).replace(" WITHOUT ROWID", "")


class _Session:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]:
        cursor = await self._connection.execute(_dialect(sql), parameters)
        return [] if cursor.rownumber is None else await cursor.fetchall()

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
        cursor = f"rows_{secrets.token_hex(8)}"
        await self.fetch(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}", *parameters)
        while rows := await self.fetch(f"FETCH {ROWS_AT_ONCE} FROM {cursor}"):
            yield rows
        await self._connection.execute(f"CLOSE {cursor}")

    async def insert(self, table: str, rows: Sequence[Row]) -> None:
        async with self._connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                await copy.write_row(row)

    async def damage(self) -> list[str]:
        return []  # The server's files are its own to check.


class Postgres(Database):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._pool = Pool(url)
        self.name = self._pool.name
        self._last_token = ""

    @classmethod
    async def connect(cls, url: str) -> Self:
        database = cls(url)
        async with database._pool.borrow():
            return database

    @property
    def reconnections(self) -> int:
        return self._pool.losses()

    def lock_for(self, user_id: int) -> Transaction:
        return [Statement("SELECT pg_advisory_xact_lock(CAST(? AS BIGINT))", (user_id,))]

    async def fetch(self, sql: str, *parameters: Any) -> Sequence[Row]:
        async with self._pool.borrow() as connection:
            return await _Session(connection).fetch(sql, *parameters)

    @asynccontextmanager
    async def session(self, *, write: bool) -> AsyncIterator[_Session]:
        async with self._pool.borrow(None) as connection:
            await connection.execute(
                f"BEGIN ISOLATION LEVEL READ COMMITTED; {DURABLY};"
                f" SELECT pg_advisory_xact_lock({SESSION_LOCK})"
                if write
                else "BEGIN ISOLATION LEVEL REPEATABLE READ"
            )
            yield _Session(connection)
            await connection.execute("COMMIT")

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[None]:
        async with self._pool.borrow(None) as connection:
            await connection.execute(f"BEGIN; SELECT pg_advisory_xact_lock({SET_UP_LOCK})")
            yield
            await connection.execute("COMMIT")

    async def checkpoint(self) -> None:
        """The server's files are its own to write."""

    async def scrub(self) -> bool:
        return True  # Autovacuum does it.

    async def _write(self, batch: Sequence[Transaction], is_synced: bool) -> None:
        token = secrets.token_hex(16)
        sent = False
        try:
            async with self._pool.borrow() as connection:
                try:
                    await _run(
                        connection, batch, (self._last_token, token, "on" if is_synced else "off")
                    )
                except Rejected:
                    await connection.execute("ROLLBACK")
                    raise
                sent = True
                await connection.execute("COMMIT", prepare=False)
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
                async with self._pool.borrow() as connection:
                    await connection.execute("BEGIN")
                    probe = await connection.execute(
                        "INSERT INTO commits VALUES ($1) ON CONFLICT DO NOTHING", (token,)
                    )
                    await connection.execute("ROLLBACK")
            except StorageError:
                await asyncio.sleep(0.5)
                continue
            if not probe.rowcount:
                return
            raise Unavailable(f"The database {self.name} went away before the commit.")
        raise OutcomeUnknown(f"The database {self.name} went away during a commit.")

    async def _disconnect(self) -> None:
        await self._pool.close()


async def _run(
    connection: Connection, batch: Sequence[Transaction], opening: tuple[str, str, str]
) -> None:
    """All in one round trip, up to the commit, which has to wait for the guards' answers."""
    sent = []
    failure = None
    async with connection.pipeline() as pipeline:
        try:
            await connection.execute("BEGIN")
            await connection.execute(_OPENING, opening)
            for index, transaction in enumerate(batch):
                for statement in transaction:
                    sent.append((index, statement, cursor := connection.cursor()))
                    await cursor.execute(_dialect(statement.sql), statement.parameters)
            await pipeline.sync()
        except (*_CONFLICTS, psycopg.DataError, OverflowError, UnicodeError) as error:
            failure = error
            with suppress(psycopg.errors.PipelineAborted):
                try:
                    await pipeline.sync()
                except (*_CONFLICTS, psycopg.DataError) as earlier:  # The first was the driver's.
                    failure = earlier
                    await pipeline.sync()
    for index, statement, cursor in sent:
        if statement.guard and cursor.rowcount == 0:
            raise Rejected(index, Conflict(statement.sql))
        if failure and cursor.pgresult is None:
            is_conflict = isinstance(failure, _CONFLICTS)
            raise Rejected(index, Conflict(type(failure).__name__) if is_conflict else failure)
    if failure:
        raise failure
