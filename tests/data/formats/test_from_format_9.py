"""What an upgrade mends in a database of release 1.1.0."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.cli import database
from bot.community import backfill, history
from data.store import is_url, open_store
from tests.process.conftest import ANN, HERE, JEFF
from tests.support.engine import Bench

LATECOMER, GONE = 77, None


async def test_each_title_goes_to_whoever_tops_its_leaderboard(sqlite_path):
    shutil.copy(Path(__file__).with_name("9.db"), sqlite_path)
    realm, nine = HERE.guild_id, ", ".join("?" * 9)
    with closing(sqlite3.connect(sqlite_path)) as db, db:
        assert db.execute("SELECT user_id FROM champions WHERE game = 'pig'").fetchall() == [
            (JEFF,)
        ]
        for game in ("pig", "party"):
            db.execute(
                f"INSERT INTO results VALUES (0, {nine})",
                (LATECOMER, realm, 1, 5, game, 2, 2, 0, 0),
            )
            for channel in (0, 5):
                row = (LATECOMER, realm, 1, channel, game, 2, 2, 0, 0)
                db.execute(f"INSERT INTO standings VALUES ({nine})", row)
        db.execute("INSERT INTO champions VALUES (?, 1, 'party', NULL, 3, 3, 3, 0)", (realm,))
    async with open_store(sqlite_path) as db:
        crowned = await db.fetch("SELECT game, user_id FROM champions ORDER BY game")
        clocks = await db.fetch(
            "SELECT turn_seconds FROM games WHERE game = 'pig' AND on_the_clock = 1"
        )
    assert crowned == [("daily", JEFF), ("party", GONE), ("pig", LATECOMER)]
    assert {*clocks} == {(90,)}
    await database.check(sqlite_path)


async def test_whoever_has_placed_a_bet_keeps_the_full_panel(sqlite_path):
    shutil.copy(Path(__file__).with_name("9.db"), sqlite_path)
    with closing(sqlite3.connect(sqlite_path)) as db, db:  # Two whose moves are no longer kept.
        sql = "INSERT INTO standings VALUES (?, 1, 1, 0, 'craps', 3, 2, 0, ?)"
        db.executemany(sql, [(98, 100), (99, 116)])
    async with open_store(sqlite_path) as db:
        assert await db.fetch("SELECT user_id FROM full_panels") == [(11,), (12,), (99,)]


async def put_in_place(tmp_path, location):
    frozen = shutil.copy(Path(__file__).with_name("9.db"), tmp_path / "old.db")
    with closing(sqlite3.connect(frozen)) as db, db:
        [(first, channel_id)] = db.execute(
            "SELECT id, channel_id FROM logs WHERE closing LIKE '%\"best_of\":3%'"
        )
        db.execute(  # One that cannot be read.
            "INSERT INTO logs (id, realm, channel_id, game, seed_hash, opening, closing, ended_at)"
            " VALUES (1, 1, 1, 'pig', '', '{', '{', 1)"
        )
    if is_url(location):
        await database.copy(str(frozen), location)
    else:
        shutil.copy(frozen, location)
    return first, channel_id


async def test_its_logs_get_their_past_games_once_and_a_match_finds_its_own(tmp_path, location):
    first_game, arena = await put_in_place(tmp_path, location)
    async with open_store(location) as db:
        await asyncio.gather(*(backfill.fill_in_past_games(db) for _ in range(2)))
        bench = Bench(db)
        [match] = await bench.places.views(arena)
        page = await history.page(bench.engine, HERE.guild_id, JEFF, 0)
        against_ann = await history.page(bench.engine, HERE.guild_id, JEFF, ANN)
    assert [past.log_id for past in match.past] == [first_game] != [match.row.id]
    assert [len(entry.past.result.finishers) for entry in page.entries] == [2, 2, 1]
    assert len(against_ann.entries) == 2 and against_ann.head_to_head == (2, 0, 1)
