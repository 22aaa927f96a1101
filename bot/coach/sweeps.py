"""`turn.sweep` for a whole row of turns at once, in NumPy. Only the solver uses it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from bot.coach.throws import Throws

WIDE_DIE = 24  # Sides from which sliding a window along the throws is faster than weighing each.

Worths: TypeAlias = NDArray[Any]  # Real or complex.


class Sweeps:
    def __init__(self, throws: Throws, size: int, kind: type[float | complex]) -> None:
        self._throws = throws
        chances = np.array(throws.gains) / throws.total
        # No throw adds less than `block`, so that many rows depend on earlier rows alone.
        self._block, self._reach = int(np.flatnonzero(chances)[0]), len(chances) - 1
        self._weights = np.zeros((self._block, self._reach + 1))
        for row, weights in enumerate(self._weights):
            weights[row : row + len(chances) - self._block] = chances[self._block :][::-1]
        self._weights[:, -1] = (throws.busts + throws.wipes) / throws.total
        self.rows = size + self._block  # That `holds` must have, for the last block to be whole.
        self._scratch = np.empty((2, (self._reach + self.rows) * size), dtype=kind)

    def first_rolls(self, need: NDArray[np.intp], holds: Worths, lost: Worths) -> Worths:
        """The worth of each turn at its start, where a win is worth 1.

        Each has a column of `holds`, by the points still needed from 0, and the average worth of
        the throws that lose it.
        """
        rows, width = -(-int(need.max()) // self._block) * self._block, len(need)
        rolls = self._scratch[0, : rows * width].reshape(rows, width)
        best = self._scratch[1, : (self._reach + rows) * width].reshape(-1, width)
        best[: self._reach] = 1  # At the target and past it.
        is_wide = self._reach >= WIDE_DIE and len(self._throws.steps) == 2
        (self._slide if is_wide else self._weigh)(rolls, holds[1 : rows + 1], best, lost)
        first: Worths = rolls[need - 1, np.arange(width)]
        return first

    def _weigh(self, rolls: Worths, holds: Worths, best: Worths, lost: Worths) -> None:
        shape = (len(rolls) // self._block, self._block, -1)
        rolls, holds, chosen = (rows.reshape(shape) for rows in (rolls, holds, best[self._reach :]))
        chosen[:, 0] = lost  # Where each block's window ends, until the block is written there.
        parts = best.view(float)
        windows = as_strided(
            parts,
            (len(rolls), self._reach + 1, parts.shape[1]),
            (self._block * parts.strides[0], *parts.strides),
        )
        blocks = zip(windows, rolls.view(float), rolls, holds, chosen, strict=True)
        for window, parts_of_roll, roll, hold, better in blocks:
            self._weights.dot(window, parts_of_roll)
            np.maximum(roll, hold, out=better)

    def _slide(self, rolls: Worths, holds: Worths, best: Worths, lost: Worths) -> None:
        """For one die, whose faces are all as likely."""
        total, gains, busts, _, _ = self._throws
        leaving, share = list(best), np.full_like(lost, 1 / total)
        chosen, entering = leaving[self._reach :], leaving[self._reach - self._block + 1 :]
        summed = busts * lost + sum(gains)
        rows = zip(rolls, holds, chosen, entering, leaving, strict=False)
        for roll, hold, better, new, old in rows:
            np.multiply(summed, share, roll)
            np.maximum(roll, hold, out=better)
            summed += new
            summed -= old
