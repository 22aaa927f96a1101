import random

import pytest

from bot.coach import computer
from bot.coach.review import review
from bot.games.pig import PIG, actions
from bot.pictures import jobs
from bot.text.messages import ENGLISH
from data.store import open_store
from tests.bot.coach.test_solver import close, odds_for
from tests.support.engine import Bench


@pytest.fixture
async def bench(sqlite_path, dice):
    async with open_store(sqlite_path) as db:
        bench = Bench(db)
        bench.engine.computers["pig"] = lambda game: computer.plan(game, lambda _: odds_for(100, 6))
        yield bench


async def played(bench, people, holds, opponent=None, upsets=None):
    outcome = await bench.play(PIG, 1, actions.Start(opponent=opponent))
    for user in range(2, people + 1):
        outcome = await bench.play(PIG, user, actions.Join())
    while not (game := outcome.after.state).ending:
        action = actions.Hold() if game.turn_total and holds(game) else actions.Roll()
        if upsets and upsets.random() < 0.01:
            action = None
            bench.now += 100
        outcome = await bench.play(PIG, outcome.after.roster[game.current.seat].id, action)
    return (await bench.records())[-1]


@pytest.mark.parametrize("seed", range(6))
async def test_start_luck_and_skill_add_up_to_the_result(bench, seed):
    rng = random.Random(seed)
    people, opponent = (2, None) if seed % 2 else (1, "steady")
    record = await played(bench, people, lambda _: rng.random() < 0.25, opponent, rng)
    result = review(record, odds_for(100, 6))
    first, second = result.reports
    assert not result.estimate and first.start == close(0.530592725274)
    assert first.skill == close(-second.skill) and first.best < first.decisions
    for report in result.reports:
        won = int(report.seat == result.final.winner)
        assert report.start + report.luck + report.skill == pytest.approx(won, abs=1e-12)


async def test_perfect_play_on_both_sides_is_all_luck(bench):
    def holds(game):
        return odds_for(100, 6).turn(game).choice(game.turn_total).best == "hold"

    for report in review(await played(bench, 1, holds, "perfect"), odds_for(100, 6)).reports:
        assert report.skill == close(0) and report.best == report.decisions > 0


async def test_a_mistake_costs_what_the_better_move_was_worth(bench, dice):
    dice.script(6, 6, 6, 2)
    await bench.play(PIG, 1, actions.Start())
    await bench.play(PIG, 2, actions.Join())
    for action in [actions.Roll()] * 4 + [actions.Hold()]:
        await bench.play(PIG, 1, action)
    await bench.play(PIG, None, actions.Close("moderator"))
    report = review((await bench.records())[-1], odds_for(100, 6)).reports[0]
    cost = 0.619877669951 - 0.619256850863
    assert report.mistakes == [(close(cost), "hold", 20, 0, 0)]
    assert (report.skill, report.best, report.decisions) == (close(-cost), 3, 4)


@pytest.mark.parametrize("people", [1, 3, 10])
async def test_other_numbers_of_players_get_a_chart_too(bench, people):
    record = await played(bench, people, lambda game: game.turn_total >= 20)
    log = (await bench.ended_logs())[-1]
    result, chart = jobs.review_with_chart(log, odds_for(100, 6), record.players, ENGLISH)
    assert (result.solo, result.estimate) == (people == 1, people > 1)
    assert len(result.reports) == people and chart.startswith(b"\x89PNG")
    if people == 1:
        assert result.reports[0].start == close(-12.545232351955)
        assert result.reports[0].result == -result.final.players[0].turns
