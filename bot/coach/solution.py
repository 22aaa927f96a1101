"""A solved game, and which one stands for a real game."""

from array import array
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple, Self, TypeAlias

from bot.coach.throws import Throws, break_even
from bot.games.pig.state import Pig
from bot.games.pig.variants import VariantName

EXACT_TARGET = 500
EXACT_SIDES = 100
ESTIMATE_SIZE = 300

Family: TypeAlias = tuple[VariantName, int, int]


class Solution(NamedTuple):
    """Indexed by points still needed, up to `size`."""

    size: int
    wins: "array[float]"
    turns: "array[float]"  # The fewest on average, playing alone.
    finishes: "list[array[float]]"  # The best chance of finishing within 0, 1, 2… turns.

    def win(self, need: int, rival: int) -> float:
        return self.wins[need * (self.size + 1) + rival]

    @property
    def bytes(self) -> int:
        return self.wins.itemsize * (len(self.wins) + sum(map(len, self.finishes)))


class Fit(NamedTuple):
    """A position as the table has it."""

    needs: list[int]
    scale: float  # By which the leads were shrunk.


class Model(NamedTuple):
    """The solvable game that stands for a real one. `unit` real points make one of its own."""

    size: int
    sides: int
    variant: VariantName
    unit: float = 1
    exact: bool = True

    @classmethod
    def of(cls, game: Pig) -> Self:
        return cls._of(game.target, game.sides, game.variant)

    @classmethod
    @lru_cache(maxsize=4096)
    def _of(cls, target: int, sides: int, variant: VariantName) -> Self:
        if target <= EXACT_TARGET and sides <= EXACT_SIDES:
            return cls(target, sides, variant)
        # Scaling points with the break-even total keeps the game the same number of turns long.
        for stand_in in range(min(sides, EXACT_SIDES), min(sides, 6) - 1, -1):
            unit = break_even(variant, sides) / break_even(variant, stand_in)
            if target / unit <= ESTIMATE_SIZE:
                break
        return cls(min(ceil(target / unit), ESTIMATE_SIZE), stand_in, variant, unit, exact=False)

    @property
    def throws(self) -> Throws:
        return Throws.of(self.variant, self.sides)

    @property
    def family(self) -> Family:
        """Within one, a solution also serves every smaller target.

        Where a throw can wipe out the score, every chance depends on how far back that is.
        """
        return self.variant, self.sides, self.size if self.throws.wipes else 0

    def fit_duel(self, need: int, rival: int) -> Fit:
        """A race too long for the table is shortened, and its lead by the square root of that."""
        need, rival = ceil(need / self.unit), ceil(rival / self.unit)
        near, far = sorted((need, rival))
        if far <= self.size:
            return Fit([need, rival], 1)
        scale = sqrt(self.size / far)
        near = max(self.size - round((far - near) * scale), min(near, self.size // 2))
        return Fit([near, self.size] if need < rival else [self.size, near], scale)

    def fit_race(self, *needs: int) -> Fit:
        """The same, but measured from the leader, so that a straggler hides no gap at the front."""
        scaled = [ceil(need / self.unit) for need in needs]
        if max(scaled) <= self.size:
            return Fit(scaled, 1)
        near = min(scaled)
        front = min(near, self.size // 2)
        scale = sqrt(front / near)
        return Fit([min(self.size, front + round((n - near) * scale)) for n in scaled], scale)


def is_estimate(game: Pig) -> bool:
    return len(game.players) > 2 or not Model.of(game).exact
