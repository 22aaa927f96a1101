"""Dice that a test controls."""

import random
from collections import deque

from bot.engine import dice

TRUE_FACE = dice.face


class Script:
    """Gives these faces in order, straight to the rules."""

    def __init__(self, *faces):
        self.faces = deque(faces)

    def roll(self, sides):
        face = self.faces.popleft()
        assert 1 <= face <= sides
        return face


class Random:
    def __init__(self, seed):
        self._random = random.Random(seed)

    def roll(self, sides):
        return self._random.randint(1, sides)


class Loaded:
    """Stands in for `dice.face`. Like a real die of a seed, one that is asked for again repeats.

    With nothing scripted, the dice are the true ones, from seeds that are the same on every run.
    """

    def __init__(self):
        self.waiting = deque()
        self._given = {}
        self._seeds = random.Random(0)

    def script(self, *faces):
        self.waiting.extend(faces)

    def totals(self, *totals):
        for total in totals:
            self.script(*pair(total))

    def face(self, seed, number, mix, sides):
        key = (seed, number, mix)
        if key not in self._given and self.waiting:
            self._given[key] = self.waiting.popleft()
        return self._given.get(key) or TRUE_FACE(seed, number, mix, sides)

    def new_seed(self):
        return self._seeds.randbytes(dice.SEED_BYTES).hex()


def pair(total):
    """Two faces that make the total, the easy way where there is one."""
    first = min(6, total - 1)
    return first, total - first
