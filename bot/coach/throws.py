"""A variant's throw, counted up for the solver."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple, Self

from bot.games.pig.variants import BUST, VARIANTS, WIPE, VariantName


class Throws(NamedTuple):
    """How many of the equally likely throws do what."""

    total: int
    gains: tuple[int, ...]  # By the points that they add.
    busts: int
    wipes: int
    steps: tuple[tuple[int, int], ...]  # The points at which `gains` changes, and by how much.

    @classmethod
    @lru_cache(maxsize=128)
    def of(cls, variant: VariantName, sides: int) -> Self:
        rules = VARIANTS[variant]
        effects = Counter(map(rules.effect, product(range(1, sides + 1), repeat=rules.dice)))
        adding = {effect.points: ways for effect, ways in effects.items() if effect.points}
        gains = tuple(adding.get(points, 0) for points in range(max(adding) + 1))
        changes = enumerate((more - fewer for fewer, more in pairwise((*gains, 0))), 1)
        steps = tuple((points, change) for points, change in changes if change)
        return cls(effects.total(), gains, effects[BUST], effects[WIPE], steps)


def break_even(variant: VariantName, sides: int) -> int:
    """The turn total from which one more roll gains nothing on average: 20 in the usual game."""
    rules = VARIANTS[variant]
    # A huge die has too many throws to walk.
    all_sums: int = rules.dice * sides**rules.dice * (sides + 1) // 2
    gain = all_sums + sum(effect.points - sum(throw) for throw, effect in rules.special.items())
    return ceil(gain / sum(not effect.points for effect in rules.special.values()))
