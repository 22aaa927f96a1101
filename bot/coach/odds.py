"""Reads a solution: what rolling and holding are worth at any moment of a turn."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, sqrt
from typing import Literal, NamedTuple, Self

from bot.games.pig.state import Pig, Player

EXACT_TARGET = 500
EXACT_SIDES = 100
ESTIMATE_SIZE = 300
TIE = 1e-9


class Solution(NamedTuple):
    """Indexed by points still needed, so it serves every target up to `size`."""

    size: int
    sides: int
    wins: "array[float]"
    turns: "array[float]"

    def win(self, need: int, rival: int) -> float:
        return self.wins[need * (self.size + 1) + rival]


def break_even(sides: int) -> int:
    """The turn total at which one more roll gains nothing on average: 20 on six sides."""
    return sides * (sides + 1) // 2 - 1


class Model(NamedTuple):
    """The solvable game that stands for a real one. `unit` real points make one of its own."""

    size: int
    sides: int
    unit: float = 1
    exact: bool = True

    @classmethod
    @lru_cache(maxsize=4096)
    def of(cls, target: int, sides: int) -> Self:
        if target <= EXACT_TARGET and sides <= EXACT_SIDES:
            return cls(target, sides)
        # Scaling points with the break-even total keeps the game the same number of turns long.
        for stand_in in range(min(sides, EXACT_SIDES), min(sides, 6) - 1, -1):
            unit = break_even(sides) / break_even(stand_in)
            if target / unit <= ESTIMATE_SIZE:
                break
        return cls(min(ceil(target / unit), ESTIMATE_SIZE), stand_in, unit, exact=False)

    def fit(self, need: int, rival: int) -> tuple[int, int]:
        """A race too long for the table is shortened, and its lead by the square root of that."""
        need, rival = ceil(need / self.unit), ceil(rival / self.unit)
        near, far = sorted((need, rival))
        if far <= self.size:
            return need, rival
        lead = round((far - near) * sqrt(self.size / far))
        near = max(self.size - lead, min(near, self.size // 2))
        return (near, self.size) if need < rival else (self.size, near)


def sweep(need: int, sides: int, goal: float, bust: float, holds: Sequence[float]) -> list[float]:
    """The worth of rolling with each number of points still needed, playing best afterwards."""
    rolls, best = [goal], [goal] * (sides + 1)
    faces = bust + goal * (sides - 1)
    for left in range(1, need + 1):
        rolls.append(faces / sides)
        best.append(max(rolls[left], holds[left]))
        faces += best[-2] - best[left]
    return rolls


class Choice(NamedTuple):
    """Chances of winning; or, playing alone, minus the expected turns after this one."""

    roll: float
    hold: float | None

    @property
    def best(self) -> Literal["roll", "hold", "either"]:
        if self.hold is None or self.roll > self.hold + TIE:
            return "roll"
        return "hold" if self.hold > self.roll + TIE else "either"

    @property
    def worth(self) -> float:
        return self.roll if self.hold is None else max(self.roll, self.hold)


class Turn(NamedTuple):
    rolls: list[float]
    holds: list[float]
    unit: float

    def choice(self, turn_total: int) -> Choice:
        if not turn_total:
            return Choice(self.rolls[-1], None)
        left = max(1, len(self.rolls) - 1 - max(1, int(turn_total / self.unit + 0.5)))
        return Choice(self.rolls[left], self.holds[left])

    def switches(self) -> tuple[int, ...]:
        """The turn totals at which the best move changes, starting from rolling."""
        need = len(self.rolls) - 1
        switches: list[int] = []
        for total in range(1, need):
            # Strictly, with no tie margin: a player far behind still has to make progress.
            holds = self.holds[need - total] > self.rolls[need - total]
            if holds != (len(switches) % 2 == 1):
                switches.append(ceil((total - 0.5) * self.unit))
        return tuple(switches)


@dataclass(frozen=True)
class Odds:
    model: Model
    solution: Solution

    def duel(self, need: int, rival: int) -> Turn:
        need, rival = self.model.fit(need, rival)
        holds = [1 - self.solution.win(rival, left) for left in range(need + 1)]
        return Turn(sweep(need, self.model.sides, 1, holds[need], holds), holds, self.model.unit)

    def solo(self, need: int) -> Turn:
        turns, size = self.solution.turns, self.model.size
        need = ceil(need / self.model.unit)
        beyond = max(0, need - size) * (turns[size] - turns[size // 2]) / ceil(size / 2)
        need = min(need, size)
        holds = [-turns[left] - beyond for left in range(need + 1)]
        return Turn(
            sweep(need, self.model.sides, -beyond, holds[need], holds), holds, self.model.unit
        )

    def turn(self, game: Pig) -> Turn:
        """The current player's turn, against the leading opponent if there is one."""
        need = game.target - game.current.score
        if len(game.players) == 1:
            return self.solo(need)
        return self.duel(need, game.target - leading_rival(game, game.current).score)


def leading_rival(game: Pig, player: Player) -> Player:
    return max((p for p in game.players if p.seat != player.seat), key=lambda p: p.score)


def is_estimate(game: Pig) -> bool:
    return len(game.players) > 2 or not Model.of(game.target, game.sides).exact
