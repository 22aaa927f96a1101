"""Opens a database by its location: a file path or a PostgreSQL URL."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from data import logs, schema
from data.backends.sqlite import SQLite
from data.database import Database, StorageError


def is_url(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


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
async def open_store(location: str) -> AsyncIterator[Database]:
    """The database claimed and migrated, ready to play on."""
    async with connect(location) as database:
        async with database.session(write=False) as session:
            await schema.version(session, database.name)
        noted = await database.claim() or 0
        await _next_generation(database, noted)
        await database.watch()
        yield database


async def _next_generation(database: Database, noted: int) -> None:
    """Each start counts up, in the data and beside it. Data that lags was put back from a copy."""
    async with database.session(write=True) as session:
        current = await schema.version(session, database.name)
        await schema.migrate(session, current, len(schema.MIGRATIONS))
        stored = int(await schema.read_meta(session, "generation") or 0)
        if stored < noted:
            await schema.run(session, logs.RETIRE_SEEDS)
        generation = max(stored, noted) + 1
        await schema.run(session, schema.write_meta("generation", generation))
    await database.note_generation(generation)
