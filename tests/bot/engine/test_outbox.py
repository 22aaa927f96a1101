import asyncio

import pytest

from bot.community import housekeeping
from bot.engine.outbox import TryLater
from bot.engine.retries import MOST_FAILURES
from bot.games.pig import PIG
from bot.games.pig.actions import Hold, Join, Roll, Start, Stop
from data import outbox
from data.database import Statement
from data.outbox import Entry
from tests.support.engine import Bench


@pytest.fixture
async def bench(db):
    await db.commit([Statement("CREATE TABLE done (subject BIGINT)")])
    await db.commit([outbox.add(Entry("rate", subject)) for subject in range(1, 5)])
    return Bench(db)


async def note_it(entry):
    if entry.detail:
        raise ZeroDivisionError
    return [Statement("INSERT INTO done VALUES (?)", (entry.subject,))]


async def done(bench):
    return [subject for (subject,) in await bench.db.fetch("SELECT * FROM done ORDER BY 1")]


async def test_a_change_is_stored_once_however_many_processes_try(bench, monkeypatch):
    monkeypatch.setattr(outbox, "PAGE", 3)
    boxes = [bench.engine.outbox, Bench(bench.db).engine.outbox]
    for box in boxes:
        box.handlers["rate"] = note_it
    await asyncio.gather(*(box.work_off("rate") for box in boxes))
    assert await done(bench) == [1, 2, 3, 4] and not await bench.count("outbox")


async def test_an_entry_that_fails_stays_and_holds_up_no_other(bench):
    await bench.db.commit([outbox.add(Entry("rate", 0, detail=1))])
    bench.engine.outbox.handlers["rate"] = note_it
    await bench.engine.outbox.work_off("rate")
    assert await done(bench) == [1, 2, 3, 4] and await bench.count("outbox") == 1


async def test_no_kind_waits_for_another(bench):
    box, deleted = bench.engine.outbox, asyncio.Event()

    async def rate(entry):
        await deleted.wait()

    async def delete(entry):
        deleted.set()

    box.handlers |= {"rate": rate, "delete": delete}
    await bench.db.commit([outbox.add(Entry("delete", 9))])
    await asyncio.gather(*map(box.work_off, sorted(await box.kinds_due(), reverse=True)))
    assert not await bench.count("outbox")


async def test_trouble_that_lasts_is_tried_ever_less_often_and_then_given_up(db):
    bench, tried_at = Bench(db), []

    async def away(entry):
        tried_at.append(bench.now)
        raise TryLater

    bench.engine.outbox.handlers["delete"] = away
    await db.commit([outbox.add(Entry("delete", 1))])
    while due := await db.fetch("SELECT due_at FROM outbox"):
        bench.now = max(bench.now, due[0][0]) + 0.001
        await bench.engine.outbox.work_off("delete")
    assert len(tried_at) == MOST_FAILURES and 55 < (tried_at[-1] - tried_at[0]) / 60 < 65


async def test_only_a_rated_game_leaves_an_entry_and_that_goes_with_its_log(db, dice):
    bench = Bench(db)
    for action in (Start(), Stop(), Start()):
        await bench.play(PIG, 1, action)
    await bench.play(PIG, 2, Join())
    dice.script(6, 1, *[6] * 16)
    for user, action in ((1, Roll()), (1, Hold()), (2, Roll()), *[(1, Roll())] * 16):
        await bench.play(PIG, user, action)
    assert await db.fetch("SELECT kind FROM outbox") == [("rate",)]
    bench.now += 2 * 24 * 3600
    await housekeeping.prune(bench.engine, keep_days=1)
    assert [await bench.count(table) for table in ("outbox", "games", "places")] == [0, 0, 0]
