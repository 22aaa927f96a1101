"""The Pig solver beside plain value iteration over the whole array of states."""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from bot.coach.solution import Model
from bot.coach.solver import Floats, solve

AGREEMENT = 1e-9
SETTLED = 1e-11  # The loosest power of ten at which value iteration reaches that agreement.


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    wins: Floats  # By the two scores, at the start of a turn.


def value_iteration(model: Model) -> Floats:
    """`wins[score, rival, turn total]`, all updated at once until nothing changes."""
    target, (throws, gains, busts, wipes, _) = model.size, model.throws
    score, rival, total = np.ogrid[:target, :target, : target + len(gains) - 1]
    won = np.broadcast_to(score + total >= target, (target, target, total.size))
    banked = np.minimum(score + total, target - 1)[:, :, :target]
    wins = won.astype(np.float64)
    while True:
        openings = wins[:, :, 0]
        roll = (busts * (1 - openings.T) + wipes * (1 - openings[:, 0]))[:, :, None]
        for points in np.flatnonzero(gains):
            onward = wins[:, :, points : points + target]
            roll = roll + (onward if gains[points] == 1 else gains[points] * onward)
        hold = 1 - openings[rival, banked]
        hold[:, :, 0] = 0
        best = np.where(won[:, :, :target], 1, np.maximum(roll / throws, hold))
        change = np.abs(best - wins[:, :, :target]).max()
        wins[:, :, :target] = best
        if change < SETTLED:
            return wins[:, :, 0]


def dicehall(model: Model) -> Floats:
    by_need: Floats = np.array(solve(model).wins).reshape(model.size + 1, -1)
    return by_need[:0:-1, :0:-1]


def _run(solver: Callable[[Model], Floats], model: Model) -> Run:
    started = time.perf_counter()
    wins = solver(model)
    seconds = time.perf_counter() - started
    peak_kib = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return Run(seconds, int(peak_kib) * 1024 / 1e6, wins)


def run(solver: Callable[[Model], Floats], model: Model) -> Run:
    """In a fresh process, whose whole peak is counted, Python and NumPy included."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_run, solver, model).result()


def seconds(runs: list[Run]) -> float:
    return median(each.seconds for each in runs)


def summary(runs: list[Run]) -> str:
    return f"{seconds(runs):.2f} s, {max(each.peak_mb for each in runs):.0f} MB"
