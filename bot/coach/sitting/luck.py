"""How usual a sitting's luck is: each roll is thrown again, many times, at the bets that it met.

So bets that win or lose together do so here too, and a long shot is as lopsided as it really is.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import floor
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.coach.sitting.replay import Moment
from bot.games.craps import edges
from bot.games.craps.bets import BETS, Throw
from bot.games.craps.edges import Position
from bot.games.craps.state import Wager
from bot.games.credits import SHARES

TRIALS = 20_000
# Of a standard deviation, within which luck is as good or as bad. Without it, a small bet beside
# a large one could make a run look many times as rare.
NEARLY = 0.1
FACES = [*product(range(1, 7), repeat=2)]

Values: TypeAlias = NDArray[np.int64]


class Gamble(NamedTuple):
    """The luck that something could have brought, in shares."""

    values: Values
    chances: Sequence[float] | None = None  # None if all are equally likely.


def chance_of_such_luck(moments: Sequence[Moment], *, is_good: bool) -> float:
    random = np.random.default_rng(0)  # So that a sitting is judged alike each time.
    had = sum(_luck_in(moment) for moment in moments)
    trials = np.zeros(TRIALS, np.int64)
    for gamble in _gambles(moments):
        trials += random.choice(gamble.values, TRIALS, p=gamble.chances)
    beyond = trials - had if is_good else had - trials
    return float(np.mean(beyond > -max(SHARES, NEARLY * trials.std())))


def _gambles(moments: Sequence[Moment]) -> Iterator[Gamble]:
    """A bet that was alone all its life is thrown again whole, however many rolls it took."""
    round_: list[Gamble] = []
    is_alone = False
    for moment in (each for each in moments if each.throw):
        if not any(wager.marks for wager in moment.facing):
            yield from round_
            round_, is_alone = [], True
        is_alone &= len(moment.facing) == 1
        if is_alone and moment.results:
            round_ = [_whole(moment.facing[0])]
        elif _luck_in(moment):  # A roll that changed nothing only put off one that did.
            values = _by_throw(moment)
            round_.append(Gamble(values[values != 0]))
    yield from round_


def _whole(wager: Wager) -> Gamble:
    outcomes, cost = edges.outcomes(wager.name, edges.START), edges.cost_of_deciding(wager)
    values = [floor(wager.stake * profit) * SHARES + cost for profit in outcomes]
    return Gamble(np.array(values), [float(chance) for chance in outcomes.values()])


def _luck_in(moment: Moment) -> int:
    return int(_by_throw(moment)[FACES.index(moment.throw[:2])]) if moment.throw else 0


def _by_throw(moment: Moment) -> Values:
    assert moment.throw
    values = np.zeros(len(FACES), np.int64)
    for wager in moment.facing:
        point = moment.throw.point if wager.bet.follows_point else None
        values += _changes(wager.name, wager.stake, (wager.marks, point))
    return values


@lru_cache(maxsize=4096)
def _changes(name: str, stake: int, position: Position) -> Values:
    """In a bet's worth, for each throw."""
    marks, point = position
    ways = (edges.after_throw(BETS[name], marks, Throw(a, b, point)) for a, b in FACES)
    before = edges.worth(name, stake, position)
    after = (
        floor(stake * way) * SHARES if isinstance(way, Fraction) else edges.worth(name, stake, way)
        for way in ways
    )
    return np.array([value - before for value in after])
