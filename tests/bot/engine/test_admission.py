"""Nobody who is restricted holds a seat, however the two commits meet."""

import asyncio
from random import Random
from unittest.mock import patch

import pytest

from bot.community import admin, exclusions
from bot.engine.admission import Admission
from bot.engine.settings import NotAllowed
from bot.games.craps import CRAPS
from bot.games.craps.actions import PlaceBet
from bot.games.pig import PIG
from bot.games.pig.actions import Join, Rematch, Start
from data.changes import Change
from data.games import Person
from data.store import open_store
from tests.support.engine import REALM, Bench

FIELD = PlaceBet("field", 1)


@pytest.fixture(params=[False, True], ids=["the first restriction", "a later one"])
async def bench(db, request):
    bench = Bench(db)
    if request.param:
        await exclusions.take_break(bench.engine, 99, "day", [])
    return bench


async def bar(bench, user):
    change = Change(REALM, bench.now, "bar", admin_id=9, interaction_id=10**9)
    await admin.set_barred(
        bench.engine, change, Person(9, "P9"), Person(user, "P"), [], barred=True
    )


def overtaking(owner, name, overtake, call=1):
    """Once, just after that method's call of this number."""
    plain, calls = getattr(owner, name), []

    async def overtaken(*arguments):
        result = await plain(*arguments)
        calls.append(result)
        if len(calls) == call:
            await overtake()
        return result

    return patch.object(owner, name, overtaken)


async def test_a_bet_that_was_let_in_just_before_a_break_is_refused_at_its_commit(bench):
    with overtaking(
        Admission, "require", lambda: exclusions.take_break(bench.engine, 1, "day", [])
    ):
        assert isinstance((await bench.play(CRAPS, 1, FIELD)).refusal, NotAllowed)
    assert await bench.count("wallets") == 0


@pytest.mark.parametrize("channel", [1, 2], ids=["at the same table", "at another"])
async def test_a_seat_that_is_taken_while_a_break_begins_is_given_up_too(bench, channel):
    for user in (2, 1):
        await bench.play(CRAPS, user, FIELD)
    with overtaking(exclusions, "unseat_for", lambda: bench.play(CRAPS, 1, FIELD, channel)):
        await exclusions.take_break(bench.engine, 1, "day", [])
    assert await bench.db.fetch("SELECT user_id FROM wallets WHERE in_play > 0") == [(2,)]


async def test_a_rematch_does_not_seat_someone_who_has_just_been_barred(bench):
    await bench.play(PIG, 1, Start())
    await bench.play(PIG, 2, Join())
    await bench.play(PIG, None, PIG.close("moderator"))
    with overtaking(Admission, "kept_out", lambda: bar(bench, 2)):
        rematch = await bench.play(PIG, 1, Rematch())
    assert rematch.after.is_running and len(rematch.after.state.players) == 1


async def test_two_breaks_at_one_instant_are_both_kept(bench):
    for length in ("day", "year"):
        await exclusions.take_break(bench.engine, 1, length, [])
    assert (await bench.engine.limits_on(1, 0)).break_ends_at >= bench.now + 365 * 24 * 3600
    assert len(await bench.db.fetch("SELECT 1 FROM breaks WHERE user_id = 1")) == 2


async def test_two_processes_cannot_each_miss_the_others_commit(postgres_url):
    async with open_store(postgres_url) as one, open_store(postgres_url) as other:
        table, elsewhere, random = Bench(one), Bench(other), Random(0)

        async def take_a_break(user):
            await asyncio.sleep(random.random() * 0.008)
            await exclusions.take_break(elsewhere.engine, user, "year", [])

        for user in range(1, 60):
            await asyncio.gather(table.play(CRAPS, user, FIELD, user), take_a_break(user))
        assert await one.fetch("SELECT user_id FROM wallets WHERE in_play > 0") == []
