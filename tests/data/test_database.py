"""What both back ends promise."""

import asyncio
import time
from contextlib import suppress

import pytest

from data import schema
from data.database import Conflict, Statement, StorageError
from data.store import connect, open_store


def note(key, value="x"):
    return Statement("INSERT INTO meta VALUES (?, ?)", (key, value))


async def test_transactions_that_wait_together_share_a_commit(db):
    commits = []
    db.on_commit = commits.append
    await asyncio.gather(*(db.commit([note(f"key {number}")]) for number in range(50)))
    assert len(commits) == 1
    assert await db.fetch("SELECT count(*) FROM meta WHERE value = 'x'") == [(50,)]


@pytest.mark.parametrize(
    ("spoiler", "error"),
    [
        (note("format"), Conflict),
        (Statement("DELETE FROM meta WHERE key = 'absent'", guard=True), Conflict),
        (Statement("INSERT INTO seeds VALUES (?, '')", (2**70,)), Exception),
    ],
)
async def test_a_failed_transaction_stores_nothing_and_spares_its_batch(db, spoiler, error):
    batch = ([note("before")], [note("half"), spoiler], [note("after")])
    results = await asyncio.gather(*map(db.commit, batch), return_exceptions=True)
    assert results[::2] == [None, None] and isinstance(results[1], error)
    stored = await db.fetch("SELECT key FROM meta WHERE value = 'x' ORDER BY key")
    assert stored == [("after",), ("before",)]


async def test_text_stays_text(db):
    text = "'); DROP TABLE meta; -- ? $1 \\ 🎲"
    await db.commit([note(text, text)])
    assert await schema.read_meta(db, text) == text


async def test_a_newer_database_is_refused_untouched(location):
    async with open_store(location) as db:
        await db.commit([schema.write_meta("format", 99)])
        before = await db.fetch("SELECT * FROM meta ORDER BY key")
    with pytest.raises(StorageError, match="newer Dicehall"):
        await open_store(location).__aenter__()
    async with connect(location) as db:
        assert await db.fetch("SELECT * FROM meta ORDER BY key") == before


async def test_another_programs_database_is_refused(location):
    async with connect(location) as db, db.session(write=True) as session:
        await session.fetch("CREATE TABLE recipes (name TEXT)")
    with pytest.raises(StorageError, match="another program's data"):
        await open_store(location).__aenter__()


async def test_a_migration_is_whole_or_absent(location, monkeypatch):
    async def open_with(script):
        monkeypatch.setattr(schema, "MIGRATIONS", [*released, script])
        async with open_store(location) as db:
            return await schema.read_meta(db, "format")

    released = schema.MIGRATIONS
    with pytest.raises(StorageError):
        await open_with("CREATE TABLE extra (id BIGINT); NOT SQL")
    assert await open_with("CREATE TABLE extra (id BIGINT)") == str(len(released) + 1)


async def test_sqlite_syncs_every_commit_to_a_journal(sqlite_path):
    async with open_store(sqlite_path) as db, db.session(write=True) as session:
        assert await session.fetch("PRAGMA journal_mode") == [("wal",)]
        assert await session.fetch("PRAGMA fullfsync") == [(1,)]
        assert await session.fetch("PRAGMA synchronous") == [(2,)]


async def test_a_failed_open_leaves_no_thread_to_outlive_the_loop(tmp_path, monkeypatch):
    loop, told = asyncio.get_running_loop(), []
    tell = loop.call_soon_threadsafe

    def tell_slowly(*arguments):
        time.sleep(0.05)
        told.append(arguments)
        return tell(*arguments)

    monkeypatch.setattr(loop, "call_soon_threadsafe", tell_slowly)
    with pytest.raises(StorageError, match="Cannot write"):
        async with connect(str(tmp_path)):
            pass
    assert len(told) == 2  # Of the failure, and then of the thread's end.


async def test_losers_that_retry_at_once_cannot_keep_their_batch_from_committing(db):
    async def attempts_to_get_or_create(key):
        for attempt in range(1, 20):
            if await schema.read_meta(db, key):
                return attempt
            with suppress(Conflict):
                await db.commit([note(key)])
                return attempt
        return 20

    keys = [f"key {number}" for number in range(8)] * 2
    assert max(await asyncio.gather(*map(attempts_to_get_or_create, keys))) <= 2


async def test_a_long_read_sees_one_moment_and_holds_up_no_commit(db):
    await db.commit([note(f"key {number}") for number in range(2500)])
    async with db.session(write=False) as session:
        seen = 0
        async for rows in session.stream("SELECT key FROM meta WHERE value = ?", "x"):
            seen += len(rows)
            await db.commit([note(f"later {seen}")])
    assert seen == 2500


async def test_two_kinds_of_failure_in_one_batch_spare_the_rest(db):
    too_large = Statement("INSERT INTO seeds VALUES (?, '')", (2**70,))
    batch = ([note("before")], [note("format")], [too_large], [note("after")])
    results = await asyncio.gather(*map(db.commit, batch), return_exceptions=True)
    assert results[::3] == [None, None] and isinstance(results[1], Conflict) and results[2]
