"""Solves Pig exactly. This imports NumPy, so the bot runs it only in a worker process.

`wins[a, b]` is the chance that the mover wins from the start of a turn, needing `a` points
against `b`. A turn ends in a hold, which leads to a pair with a smaller sum, or in a 1, which
leads to the mirrored pair. So pairs are solved one anti-diagonal at a time, each together with
its mirror. A turn's worth is piecewise linear in the worth of a 1, and Newton's method lands on
the exact answer as soon as it is on the right piece.
"""

from array import array
from collections.abc import Callable
from itertools import count

import numpy as np
from numpy.typing import NDArray

from bot.coach.odds import Solution, sweep

TOLERANCE = 1e-13
NEWTON_STEPS = 12

Floats = NDArray[np.float64]


def solve(size: int, sides: int, progress: Callable[[float], None] | None = None) -> Solution:
    wins = solve_duel(size, sides, progress)
    return Solution(size, sides, array("d", wins.tobytes()), array("d", solve_solo(size, sides)))


def solve_duel(size: int, sides: int, progress: Callable[[float], None] | None = None) -> Floats:
    wins = np.zeros((size + 1, size + 1))
    # held[r, b]: the worth of holding with r still needed, against b.
    held = np.zeros((size + 1, size + 1), dtype=np.complex128)
    scratch = np.empty((2, (size + 1) * size), dtype=np.complex128)
    for total in range(2, 2 * size + 1):
        rival = np.arange(max(1, total - size), min(size, total - 1) + 1)
        need = rival[::-1]
        holds = held[: need[0] + 1, rival[0] : rival[-1] + 1]
        chance = _guess(wins, need, rival)
        for step in count():
            worth, slope = _turns(1 - chance[::-1], need, holds, sides, scratch)
            error = worth - chance
            # Each pair's two linear equations, solved together. Plain iteration is the
            # fallback because it cannot cycle.
            if step < NEWTON_STEPS:
                chance = chance + (error - slope * error[::-1]) / (1 - slope * slope[::-1])
            else:
                chance = worth
            if np.abs(error).max() < TOLERANCE:
                break
        wins[need, rival] = chance
        held[rival, need] = 1 - chance
        if progress:
            progress(total / (2 * size))
    return wins


def _guess(wins: Floats, need: NDArray[np.intp], rival: NDArray[np.intp]) -> Floats:
    """From three solved neighbours, which usually puts Newton on the right piece at once."""
    plane: Floats = wins[need - 1, rival] + wins[need, rival - 1] - wins[need - 1, rival - 1]
    return plane.clip(0, 1)


def _turns(
    bust: Floats,
    need: NDArray[np.intp],
    holds: NDArray[np.complex128],
    sides: int,
    scratch: NDArray[np.complex128],
) -> tuple[Floats, Floats]:
    """The worth of each pair's turn, and its slope against the worth of a 1.

    The real part carries the worth and the imaginary part the slope. NumPy orders complex
    numbers by real part first, so one `maximum` picks the better move and keeps its slope.
    """
    rolls, best = (half[: holds.size].reshape(holds.shape) for half in scratch)
    won = np.ones(len(need), dtype=np.complex128)
    share = won / sides
    # behind[r + sides] is the worth of r points still needed, from r = -sides.
    behind = [won] * (sides + 1) + list(best[1:])
    faces = bust + (sides - 1 + 1j)  # Summed over the die: a window that slides with r.
    rows = zip(rolls[1:], holds[1:], best[1:], behind[sides:], behind[1:], strict=False)
    for roll, hold, chosen, entering, leaving in rows:
        np.multiply(faces, share, roll)
        np.maximum(roll, hold, out=chosen)
        faces += entering
        faces -= leaving
    first_roll = rolls[need, np.arange(len(need))]
    return first_roll.real, first_roll.imag


def solve_solo(size: int, sides: int) -> list[float]:
    """The fewest expected turns for each number of points needed, by the secant method."""
    turns = [0.0]
    for need in range(1, size + 1):
        holds = [-turn for turn in turns]

        def excess(guess: float, need: int = need, holds: list[float] = holds) -> float:
            return 1 - sweep(need, sides, 0, -guess, [*holds, -guess])[need] - guess

        old, new = turns[-1], turns[-1] + 1
        old_excess = excess(old)
        while abs(new_excess := excess(new)) > TOLERANCE * 100 and new_excess != old_excess:
            old, new = new, new - new_excess * (new - old) / (new_excess - old_excess)
            old_excess = new_excess
        turns.append(new)
    return turns
