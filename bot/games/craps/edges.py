"""Exact house edges, worked out from the functions that decide the bets at the table."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import floor
from typing import TypeAlias

from bot.games.craps.bets import BETS, Bet, MarkedNumbers, Throw
from bot.games.craps.state import Wager
from bot.games.credits import SHARES

Position: TypeAlias = tuple[MarkedNumbers, int | None]
"""Of an undecided bet: its marks, and the table's point if it follows that."""

Equation: TypeAlias = dict[Position | Fraction, Fraction]
"""The chance of going on to each other position, and of ending with each profit per credit."""

START: Position = ((), None)
THROWS = [
    (low, high, Fraction(1 if low == high else 2, 36))
    for low, high in combinations_with_replacement(range(1, 7), 2)
]


@cache
def house_edge(name: str) -> Fraction:
    """Expected loss over stake per bet decided, pushes counted, before rounding."""
    return -sum((chance * profit for profit, chance in outcomes(name, START).items()), Fraction())


@lru_cache(maxsize=4096)
def worth(name: str, stake: int, position: Position = START) -> int:
    """The net that a bet can expect from here on, rounded as it is paid, in shares."""
    ends = outcomes(name, position).items()
    return round(SHARES * sum(chance * floor(stake * profit) for profit, chance in ends))


def cost_of_deciding(wager: Wager) -> int:
    """Its expected loss when it went down, in shares."""
    return -worth(wager.name, wager.stake)


def advantage_given_up(taken_down: Wager) -> int:
    """Only a don't bet can come down once it has a point, and by then it is likely to win."""
    return worth(taken_down.name, taken_down.stake, (taken_down.marks, None))


def cost_of_taking_down(wager: Wager) -> int:
    """One with a point has run the risk of its first roll, and so has had its cost as well."""
    return cost_of_deciding(wager) + advantage_given_up(wager) if wager.marks else 0


@cache
def outcomes(name: str, position: Position) -> Mapping[Fraction, Fraction]:
    """The chance of each profit per credit."""
    chances: dict[Fraction, Fraction] = defaultdict(Fraction)
    for way, weight in _eliminated(name)[position].items():
        onward = {way: Fraction(1)} if isinstance(way, Fraction) else outcomes(name, way)
        for profit, chance in onward.items():
            chances[profit] += weight * chance
    return chances


@cache
def _eliminated(name: str) -> dict[Position, Equation]:
    """Each equation names only positions that come after its own, and the start comes last."""
    equations = _equations(BETS[name])
    done: dict[Position, Equation] = {}
    # Marks only grow, so taking the fullest positions first keeps every equation short.
    for position in sorted(equations, key=lambda p: (len(p[0]), p[1] or 0), reverse=True):
        equation = equations[position]
        while known := next((w for w in equation if isinstance(w, tuple) and w in done), None):
            weight = equation.pop(known)
            for way, share in done[known].items():
                equation[way] += weight * share
        leaves = 1 - equation.pop(position, 0)
        done[position] = {way: share / leaves for way, share in equation.items()}
    return done


def after_throw(bet: Bet, marks: MarkedNumbers, throw: Throw) -> Position | Fraction:
    verdict = bet.decide(marks, throw)
    if isinstance(verdict, Fraction):
        return verdict
    return verdict, throw.next_point if bet.follows_point else None


def _equations(bet: Bet) -> dict[Position, Equation]:
    equations: dict[Position, Equation] = {}
    unexplored = {START}
    while unexplored:
        marks, point = position = unexplored.pop()
        equation = equations[position] = defaultdict(Fraction)
        for low, high, chance in THROWS:
            way = after_throw(bet, marks, Throw(low, high, point))
            equation[way] += chance
            if isinstance(way, tuple) and way not in equations:
                unexplored.add(way)
    return equations
