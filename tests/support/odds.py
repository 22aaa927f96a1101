"""Solutions, each worked out once for all the tests."""

from functools import cache

import pytest

from bot.coach import solver
from bot.coach.odds import Odds
from bot.coach.solution import Model
from bot.games.pig.state import Pig

_solve = cache(solver.solve)


def odds_for(target, sides=6, variant="classic"):
    model = Model.of(Pig(target, sides, variant=variant))
    return Odds(model, _solve(model))


def close(value):
    return pytest.approx(value, abs=1e-9)
