import asyncio

import pytest

from bot.games.party import PARTY
from bot.games.party import actions as party
from bot.games.pig import PIG
from bot.games.pig import actions as pig
from bot.records import replay
from data.store import open_store
from tests.support.engine import Bench


async def test_of_two_processes_that_open_a_game_each_only_one_does(postgres_url):
    async with open_store(postgres_url) as one, open_store(postgres_url) as other:
        first, second = Bench(one), Bench(other)
        for channel in range(1, 16):
            outcomes = await asyncio.gather(
                first.play(PIG, 1, pig.Start(), channel),
                second.play(PARTY, 2, party.Open(), channel),
            )
            assert sorted(not outcome.refusal for outcome in outcomes) == [False, True]


@pytest.mark.parametrize(
    ("game", "opening"), [(PIG, pig.Start()), (PARTY, party.Open())], ids=["pig", "party"]
)
async def test_a_deserted_party_has_no_winner_whichever_game_replaces_it(db, dice, game, opening):
    bench = Bench(db)
    dice.script(6, 6)
    moves = (
        party.Open(100),
        party.Join(),
        party.Start(),
        party.Choose("roll"),
        party.Choose("hold"),
    )
    for number, action in enumerate(moves):
        await bench.play(PARTY, 1 + number % 2, action)
    await bench.play(PARTY, 3, party.Join())
    bench.now += 9
    assert (await bench.play(game, 4, opening)).refusal
    bench.now += 200
    assert not (await bench.play(game, 4, opening)).refusal
    [record] = await bench.records()
    replay.verify(record)
    assert record.closing["ending"] == "deserted" and not await bench.count("standings")
