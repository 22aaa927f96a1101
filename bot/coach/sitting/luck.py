"""How usual a sitting's luck is, from playing it again with other dice.

Deciding each bet again is exact for bets that have nothing to do with one another. Throwing each
roll again is rougher, but sees which bets win and lose together.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import floor
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.coach.sitting.replay import Entry
from bot.games.craps import edges
from bot.games.craps.bets import BETS, Throw
from bot.games.craps.edges import Position
from bot.games.craps.events import Settled
from bot.games.craps.state import Wager
from bot.games.credits import SHARES

TRIALS = 20_000
# Of a standard deviation, within which luck is as good or as bad. Without it, a small bet beside
# a large one could make a run look many times as rare.
NEARLY = 0.1
# Of `_linkage`. Below the first, bets hedge one another, and above the second they go together.
HEDGED, JOINED = 0.8, 1.25
FACES = [*product(range(1, 7), repeat=2)]

Values: TypeAlias = NDArray[np.int64]


def chance_of_such_luck(entries: Sequence[Entry], *, is_good: bool) -> float:
    random, chances = np.random.default_rng(0), []  # Seeded, so that each review of it agrees.
    linkage, ways = _linkage(entries), [_each_bet]
    if not HEDGED <= linkage <= JOINED:
        # Where they go together, either way can find too little spread.
        ways = [_each_roll] if linkage < HEDGED else [_each_bet, _each_roll]
    for way in ways:
        ahead = sum(way(entries, random), np.zeros(TRIALS, np.int64))
        beyond = ahead if is_good else -ahead
        chances.append(float(np.mean(beyond > -max(SHARES, NEARLY * ahead.std()))))
    return max(chances)


def _linkage(entries: Sequence[Entry]) -> float:
    """The variance of the bets together, over what it would be if each had dice of its own."""
    together = apart = 0.0
    for entry in entries:
        if entry.throw and entry.facing:
            values = _by_throw(entry.facing, entry.throw.point)
            together, apart = together + values.sum(0).var(), apart + values.var(1).sum()
    return together / apart if apart else 1


def _each_bet(entries: Sequence[Entry], random: np.random.Generator) -> Iterator[Values]:
    """Both ways give how much more each trial brought than the player had, in shares."""
    nets = defaultdict(list)
    for result in (result for entry in entries for result in entry.results):
        wager = result.wager
        nets[wager.name, wager.stake].append(
            result.net * SHARES if isinstance(result, Settled) else edges.advantage_given_up(wager)
        )
    for (name, stake), had in nets.items():
        outcomes = edges.outcomes(name, edges.START)
        values = np.array([floor(stake * profit) * SHARES for profit in outcomes])
        times = random.multinomial(len(had), [*map(float, outcomes.values())], TRIALS)
        yield times @ values - sum(had)


def _each_roll(entries: Sequence[Entry], random: np.random.Generator) -> Iterator[Values]:
    """This misses that a bet could have taken more rolls, or fewer."""
    for entry in entries:
        if (throw := entry.throw) and entry.facing:
            values = _by_throw(entry.facing, throw.point).sum(0)
            # A roll that changed nothing only put off one that did.
            if had := values[FACES.index(throw[:2])]:
                yield random.choice(values[values != 0], TRIALS) - had


def _by_throw(facing: Sequence[Wager], point: int | None) -> Values:
    """A row for each bet."""
    return np.array(
        [
            _changes(each.name, each.stake, (each.marks, point if each.bet.follows_point else None))
            for each in facing
        ]
    )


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
