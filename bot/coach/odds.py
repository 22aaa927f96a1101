"""Reads a solution. Hints, reviews and the computer all get their figures from `Odds.turn`."""

from dataclasses import dataclass
from math import ceil

from bot.coach import race
from bot.coach.solution import Model, Solution
from bot.coach.turn import Turn, sweep
from bot.games.pig.state import Pig


@dataclass(frozen=True)
class Odds:
    model: Model
    solution: Solution

    def turn(self, need: int, *rivals: int) -> Turn:
        """For someone who needs these points, against what the others need, in order of play."""
        match rivals:
            case []:
                return self._solo(need)
            case [rival]:
                return self._duel(need, rival)
        return self._race(need, rivals)

    def _solo(self, need: int) -> Turn:
        turns, size = self.solution.turns, self.model.size
        need = ceil(need / self.model.unit)
        beyond = max(0, need - size) * (turns[size] - turns[size // 2]) / ceil(size / 2)
        holds = [-turns[left] - beyond for left in range(min(need, size) + 1)]
        rolls = sweep(self.model.throws, -beyond, holds, -turns[size])
        return Turn(rolls, holds, self.model.unit, [])

    def _duel(self, need: int, rival: int) -> Turn:
        (need, rival), scale = self.model.fit_duel(need, rival)
        holds = [1 - self.solution.win(rival, left) for left in range(need + 1)]
        wiped = 1 - self.solution.win(rival, self.model.size)
        rolls = sweep(self.model.throws, 1, holds, wiped)
        return Turn(rolls, holds, self.model.unit, [1]).scaled(scale)

    def _race(self, need: int, needs_of_rivals: tuple[int, ...]) -> Turn:
        finishes = self.solution.finishes
        (need, *others), scale = self.model.fit_race(need, *needs_of_rivals)
        rivals = [finishes[other] for other in others]
        *holds, wiped = race.holds([*finishes[: need + 1], finishes[self.model.size]], rivals)
        rolls = sweep(self.model.throws, 1, holds, wiped)
        shares = race.shares(finishes[need], rivals)
        return Turn(rolls, holds, self.model.unit, shares).scaled(scale)


def needs(game: Pig) -> list[int]:
    """The points that each player still needs, from the one who has the die."""
    return [game.target - player.score for player in game.in_order_of_play]
