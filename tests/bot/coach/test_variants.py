import json
import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from tests.support.odds import close, odds_for

# Each sample: score, opponent's score, turn total, chance by rolling, by holding, the best move.
CASES = json.loads(Path(__file__).with_name("pig_more_reference.json").read_text())["variants"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['variant']}-{case['target']}")
def test_the_reference_figures(case):
    target = case["target"]
    odds = odds_for(target, 6, case["variant"])
    assert odds.solution.win(target, target) == close(case["first_player_wins"])
    for score, rival, total, roll, hold, best in case["samples"]:
        choice = odds.turn(target - score, target - rival).choice(total)
        assert (*choice, choice.best) == (close(roll), hold and close(hold), best)


def points_of(variant, a, b):
    """Written apart from the game's own description of a throw."""
    if variant == "big" and a == b:
        return 25 if a == 1 else 4 * a
    return 0 if 1 in (a, b) else a + b


def by_value_iteration(target, variant):
    """The chances by rolling and by holding, and the turns alone. It walks the 36 throws."""
    score, rival, total = np.ogrid[:target, :target, : target + 25]
    going, banked = score + total < target, np.minimum(score + total, target - 1)
    win, turns = np.ones((target, target, target + 25)), np.zeros((target, 1, target + 25))
    change = 1
    while change > 1e-13:
        roll, alone = np.zeros_like(win), np.zeros_like(turns)
        for throw in product(range(1, 7), repeat=2):
            if points := points_of(variant, *throw):
                roll += np.roll(win, -points, axis=2) / 36
                alone += np.roll(turns, -points, axis=2) / 36
            else:
                kept = score * (throw != (1, 1))
                roll += (1 - win[rival, kept, 0]) / 36
                alone += (1 + turns[kept, 0, 0]) / 36
        hold = np.where(total, 1 - win[rival, banked, 0], 0)
        resting = np.where(total, 1 + turns[banked, 0, 0], np.inf)
        new = np.where(going, np.maximum(roll, hold), 1), going * np.minimum(alone, resting)
        change = max(abs(new[0] - win).max(), abs(new[1] - turns).max())
        win, turns = new
    return roll, hold, 1 + turns[:, 0, 0]


@pytest.mark.parametrize("variant", ["two-dice", "big"])
@pytest.mark.parametrize("target", [1, 4, 5, 13, 27])
def test_other_targets_agree_with_value_iteration(target, variant):
    odds, (roll, hold, turns) = odds_for(target, 6, variant), by_value_iteration(target, variant)
    assert odds.solution.turns[:0:-1].tolist() == close(turns.tolist())
    for score, rival in product(range(target), repeat=2):
        turn, need = odds.turn(target - score, target - rival), target - score
        assert np.allclose(turn.rolls[:0:-1], roll[score, rival, :need], 0, 1e-9)
        assert np.allclose(turn.holds[-2:0:-1], hold[score, rival, 1:need], 0, 1e-9)


@pytest.mark.parametrize("variant", ["two-dice", "big"])
def test_the_largest_table_satisfies_its_own_equations(variant):
    odds, rng = odds_for(200, 6, variant), random.Random(0)
    for _ in range(300):
        need, rival = rng.randint(1, 200), rng.randint(1, 200)
        win = odds.solution.win(need, rival)
        assert odds.turn(need, rival).choice(0).roll == pytest.approx(win, abs=1e-11)
