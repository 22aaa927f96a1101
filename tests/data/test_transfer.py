"""Backups, restores, checks, and the move to PostgreSQL."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from bot.cli import database
from bot.games.craps import CRAPS
from bot.games.craps.actions import ComeOut, PlaceBet
from bot.games.pig import PIG
from bot.games.pig.actions import Roll, Start
from bot.records import replay
from data import transfer
from data.database import Statement, StorageError
from data.store import connect, open_store
from tests.support.engine import Bench


async def play_a_little(location, dice):
    async with open_store(location) as db:
        bench = Bench(db)
        dice.script(3, 4, 2, 2, 5)
        for game, action in ((CRAPS, ComeOut()), (CRAPS, ComeOut()), (PIG, Start()), (PIG, Roll())):
            await bench.play(game, 1, action)


def restore(backup, location):
    """The steps in docs/hosting.md."""
    for suffix in ("-wal", "-shm"):
        Path(location + suffix).unlink(missing_ok=True)
    shutil.copy(backup, location)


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
        with pytest.raises(StorageError, match=f"Cannot write the backup .*{cause}"):
            await database.back_up(sqlite_path, tmp_path / name)


@pytest.mark.parametrize("by", ["db backup", "copying the file"])
async def test_after_a_restore_play_goes_on_and_no_old_seed_rolls(hall, tmp_path, by):
    backup = tmp_path / "backup.db"
    old_hash = (await hall.pig(hall.jeff)).dice_hash
    await hall.roll(hall.jeff, 5)
    await hall.stop()
    if by == "db backup":
        await database.back_up(hall.location, backup)
    else:
        shutil.copy(hall.location, backup)
    await hall.start()
    await hall.jeff.type("pig stop")  # Reveals the seed.
    await hall.stop()
    restore(backup, hall.location)
    await hall.start()
    board = await hall.jeff.type("roll")
    assert "restored from a backup" in board and "turn total 5" in board
    assert board.dice_hash != old_hash and board.then[0].refuses("Go again")
    assert "turn total 9" in await hall.roll(hall.jeff, 4)
    assert json.loads((await hall.jeff.type("fair")).file)["seed_hash"][:12] == old_hash
    await hall.jeff.type("pig stop")
    for ended in await Bench(hall.db).records():
        replay.verify(ended)


@pytest.mark.parametrize("closed_by", ["idling", "switching off", "leaving"])
async def test_no_restored_bet_is_rolled_out_under_an_unseen_hash_in_silence(
    hall, tmp_path, closed_by
):
    await hall.come_out(hall.jeff, 4)
    await hall.stop()
    await database.back_up(hall.location, tmp_path / "backup.db")
    restore(tmp_path / "backup.db", hall.location)
    await hall.start()
    assert "new hash first" in await hall.jeff.type("fair")
    if closed_by == "leaving":
        shown_first = await hall.jeff.type("craps leave")
        assert "rolled out" not in shown_first and shown_first.then[0].refuses("Go again")
        result = await hall.jeff.type("craps leave")
        assert result.dice_hash == shown_first.dice_hash and "could not be shown" not in result
        return
    await (
        hall.wait(1805) if closed_by == "idling" else hall.admin.type("admin settings", craps=False)
    )
    result = hall.posts()[-1]
    assert "rolled out" in result and "its hash could not be shown before" in result
    assert "Play goes on" not in result
    await hall.admin.type("admin settings", craps=True)
    assert "could not be shown before" in (await hall.jeff.type("craps table")).then[0]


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
    copying = asyncio.create_task(transfer.move(sqlite_path, postgres_url, interrupt))
    with pytest.raises(asyncio.CancelledError):
        await copying
    async with connect(postgres_url) as db, db.session(write=False) as session:
        assert await session.columns() == {}


async def test_a_copy_is_refused_while_the_bot_runs(sqlite_path, postgres_url):
    async with open_store(sqlite_path):
        with pytest.raises(StorageError, match="already running"):
            await database.copy(sqlite_path, postgres_url)
