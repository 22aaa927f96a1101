"""Exact house edges, worked out from the functions that decide the bets at the table."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from typing import TypeAlias

from bot.games.craps.bets import BETS, Bet, MarkedNumbers, Throw

Position: TypeAlias = tuple[MarkedNumbers, int | None]
Equation: TypeAlias = dict[Position | None, Fraction]
"""A position's worth: weights on other positions' worth, and a constant under `None`."""

START: Position = ((), None)
THROWS = [
    (low, high, Fraction(1 if low == high else 2, 36))
    for low, high in combinations_with_replacement(range(1, 7), 2)
]


@cache
def house_edge(name: str) -> Fraction:
    """Expected loss over stake per bet decided, pushes counted, before rounding."""
    equations = _equations(BETS[name])
    solved: dict[Position, Equation] = {}
    # MarkedNumbers only grow, so taking the fullest positions first keeps every equation short.
    for position in sorted(equations, key=lambda p: (len(p[0]), p[1] or 0), reverse=True):
        equation = equations[position]
        while known := next((other for other in equation if other in solved), None):
            weight = equation.pop(known)
            for other, share in solved[known].items():
                equation[other] += weight * share
        leaves = 1 - equation.pop(position, 0)
        solved[position] = {other: share / leaves for other, share in equation.items()}
    return -solved[START][None]


def _equations(bet: Bet) -> dict[Position, Equation]:
    equations: dict[Position, Equation] = {}
    unexplored = {START}
    while unexplored:
        marks, point = position = unexplored.pop()
        equation = equations[position] = defaultdict(Fraction)
        for low, high, chance in THROWS:
            throw = Throw(low, high, point)
            verdict = bet.decide(marks, throw)
            if isinstance(verdict, Fraction):
                equation[None] += chance * verdict
                continue
            onward = (verdict, throw.next_point if bet.follows_point else None)
            equation[onward] += chance
            if onward not in equations:
                unexplored.add(onward)
    return equations
