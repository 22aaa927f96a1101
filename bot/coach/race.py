"""Three or more players, as racers who do not watch each other.

Each is described by their best chance of finishing within 0, 1, 2… turns. Whoever takes the fewest
wins, and of equals the one who rolls first.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from operator import mul
from typing import TypeAlias

NEGLIGIBLE = 1e-9

Finishes: TypeAlias = Sequence[float]


def _idle_rounds(racers: Sequence[Finishes]) -> int:
    """The rounds in which nobody can finish. A two-sided die makes hundreds."""
    return max(0, min(bisect(racer, NEGLIGIBLE) for racer in racers) - 1)


def _wins_by_round(racers: Sequence[Finishes]) -> Iterator[list[float]]:
    """Each racer's chance of winning in the first round after those, in the next, and so on."""
    undecided = 1.0
    for before in range(_idle_rounds(racers), len(racers[0]) - 1):
        wins = []
        for racer in racers:
            unfinished = 1 - racer[before]
            wins.append(unfinished and undecided * (racer[before + 1] - racer[before]) / unfinished)
            undecided -= wins[-1]
        yield wins
        if undecided < NEGLIGIBLE:
            return


def holds(by_need: Sequence[Finishes], rivals: Sequence[Finishes]) -> list[float]:
    """The chance of each of `by_need`, if it rolls after all the rivals."""
    # If a rival is first home in their round t + 1, it takes a finish within t turns to beat them.
    weights = [sum(wins) for wins in _wins_by_round(rivals)]
    first, sure = _idle_rounds(rivals), sum(weights)
    return [
        sure if finishes[first] > 1 - NEGLIGIBLE else sum(map(mul, weights, finishes[first:]))
        for finishes in by_need
    ]


def shares(mover: Finishes, rivals: Sequence[Finishes]) -> list[float]:
    """How the rivals divide the games that the mover does not win."""
    _, *chances = map(sum, zip(*_wins_by_round([mover, *rivals]), strict=True))
    together = sum(chances)
    return [chance / together for chance in chances]
