"""The Pig solver beside plain value iteration over the whole array of states."""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.coach.solver import Floats, solve

AGREEMENT = 1e-9
SETTLED = 1e-11  # The loosest power of ten at which value iteration reaches that agreement.


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    wins: Floats  # By the two scores, at the start of a turn.


def value_iteration(target: int, sides: int) -> Floats:
    """`wins[score, rival, turn total]`, all updated at once until nothing changes."""
    score, rival, total = np.ogrid[:target, :target, : target + sides]
    won = np.broadcast_to(score + total >= target, (target, target, target + sides))
    banked = np.minimum(score + total, target - 1)[:, :, :target]
    wins = won.astype(np.float64)
    while True:
        openings = wins[:, :, 0]
        roll = 1 - openings.T[:, :, None]
        for face in range(2, sides + 1):
            roll = roll + wins[:, :, face : face + target]
        hold = 1 - openings[rival, banked]
        hold[:, :, 0] = 0
        best = np.where(won[:, :, :target], 1, np.maximum(roll / sides, hold))
        change = np.abs(best - wins[:, :, :target]).max()
        wins[:, :, :target] = best
        if change < SETTLED:
            return wins[:, :, 0]


def dicehall(target: int, sides: int) -> Floats:
    by_need = np.array(solve(target, sides).wins).reshape(target + 1, target + 1)
    return by_need[:0:-1, :0:-1]


def _run(solver: Callable[[int, int], Floats], target: int, sides: int) -> Run:
    started = time.perf_counter()
    wins = solver(target, sides)
    seconds = time.perf_counter() - started
    peak_kib = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return Run(seconds, int(peak_kib) * 1024 / 1e6, wins)


def run(solver: Callable[[int, int], Floats], target: int, sides: int) -> Run:
    """In a fresh process, whose whole peak is counted, Python and NumPy included."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_run, solver, target, sides).result()
