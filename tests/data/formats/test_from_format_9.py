"""What an upgrade mends in a database of release 1.1.0."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.cli import database
from data.store import open_store
from tests.process.conftest import HERE, JEFF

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
