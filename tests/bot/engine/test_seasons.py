"""A season's champions are those who top its leaderboard, whatever ends along with it."""

import asyncio
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from bot.cli import database
from bot.community import admin, seasons
from bot.games.pig import PIG
from bot.games.pig.actions import Roll, Start
from data.changes import Change
from data.database import Statement, StorageError
from data.games import Person
from tests.support.engine import REALM, Bench

MONDAY = datetime(2027, 1, 18, tzinfo=UTC).timestamp()
ANN, BO, ADA = 1, 2, Person(9, "Ada")


@pytest.fixture
async def bench(db, dice, monkeypatch):
    """Ann leads with one win. Bo is a roll from winning in channels 2 to 9."""
    monkeypatch.setattr("bot.engine.dice.face", lambda *_: 6)
    bench = Bench(db, MONDAY - 1)
    change = Change(REALM, bench.now, "settings", admin_id=ADA.id)
    await admin.change_settings(
        bench.engine, change, ADA, lambda old: replace(old, season_length="week")
    )
    for channel in range(1, 10):
        await bench.play(PIG, ANN if channel == 1 else BO, Start(target=1), channel)
    await bench.play(PIG, ANN, Roll())
    return bench


async def wins_of_bo(db):
    sql = "SELECT season, won FROM standings WHERE user_id = ? AND channel_id = 0"
    return dict(await db.fetch(sql, BO))


async def test_a_move_after_the_end_is_in_the_next_season_before_any_timer_has_looked(bench, db):
    bench.now = MONDAY + 1
    await asyncio.gather(*(bench.play(PIG, BO, Roll(), channel) for channel in range(2, 10)))
    await seasons.end_those_due(bench.engine)
    assert await wins_of_bo(db) == {2: 8} and (await bench.engine.settings.of(REALM)).season == 2
    assert await db.fetch("SELECT season, user_id FROM champions") == [(1, ANN)]


@pytest.mark.parametrize("in_another_process", [False, True])
async def test_games_that_end_as_an_admins_end_is_stored_cannot_upset_its_titles(
    bench, db, location, in_another_process
):
    async def win_after(turns, channel):
        for _ in range(turns):
            await db.fetch("SELECT 1")
        assert not (await bench.play(PIG, BO, Roll(), channel)).refusal

    ender = Bench(db, bench.now) if in_another_process else bench
    change = Change(REALM, bench.now, "season", admin_id=ADA.id)
    await asyncio.gather(
        admin.end_season(ender.engine, change, ADA, 1),
        *(win_after(channel, channel) for channel in range(2, 10)),
    )
    wins = await wins_of_bo(db)
    assert sum(wins.values()) == 8 and wins[2]
    crowned = {user_id for (user_id,) in await db.fetch("SELECT user_id FROM champions")}
    assert crowned == {0: {ANN}, 1: {ANN, BO}}.get(wins.get(1, 0), {BO})
    await database.check(location)


async def test_the_check_finds_a_title_that_the_leaderboard_denies(bench, db, location, capsys):
    bench.now = MONDAY
    await seasons.end_those_due(bench.engine)
    await database.check(location)
    await db.commit([Statement("UPDATE champions SET user_id = ?", (BO,))])
    await db.commit([Statement("UPDATE realms SET seasons_ended = 2", ())])
    with pytest.raises(StorageError, match="Problems found: 2"):
        await database.check(location)
    assert "champions of season 1 at pig are not" in capsys.readouterr().out
