import asyncio
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import database
from data import schema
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
async def test_a_deleted_file_stops_the_moves_and_loses_none(running, tmp_path, gone, caplog):
    for file in tmp_path.glob(gone):
        file.unlink()
    told = await refusal(running)
    [rescued] = tmp_path.glob("*.rescued-*")
    assert "was deleted or replaced" in told and str(rescued) in told
    assert await stored_in(rescued) == "confirmed" and rescued.stat().st_mode & 0o077 == 0
    async with open_store(running.name):
        assert f"{rescued} was saved" in caplog.text


@pytest.mark.parametrize(("by", "cause"), [("mv", "deleted or replaced"), ("cp", "overwritten")])
async def test_a_backup_put_back_too_soon_is_not_spoiled(running, tmp_path, by, cause):
    path, content = Path(running.name), (tmp_path / "backup.db").read_bytes()
    subprocess.run([by, tmp_path / "backup.db", path], check=True)
    assert f"was {cause}" in await refusal(running)
    assert path.read_bytes() == content and await stored_in(path) == "backed up"


async def test_a_plain_copy_from_this_very_run_is_noticed_too(running, tmp_path):
    await running.scrub()
    subprocess.run(["cp", running.name, tmp_path / "copy.db"], check=True)
    await asyncio.sleep(1)  # For the next stamp.
    await running.commit([schema.write_meta("move", "later")])
    await running.scrub()
    await schema.read_meta(running, "move")
    subprocess.run(["cp", tmp_path / "copy.db", running.name], check=True)
    assert "was overwritten" in await refusal(running)


async def test_another_programs_visit_is_no_loss(running):
    Path(running.name).touch()
    with closing(sqlite3.connect(running.name, isolation_level=None)) as other:
        for sql in ("UPDATE seeds SET retired = 1", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
            other.execute(sql)
    await running.commit([schema.write_meta("move", "later")])
    assert await stored_in(running.name) == "later"
