"""Answering the daily puzzle, right or wrong as a test wants."""

import re
from functools import cache

from bot.coach import solver
from bot.coach.odds import Model, Odds

ASKED = r"You have (\d+), your opponent has (\d+), and your turn total is (\d+)"


@cache
def _odds():
    return Odds(Model.of(100, 6), solver.solve(100, 6))


def label_for(card, is_right):
    score, rival, total = map(int, re.search(ASKED, card.text).groups())
    best = _odds().duel(100 - score, 100 - rival).choice(total).best
    return "Roll" if (best == "roll") == is_right else "Hold"


async def solve(player, marks="11111"):
    card = await player.type("pig daily")
    for mark in marks:
        card = await player.press(card, label_for(card, mark == "1"))
    return card
