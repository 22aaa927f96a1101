import asyncio
from itertools import product

import pytest

from bot.coach import solutions
from bot.coach.solution import Solution
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from tests.support.odds import close, odds_for


class Worker:
    def __init__(self):
        self.solved = []

    async def run(self, job, model):
        self.solved.append(model[:2])
        await asyncio.sleep(0)
        return job(model)


async def test_the_queue_is_bounded_and_what_it_turns_away_can_ask_again():
    worker, games = Worker(), [Pig(10, sides) for sides in range(2, 52)]
    cache = solutions.SolutionCache(worker)
    answers = await asyncio.gather(*map(cache.odds, games, range(50)), return_exceptions=True)
    assert len(worker.solved) == solutions.QUEUE_LENGTH and isinstance(answers[-1], Refused)
    assert (await cache.odds(games[-1], 1)).model.sides == 51


@pytest.fixture
def room_for_two(monkeypatch):
    monkeypatch.setattr(Solution, "bytes", 1)
    monkeypatch.setattr(solutions, "CACHE_BYTES", 2)


def test_a_solution_counts_both_of_its_tables():
    solution = odds_for(100).solution
    assert solution.bytes == 8 * 101 * (101 + len(solution.finishes[0]))


async def test_two_dice_is_solved_for_each_target_and_big_is_not():
    cache = solutions.SolutionCache(worker := Worker())
    for target, variant in product((20, 10, 20), ("classic", "two-dice", "big")):
        odds = await cache.odds(Pig(target, variant=variant), 1)
        assert odds.turn(9, 7).choice(0) == close(odds_for(target, 6, variant).turn(9, 7).choice(0))
    assert [size for size, _ in worker.solved] == [20, 20, 20, 10]


async def test_the_cache_is_bounded_and_serves_smaller_targets(room_for_two):
    cache = solutions.SolutionCache(worker := Worker())
    for game in (Pig(20, 2), Pig(20, 3), Pig(10, 3), Pig(20, 4), Pig(20, 2)):
        await cache.odds(game, 1)
    assert worker.solved == [(20, 2), (20, 3), (20, 4), (20, 2)]


async def test_a_failed_solve_is_a_refusal_and_is_not_retried_at_once(monkeypatch):
    monkeypatch.setattr(solutions, "_solve", lambda model: 1 / 0)
    cache = solutions.SolutionCache(worker := Worker())
    for _ in range(3):
        with pytest.raises(Refused, match="Try again"):
            await cache.odds(Pig(), 1)
    assert len(worker.solved) == 1


async def test_people_take_turns_and_a_usual_game_goes_first(monkeypatch):
    monkeypatch.setattr(solutions, "QUICK_SIZE", 10)
    cache = solutions.SolutionCache(worker := Worker())
    for sides in range(2, 60):
        cache.ask(Pig(12, sides), user_id=1)
    cache.ask(Pig(30, 7), user_id=2)
    cache.ask(Pig(10, 6), user_id=1)
    await cache.odds(Pig(30, 7), user_id=2)
    assert worker.solved == [(10, 6), (12, 2), (30, 7)]


async def test_odd_dice_do_not_push_out_the_usual_one(room_for_two):
    cache = solutions.SolutionCache(Worker())
    for sides in (6, 2, 3, 4):
        await cache.odds(Pig(20, sides), 1)
    assert cache.at_hand(Pig(20, 6)) and not cache.at_hand(Pig(20, 3))
