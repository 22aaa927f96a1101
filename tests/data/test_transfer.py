"""Backups on request, checks, and the move to PostgreSQL."""

import asyncio
from pathlib import Path

import pytest

from bot.cli import database
from bot.games.craps import CRAPS
from bot.games.craps.actions import ComeOut, PlaceBet
from bot.games.pig import PIG
from bot.games.pig.actions import Roll, Start
from data import transfer
from data.backups import BackupFolder
from data.database import Statement, StorageError
from data.store import connect, open_store
from tests.support.engine import Bench


async def play_a_little(location, dice):
    async with open_store(location) as db:
        bench = Bench(db)
        dice.script(3, 4, 2, 2, 5)
        for game, action in ((CRAPS, ComeOut()), (CRAPS, ComeOut()), (PIG, Start()), (PIG, Roll())):
            await bench.play(game, 1, action)


async def test_a_backup_taken_during_play_is_consistent(db, location, tmp_path):
    bench, backup = Bench(db), tmp_path / "backup.db"

    async def keep_betting():
        for user in range(1, 10_000):
            await bench.play(CRAPS, user, PlaceBet("field", 1), channel=user)

    playing = asyncio.create_task(keep_betting())
    while await bench.count("games") < 5:
        await asyncio.sleep(0.01)
    await database.back_up(location, backup)
    playing.cancel()
    await database.check(str(backup))
    async with connect(str(backup)) as copy:
        assert 5 <= await Bench(copy).count("games") < await bench.count("games")
    with pytest.raises(StorageError, match="already exists"):
        await database.back_up(location, backup)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("x" * 300, "too long"), ("dicehall.db/x", "Not a directory"), ("no/x.db", "No such file")],
    ids=["too long", "under a file", "in no folder"],
)
async def test_an_impossible_name_for_a_backup_is_explained(sqlite_path, tmp_path, name, cause):
    async with open_store(sqlite_path):
        with pytest.raises(StorageError, match=f"Cannot write .*{cause}"):
            await database.back_up(sqlite_path, tmp_path / name)


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE wallets SET free = free + 1", "credits of user 1"),
        ("UPDATE wallets SET free = free + 100, in_play = 0", "0 in play, but 1 on the tables"),
        ("UPDATE standings SET won = 7 WHERE channel_id = 0", "standings of user 1"),
        ("UPDATE games SET state = '[]' WHERE game = 'pig'", "cannot be read"),
        ("DELETE FROM seeds", "lost its log or its seed"),
    ],
)
async def test_the_check_finds_what_does_not_add_up(location, dice, capsys, tampering, finding):
    await play_a_little(location, dice)
    await database.check(location)
    async with connect(location) as db:
        await db.commit([Statement(tampering)])
    with pytest.raises(StorageError, match="failed the check"):
        await database.check(location)
    assert finding in capsys.readouterr().out


async def test_a_copy_takes_live_games_and_leaves_the_source(
    sqlite_path, postgres_url, dice, capsys
):
    await play_a_little(sqlite_path, dice)
    before = Path(sqlite_path).read_bytes()
    await database.copy(sqlite_path, postgres_url)
    assert "Copying: 100%" in capsys.readouterr().err and Path(sqlite_path).read_bytes() == before
    await database.check(postgres_url)
    async with open_store(postgres_url) as db:
        dice.script(6)
        assert (await Bench(db).play(PIG, 1, Roll())).after.state.turn_total == 11
    with pytest.raises(StorageError, match="already holds data"):
        await database.copy(sqlite_path, postgres_url)


async def test_an_interrupted_copy_leaves_nothing(sqlite_path, postgres_url, dice):
    def interrupt(done, total):
        if done > total / 2:
            copying.cancel()

    await play_a_little(sqlite_path, dice)
    async with transfer.stopped(BackupFolder(sqlite_path)) as (source, _):
        copying = asyncio.create_task(transfer.move(source, postgres_url, interrupt))
        with pytest.raises(asyncio.CancelledError):
            await copying
    async with connect(postgres_url) as db, db.session(write=False) as session:
        assert await session.columns() == {}


async def test_a_copy_is_refused_while_the_bot_runs(sqlite_path, postgres_url):
    async with open_store(sqlite_path):
        with pytest.raises(StorageError, match="already running"):
            await database.copy(sqlite_path, postgres_url)
