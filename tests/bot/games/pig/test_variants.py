from itertools import product

import pytest

from bot.games.pig import actions
from tests.support.pig import Players


@pytest.mark.parametrize("variant", ["two-dice", "big"])
def test_every_throw(variant):
    for a, b in product(range(1, 7), repeat=2):
        pig = Players(1, variant=variant)
        pig.do(0, actions.Roll(), 4, 6)
        pig.do(0, actions.Hold())
        pig.do(0, actions.Roll(), 2, 3)
        pig.do(0, actions.Roll(), a, b)
        if variant == "big" and a == b:
            expected = 10, 5 + (25, 8, 12, 16, 20, 24)[a - 1]
        elif 1 in (a, b):
            expected = 0 if a == b else 10, 0
        else:
            expected = 10, 5 + a + b
        assert (*pig.scores, pig.game.turn_total) == expected, (a, b)
