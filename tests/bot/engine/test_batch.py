import asyncio

import pytest

from bot.engine.request import Repeated
from bot.games.party import PARTY
from bot.games.party.actions import Choose, Join, Open, Start
from bot.records import replay
from data.database import Unavailable
from tests.support.engine import Bench

CROWD = range(1, 51)


@pytest.fixture
async def bench(db, dice):
    bench = Bench(db)
    dice.script(5, 4)
    await bench.play(PARTY, 1, Open(target=5))
    await asyncio.gather(*(bench.play(PARTY, user, Join()) for user in CROWD[1:]))
    await bench.play(PARTY, 1, Start())
    return bench


def all_at_once(bench, users, choice="roll"):
    moves = [bench.play(PARTY, user, Choose(choice, after=1)) for user in users]
    return asyncio.gather(*moves, return_exceptions=True)


async def chosen(bench):
    return sum(player.has_chosen for player in (await bench.stored(PARTY)).state.players)


async def test_fifty_choices_share_a_commit_and_each_gets_its_own_outcome(bench):
    commits, heard = [], []
    bench.db.on_commit = commits.append
    bench.engine.listeners.append(lambda *_: heard.append(len(commits)))
    outcomes = await all_at_once(bench, [*CROWD[:25], 99, 2, *CROWD[25:], 3])
    assert [number for number, outcome in enumerate(outcomes) if outcome.refusal] == [25, 26, 52]
    assert heard == [1] + [2] * 49  # The first went alone, and nobody heard before their commit.
    assert outcomes[-2].after == await bench.stored(PARTY) and outcomes[-2].after.state.rolls == (
        5,
        4,
    )


async def test_a_party_that_ends_within_a_batch_verifies(bench):
    await bench.play(PARTY, 1, Choose("hold"))
    await all_at_once(bench, CROWD[1:])
    await asyncio.gather(*(bench.play(PARTY, user, Choose("hold")) for user in CROWD[1:]))
    while (await bench.stored(PARTY)).is_running:
        await asyncio.gather(*(bench.play(PARTY, user, Choose("hold")) for user in CROWD))
    [log] = await bench.records()
    replay.verify(log)
    assert len(log.closing["winners"]) == 49


async def test_a_repeat_or_another_process_spoils_nobody_elses_choice(bench):
    request = bench.request(PARTY, 1)
    await bench.submit(PARTY, request, Choose("roll"))
    first, again, rest = await asyncio.gather(
        bench.play(PARTY, 2, Choose("roll")),
        bench.submit(PARTY, request, Choose("hold")),
        all_at_once(bench, CROWD[2:20]),
        return_exceptions=True,
    )
    assert isinstance(again, Repeated) and not any(each.refusal for each in (first, *rest))
    await Bench(bench.db).play(PARTY, 21, Choose("roll"))
    assert not any(each.refusal for each in await all_at_once(bench, CROWD[21:40]))
    assert await chosen(bench) == 40


async def test_if_the_commit_fails_all_are_told_and_none_counts(bench, monkeypatch):
    async def fail(*_):
        raise Unavailable("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(bench.db, "_write", fail)
        assert all(isinstance(each, Unavailable) for each in await all_at_once(bench, CROWD))
    await bench.play(PARTY, 1, Choose("roll"))
    assert await chosen(bench) == 1


async def test_a_choice_that_failed_before_it_was_played_does_not_count_later(bench, monkeypatch):
    async def fail(*_):
        raise Unavailable("The database is away.")

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(bench.engine.settings, "of", fail)
        await bench.play(PARTY, 2, Choose("hold"))
    await bench.play(PARTY, 1, Choose("roll"))
    assert await chosen(bench) == 1
