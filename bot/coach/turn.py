"""What rolling and holding are worth at any moment of one turn."""

from collections.abc import Sequence
from math import ceil
from typing import Literal, NamedTuple, Self

from bot.coach.throws import Throws

TIE = 1e-9


def sweep(throws: Throws, goal: float, holds: Sequence[float], wiped: float) -> list[float]:
    """The worth of rolling with each number of points still needed, playing best afterwards.

    `holds` is the worth of ending the turn with that many needed, so its last is that of a bust.
    """
    total, gains, busts, wipes, steps = throws
    rolls, best = [goal], [goal] * len(gains)
    # Summed over the throws: a window on `best`, which slides by its edges alone.
    summed = busts * holds[-1] + wipes * wiped + sum(gains) * goal
    for hold in holds[1:]:
        roll = summed / total
        rolls.append(roll)
        best.append(roll if roll > hold else hold)
        for points, change in steps:
            summed += change * best[-points]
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
    shares: Sequence[float]  # Of the chance that the mover does not win, in order of play.

    def scaled(self, scale: float) -> Self:
        """In a longer race than the table's, a turn matters less. The best moves stay the same."""
        if scale == 1:
            return self
        middle = (self.rolls[-1] + self.holds[-1]) / 2
        return self._replace(
            rolls=[middle + (roll - middle) * scale for roll in self.rolls],
            holds=[middle + (hold - middle) * scale for hold in self.holds],
        )

    def next_hold(self, turn_total: int) -> int | None:
        """The next turn total at which best play turns to holding, if it does."""
        return next((start for start in self.switches()[::2] if start > turn_total), None)

    def choice(self, turn_total: int) -> Choice:
        if not turn_total:
            return Choice(self.rolls[-1], None)
        left = max(1, len(self.rolls) - 1 - max(1, int(turn_total / self.unit + 0.5)))
        return Choice(self.rolls[left], self.holds[left])

    def chances(self, turn_total: int) -> list[float]:
        """The mover's and then the others'. They add up to 1."""
        own = min(1, max(0, self.choice(turn_total).worth))
        return [own, *((1 - own) * share for share in self.shares)]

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
