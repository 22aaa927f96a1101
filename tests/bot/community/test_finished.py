import asyncio

import pytest

from bot.community import housekeeping
from bot.community.finished import FinishedGames
from bot.games.craps import CRAPS
from bot.games.craps import actions as craps
from bot.games.pig import PIG
from bot.games.pig.actions import Roll, Start, Stop
from bot.games.pig.state import Pig
from data import finished
from data.database import Statement
from tests.support.engine import Bench


class CountsPigWins:
    def __init__(self, broken_in_channel=None):
        self._broken_in_channel = broken_in_channel

    def wants(self, closing_state):
        return isinstance(closing_state, Pig) and closing_state.ending == "won"

    async def statements(self, game):
        if game.channel_id == self._broken_in_channel:
            raise ZeroDivisionError
        sql = "INSERT INTO wins VALUES (?, ?)"
        return [Statement(sql, (game.channel_id, game.season))]


@pytest.fixture
async def bench(db, dice):
    """Pig was won in channels 1 and 2 and stopped in 3, and a Craps hand has ended in 4."""
    await db.commit([Statement("CREATE TABLE wins (channel_id BIGINT, season BIGINT)")])
    bench = Bench(db)
    dice.script(2, 2, 2, 2, 3, 4)
    for channel, last in ((1, Roll()), (2, Roll()), (3, Stop())):
        await bench.play(PIG, 1, Start(2), channel)
        await bench.play(PIG, 1, last, channel)
    await bench.play(CRAPS, 1, craps.ComeOut(), 4)
    await bench.play(CRAPS, 1, craps.Roll(), 4)
    return bench


async def marked(bench):
    return [
        game.channel_id for game in await finished.waiting(bench.db, bench.engine.clock.shards, 0)
    ]


async def test_every_ended_game_and_hand_is_marked_and_no_running_one(bench):
    await bench.play(PIG, 1, Start(), 5)
    assert await marked(bench) == [1, 2, 3, 4]


async def test_what_follows_is_stored_once_however_many_processes_try(bench, monkeypatch):
    monkeypatch.setattr(finished, "PAGE", 3)
    engines = (bench.engine, Bench(bench.db).engine)
    await asyncio.gather(*(FinishedGames(each, [CountsPigWins()]).catch_up() for each in engines))
    assert await bench.db.fetch("SELECT * FROM wins ORDER BY 1") == [(1, 1), (2, 1)]
    assert await marked(bench) == []


async def test_a_game_that_one_consumer_fails_on_stays_marked_for_all_and_holds_up_no_other(bench):
    await FinishedGames(bench.engine, [CountsPigWins(), CountsPigWins(1)]).catch_up()
    assert await bench.db.fetch("SELECT channel_id FROM wins") == [(2,), (2,)]
    assert await marked(bench) == [1]


async def test_marks_go_with_their_logs(bench):
    bench.now += 2 * 24 * 3600
    await housekeeping.prune(bench.engine, keep_days=1)
    assert await bench.count("finished") == 0
