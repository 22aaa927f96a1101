"""What format 1 stored differently. The values are spelled as release 1.0.0 wrote them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.cli import database
from bot.coach.solutions import SolutionCache
from bot.community import admin_log, export
from bot.community.assessments import Assessments
from bot.games.craps import CRAPS
from bot.games.craps.narration import narrate
from bot.text.messages import english
from bot.workers.worker import Worker
from data.store import is_url, open_store
from tests.process.conftest import ANN, HERE, JEFF, THERE
from tests.support.engine import REALM, Bench

TOO_LATE = "`pass` goes down before a come-out. Wait for this round to end."
NINE = ", ".join("?" * 9)
STANDINGS = [  # Of another server, which is in season 2.
    (1, 1, "pig", 9, 9, 0, 0),
    (2, 1, "pig", 3, 2, 1, 0),
    (3, 1, "pig", 5, 2, 1, 0),
    (1, 1, "craps", 9, 5, 0, 100),
    (2, 1, "craps", 1, 1, 0, 500),
    (1, 2, "pig", 1, 1, 1, 0),
]


@pytest.fixture
async def upgraded(tmp_path, location):
    """The frozen one, with a rating still due, a skipped bet untold, a reset and a past season."""
    old = shutil.copy(Path(__file__).with_name("1.db"), tmp_path / "old.db")
    untold = json.dumps([{"type": "skipped", "name": "pass", "reason": TOO_LATE}])
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("DELETE FROM skills")
        db.execute("UPDATE logs SET rate_in_season = 1 WHERE channel_id = ?", (THERE.channel_id,))
        db.execute("UPDATE games SET untold = ? WHERE game = 'craps'", (untold,))
        reset = (REALM, 1, "reset", ANN, JEFF, 0, "cleared the standings", 1)
        db.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", reset)
        db.execute("INSERT INTO changes VALUES (7, 1, 'season', NULL, 1, 0, 'set season to 2', 2)")
        for user, season, game, *totals in STANDINGS:
            db.execute(
                f"INSERT INTO results VALUES (0, {NINE})", (user, 7, season, 9, game, *totals)
            )
            for channel in (0, 9):
                db.execute(
                    f"INSERT INTO standings VALUES ({NINE})",
                    (user, 7, season, channel, game, *totals),
                )
            if totals[-1]:
                db.execute(
                    "INSERT INTO wallets (user_id, realm, free) VALUES (?, 7, ?)",
                    (user, totals[-1]),
                )
    if is_url(location):
        await database.copy(str(old), location)
    else:
        shutil.copy(old, location)
    async with open_store(location) as db:
        yield Bench(db)
    await database.check(location)


async def test_a_rating_that_was_still_due_comes_out_the_same(upgraded):
    with closing(Worker()) as worker:
        ratings = Assessments(upgraded.engine, SolutionCache(worker), worker)
        upgraded.engine.outbox.handlers["rate"] = ratings.assess
        await upgraded.engine.outbox.work_off("rate")
    sql = "SELECT games, rating, best, decisions FROM skills WHERE user_id = ?"
    assert await upgraded.db.fetch(sql, JEFF) == [(1, pytest.approx(1138, abs=0.5), 31, 33)]


async def test_a_skipped_bet_is_told_in_its_stored_english(upgraded):
    [(_, row, board)] = await upgraded.places.unsettled()
    events = msgspec.json.decode(board.missed, type=list[CRAPS.event_type])
    assert row.address[:2] == (HERE.channel_id, "craps")
    assert [*map(english, narrate(events, str, {}))] == [f"Skipped pass. {TOO_LATE}"]


async def test_admins_changes_are_shown_and_exported_in_their_stored_english(upgraded):
    settings, reset = "set starting credits to 500, maximum bet to 50", "cleared the standings"
    changes = await admin_log.latest(upgraded.engine, REALM, 5)
    assert [english(admin_log.describe(change, "Jeff", "Ann")) for change in changes] == [
        f"Jeff {settings}",
        f"Jeff {reset} for Ann",
    ]
    [file] = [each async for each in export.files(upgraded.engine, JEFF)]
    details = {change["detail"] for change in json.loads(file.content)["changes_made_as_admin"]}
    assert details == {settings, reset}


async def test_the_seasons_that_had_ended_get_their_champions(upgraded):
    sql = "SELECT realm, season, game, user_id FROM champions ORDER BY game, user_id"
    crowned = [tuple(row) for row in await upgraded.db.fetch(sql)]
    assert crowned == [(7, 1, "craps", 2), (7, 1, "pig", 2), (7, 1, "pig", 3)]
