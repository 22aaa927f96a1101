import asyncio
import itertools
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.cli import database
from data import schema
from data.backends import sqlite
from data.database import Unavailable
from data.store import connect, open_store

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows keeps an open file in place")


async def stored_in(path):
    await database.check(str(path))
    async with connect(str(path)) as db:
        return await schema.read_meta(db, "move")


@pytest.fixture
async def running(sqlite_path, tmp_path):
    async with open_store(sqlite_path) as db:
        await db.commit([schema.write_meta("move", "backed up")])
        await database.back_up(sqlite_path, tmp_path / "backup.db")
        await db.commit([schema.write_meta("move", "confirmed")])
        yield db


async def refusal(db):
    with pytest.raises(Unavailable) as refused:
        await db.commit([schema.write_meta("move", "too late")])
    with pytest.raises(Unavailable):
        await schema.read_meta(db, "move")
    await db.close()
    return str(refused.value)


@pytest.mark.parametrize("gone", ["dicehall.db", "dicehall.db-wal", "dicehall.db*"])
async def test_a_deleted_file_stops_the_moves_and_loses_none(running, tmp_path, gone):
    for file in tmp_path.glob(gone):
        file.unlink()
    told = await refusal(running)
    [rescued] = tmp_path.glob("backups/*-rescued.db")
    assert "was deleted or replaced" in told and str(rescued) in told
    assert await stored_in(rescued) == "confirmed" and rescued.stat().st_mode & 0o077 == 0
    assert not [file for file in tmp_path.iterdir() if file.name.endswith((".old", "draft"))]


@pytest.mark.parametrize(("by", "cause"), [("mv", "deleted or replaced"), ("cp", "overwritten")])
async def test_a_backup_put_back_too_soon_is_not_spoiled(running, tmp_path, by, cause):
    path, content = Path(running.name), (tmp_path / "backup.db").read_bytes()
    subprocess.run([by, tmp_path / "backup.db", path], check=True)
    assert f"was {cause}" in await refusal(running)
    assert path.read_bytes() == content and await stored_in(path) == "backed up"


async def test_a_plain_copy_from_this_very_run_is_noticed_too(running, tmp_path):
    await running.scrub()
    subprocess.run(["cp", running.name, tmp_path / "copy.db"], check=True)
    await running.commit([schema.write_meta("move", "later")])
    await running.scrub()
    await schema.read_meta(running, "move")
    subprocess.run(["cp", tmp_path / "copy.db", running.name], check=True)
    assert "was overwritten" in await refusal(running)


async def test_another_programs_visit_is_no_loss(running):
    Path(running.name).touch()
    with closing(sqlite3.connect(running.name, isolation_level=None)) as other:
        for sql in ("DELETE FROM seeds", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
            other.execute(sql)
    await running.commit([schema.write_meta("move", "later")])
    await running.checkpoint()
    assert await stored_in(running.name) == "later"


async def test_a_file_that_is_overwritten_just_before_a_stop_is_not_spoiled(running, tmp_path):
    subprocess.run(["cp", tmp_path / "backup.db", running.name], check=True)
    await running.close()
    assert await stored_in(running.name) == "backed up"


async def test_a_plain_copy_of_an_idle_bots_file_has_every_move(hall, tmp_path):
    await hall.pig(hall.jeff)
    await hall.bank(hall.jeff, 2, 3, 4)
    await hall.wait(2)
    subprocess.run(["cp", hall.location, tmp_path / "copy.db"], check=True)
    async with connect(str(tmp_path / "copy.db")) as copy:
        assert await copy.fetch("SELECT count(*) FROM moves") == [(5,)]


async def test_the_journal_of_a_bot_that_is_never_idle_stays_small(running):
    for _ in range(30):
        await running.commit([schema.write_meta("large", os.urandom(2**18).hex())])
    assert Path(f"{running.name}-wal").stat().st_size < sqlite.JOURNAL_BYTES + 2**21


async def test_only_the_connection_that_commits_makes_checkpoints(sqlite_path, monkeypatch):
    plain, connections, seen = sqlite3.connect, itertools.count(), []

    def traced(*arguments, **options):
        db, number = plain(*arguments, **options), next(connections)
        db.set_trace_callback(lambda sql: seen.append((sql, number)))
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)
    async with open_store(sqlite_path) as db:
        commits = (db.commit([schema.write_meta("move", number)]) for number in range(5))
        await asyncio.gather(db.scrub(), *commits, db.scrub(), db.checkpoint())
    [writer] = {number for sql, number in seen if "INSERT INTO meta" in sql}
    assert {number for sql, number in seen if "wal_checkpoint" in sql} == {writer}


@pytest.mark.parametrize("step", ["_commit", "_copy_journal"])
async def test_a_copy_that_lands_amid_a_checkpoint_is_noticed(running, tmp_path, monkeypatch, step):
    plain = getattr(sqlite, step)

    def then_overwritten(*arguments):
        result = plain(*arguments)
        subprocess.run(["cp", tmp_path / "backup.db", running.name], check=True)
        return result

    with monkeypatch.context() as patch:
        patch.setattr(sqlite, step, then_overwritten)
        await running.checkpoint()
    assert "was overwritten" in await refusal(running)
    assert await stored_in(running.name) == "backed up"


async def test_stamps_that_could_not_be_stored_raise_no_false_alarm(running, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sqlite, "_commit", Mock(side_effect=Unavailable("It is locked.")))
        for _ in range(3):
            with pytest.raises(Unavailable):
                await running.checkpoint()
    with closing(sqlite3.connect(running.name)) as other:
        other.execute("PRAGMA wal_checkpoint")
    assert await schema.read_meta(running, "move") == "confirmed"
