"""Solves Pig exactly. This imports NumPy, so the bot runs it only in a worker process.

`wins[a, b]` is the chance that the mover wins from the start of a turn, needing `a` points
against `b`. A turn ends in a hold, which leads to a pair with a smaller sum, or in a bust, which
leads to the mirrored pair. So pairs are solved one anti-diagonal at a time, each together with
its mirror. A turn's worth is piecewise linear in the worth of a bust, and Newton's method lands on
the exact answer as soon as it is on the right piece.

A throw that wipes out the score leads back to the table's last column. The table is then solved
again and again from a guess at that column, until it gives the guess back.
"""

from array import array
from collections.abc import Callable
from itertools import count
from math import log
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.coach.solution import Model, Solution
from bot.coach.sweeps import Sweeps
from bot.coach.throws import Throws
from bot.coach.turn import sweep

TOLERANCE = 1e-13
SETTLED = 1e-12  # Of a whole table, from one pass to the next.
NEWTON_STEPS = 12
GUESSES_MIXED, MIXED_PASSES = 12, 40
# Where the game is as good as over, both moves are worth the same and Newton's equations have no
# one solution. This keeps a rounding error from being blown up there.
LEAST_DETERMINANT = 1e-3
UNFINISHED = 1e-6  # The chance of needing more turns than are tabulated.

Floats: TypeAlias = NDArray[np.float64]
Progress: TypeAlias = Callable[[float], None]


def solve(model: Model, progress: Progress = lambda _: None) -> Solution:
    size, throws = model.size, model.throws
    wins = (_solve_cycle if throws.wipes else _solve_duel)(size, throws, progress)
    finishes = [array("d", row.tobytes()) for row in _solve_race(size, throws)]
    turns = array("d", _solve_solo(size, throws))
    return Solution(size, array("d", wins.tobytes()), turns, finishes)


class _Table:
    """The two-player table, while it is being solved."""

    def __init__(self, size: int, throws: Throws) -> None:
        self.wins = np.zeros((size + 1, size + 1))
        self.diagonals = range(2, 2 * size + 1)
        self._size = size
        self._sweeps = Sweeps(throws, size, complex)
        self._wipe_share = throws.wipes / (throws.busts + throws.wipes)
        # held[r, b]: the worth of holding with r still needed, against b.
        self._held = np.zeros((self._sweeps.rows, size + 1), dtype=complex)

    def pairs(self, total: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        rival = np.arange(max(1, total - self._size), min(self._size, total - 1) + 1)
        return rival[::-1], rival

    def guess(self, total: int) -> None:
        """From three solved neighbours, which usually puts Newton on the right piece at once."""
        wins, (need, rival) = self.wins, self.pairs(total)
        plane = wins[need - 1, rival] + wins[need, rival - 1] - wins[need - 1, rival - 1]
        wins[need, rival] = plane.clip(0, 1)

    def improve(self, total: int, wiped: Floats | None = None, *, newton: bool = True) -> float:
        """Takes one step on a diagonal, and returns how far off it was. `wiped` is by the rival.

        A worth's imaginary part carries its slope against the worth of a bust. NumPy orders complex
        numbers by real part first, so one `maximum` picks the better move and keeps its slope.
        """
        need, rival = self.pairs(total)
        chance, columns = self.wins[need, rival], slice(rival[0], rival[-1] + 1)
        lost = (1 + 1j - chance[::-1]) * (1 - self._wipe_share)
        if wiped is not None:
            lost += wiped[columns] * self._wipe_share
        worth = self._sweeps.first_rolls(need, self._held[:, columns], lost)
        error, slope = worth.real - chance, worth.imag
        if newton:  # Each pair's two linear equations, solved together.
            determinant = np.maximum(1 - slope * slope[::-1], LEAST_DETERMINANT)
            chance += (error - slope * error[::-1]) / determinant
        else:
            chance += error
        self.wins[need, rival] = chance
        self._held[rival, need] = 1 - chance
        return float(np.abs(error).max())


def _solve_duel(size: int, throws: Throws, progress: Progress) -> Floats:
    table = _Table(size, throws)
    for total in table.diagonals:
        table.guess(total)
        for step in count():
            # Plain iteration is the fallback because it cannot cycle.
            if table.improve(total, newton=step < NEWTON_STEPS) < TOLERANCE:
                break
        progress(total / (2 * size))
    return table.wins


def _solve_cycle(size: int, throws: Throws, progress: Progress) -> Floats:
    """Each guess is the mix of the latest answers whose errors best cancel (Anderson's method)."""
    table, wiped = _Table(size, throws), np.zeros(size + 1)
    answers: list[Floats] = []
    errors: list[Floats] = []
    for number in count():
        is_fast = number < MIXED_PASSES  # After that, plain iteration, which cannot cycle.
        off = max([table.improve(total, wiped, newton=is_fast) for total in table.diagonals])
        answers.append(1 - table.wins[:, size])
        errors.append(answers[-1] - wiped)
        off = max(off, np.abs(errors[-1]).max())
        progress(log(min(1, max(off, SETTLED)), SETTLED))
        if off < SETTLED:
            break
        del answers[:-GUESSES_MIXED], errors[:-GUESSES_MIXED]
        wiped = answers[-1]
        if number and is_fast:
            mix = np.linalg.lstsq(np.diff(errors, axis=0).T, errors[-1], rcond=None)[0]
            wiped = wiped - mix @ np.diff(answers, axis=0)
    return table.wins


def _solve_race(size: int, throws: Throws) -> Floats:
    """By the points needed, the best chance of gaining them within each number of turns."""
    sweeps, need = Sweeps(throws, size, float), np.arange(1, size + 1)
    within = [np.append(1, np.zeros(size))]
    while (last := within[-1])[size] < 1 - UNFINISHED:
        lost = (throws.busts * last[1:] + throws.wipes * last[size]) / (throws.busts + throws.wipes)
        holds = np.pad(last, (0, sweeps.rows - len(last)))[:, None]
        within.append(np.append(1, sweeps.first_rolls(need, holds, lost)))
    return np.array([*within, np.ones(size + 1)]).T.clip(0, 1)


def _solve_solo(size: int, throws: Throws) -> list[float]:
    """The fewest expected turns for each number of points needed."""

    def given(turns_if_wiped: float) -> list[float]:
        holds = [0.0]

        def one_turn(guess: float) -> float:
            return 1 - sweep(throws, 0, [*holds, -guess], -turns_if_wiped)[-1]

        for _ in range(size):
            holds.append(-_fixed_point(one_turn, -holds[-1]))
        return [0 - hold for hold in holds]

    return given(_fixed_point(lambda guess: given(guess)[-1], 0) if throws.wipes else 0)


def _fixed_point(step: Callable[[float], float], start: float) -> float:
    """By the secant method."""
    old, new = start, start + 1
    old_excess = step(old) - old
    while abs(new_excess := step(new) - new) > TOLERANCE * 100 and new_excess != old_excess:
        old, new = new, new - new_excess * (new - old) / (new_excess - old_excess)
        old_excess = new_excess
    return new
