import json
import random
from itertools import product
from pathlib import Path

import pytest

from bot.coach.odds import Odds
from bot.coach.solution import Model
from tests.support.odds import close, odds_for

# Each sample: score, opponent's score, turn total, chance by rolling, by holding, the best move.
CASES = json.loads(Path(__file__).with_name("pig_reference.json").read_text())
each_case = pytest.mark.parametrize("case", CASES, ids=lambda c: f"{c['target']}-d{c['sides']}")


@each_case
def test_the_reference_figures(case):
    target = case["target"]
    odds = odds_for(target, case["sides"])
    assert odds.solution.win(target, target) == close(case["first_player_wins"])
    assert odds.solution.turns[target] == close(case["turns_alone"])
    for score, rival, total, roll, hold, best in case["samples"]:
        choice = odds.turn(target - score, target - rival).choice(total)
        assert (*choice, choice.best) == (close(roll), hold and close(hold), best)


@each_case
def test_how_often_one_threshold_is_not_enough(case):
    target, sides = case["target"], case["sides"]
    odds, wrong = odds_for(target, sides), 0
    needs = [target - score for score in range(target) if score != 1]  # Nobody can have 1.
    for need, rival in product(needs, repeat=2):
        turn = odds.turn(need, rival)
        if len(switches := turn.switches()) > 1:
            best = max(_holding_at(limit, turn, sides) for limit in (*switches[::2], need))
            wrong += best < turn.choice(0).roll - 1e-9
    assert wrong == case["pairs_without_a_threshold"]


def _holding_at(limit, turn, sides):
    need = len(turn.holds) - 1
    worth = [*reversed(turn.holds[1:]), *[1] * (sides + 1)]
    for total in reversed(range(min(limit, need))):
        worth[total] = (turn.holds[need] + sum(worth[total + 2 : total + sides + 1])) / sides
    return worth[0]


def by_value_iteration(target, sides):
    """Slow and plain: every state, again and again, until nothing changes."""
    states = [s for s in product(range(target), repeat=3) if s[0] + s[2] < target]
    win, turns = dict.fromkeys(states, 0.0), dict.fromkeys(states, 0.0)

    def choices(i, j, k):
        onward = sum(win.get((i, j, k + face), 1) for face in range(2, sides + 1))
        return (1 - win[j, i, 0] + onward) / sides, 1 - win[j, i + k, 0]

    def alone(i, k):
        onward = sum(turns.get((i, 0, k + face), 0) for face in range(2, sides + 1))
        roll = (1 + turns[i, 0, 0] + onward) / sides
        return min(roll, 1 + turns[i + k, 0, 0]) if k else roll

    change = 1
    while change > 1e-13:
        change = 0
        for i, j, k in reversed(states):
            roll, hold = choices(i, j, k)
            new = max(roll, hold) if k else roll, alone(i, k)
            change = max(change, abs(new[0] - win[i, j, k]), abs(new[1] - turns[i, j, k]))
            win[i, j, k], turns[i, j, k] = new
    return {state: choices(*state) for state in states}, 1 + turns[0, 0, 0]


@pytest.mark.parametrize("seed", range(10))
def test_small_random_cases_agree_with_value_iteration(seed):
    rng = random.Random(seed)
    target, sides = rng.randint(1, 18), rng.choice([2, 3, 3, 4, 5, 7, 12, 40])
    odds, (expected, turns) = odds_for(target, sides), by_value_iteration(target, sides)
    assert odds.solution.turns[target] == close(turns)
    for (score, rival, total), (roll, hold) in expected.items():
        choice = odds.turn(target - score, target - rival).choice(total)
        assert choice == (close(roll), close(hold) if total else None)


@pytest.mark.parametrize(("target", "sides"), [(500, 100), (500, 2), (311, 17)])
def test_large_tables_satisfy_their_own_equations(target, sides):
    """The equations have one solution, and `turn` sweeps them with code of its own."""
    odds, rng = odds_for(target, sides), random.Random(0)
    for _ in range(300):
        need, rival = rng.randint(1, target), rng.randint(1, target)
        win = odds.solution.win(need, rival)
        assert odds.turn(need, rival).choice(0).roll == pytest.approx(win, abs=1e-11)
    assert -1e-9 < min(odds.solution.wins) < max(odds.solution.wins) < 1 + 1e-9


def test_one_table_serves_every_smaller_target():
    smaller = Odds(Model(50, 6, "classic"), odds_for(100, 6).solution)
    assert smaller.turn(50, 50).choice(0).roll == close(0.546150844167)


def test_a_two_sided_die_is_the_coin_game():
    odds = odds_for(4, 2)
    wins = [odds.solution.win(*pair) for pair in ((4, 4), (4, 2), (2, 4), (2, 2))]
    assert wins == close([4 / 7, 2 / 5, 4 / 5, 2 / 3])


@pytest.mark.parametrize(("target", "sides"), [(501, 6), (100, 101), (10**6, 2), (10**6, 10**6)])
def test_beyond_the_limits_the_odds_are_sane_estimates(target, sides):
    odds = odds_for(target, sides)
    behind, level, ahead = (
        odds.turn(*needs).choice(0).roll for needs in ((target, 2), (target, target), (2, target))
    )
    assert not odds.model.exact and -1e-9 <= behind <= level <= ahead <= 1 + 1e-9 and level > 0.5
