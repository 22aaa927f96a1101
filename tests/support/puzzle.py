"""Answering the daily puzzle, right or wrong as a test wants."""

import re

from tests.support.odds import odds_for

ASKED = r"You have (\d+), your opponent has (\d+), and your turn total is (\d+)"


def label_for(card, is_right):
    score, rival, total = map(int, re.search(ASKED, card.text).groups())
    best = odds_for(100, 6).turn(100 - score, 100 - rival).choice(total).best
    return "Roll" if (best == "roll") == is_right else "Hold"


async def solve(player, marks="11111"):
    card = await player.type("pig daily")
    for mark in marks:
        card = await player.press(card, label_for(card, mark == "1"))
    return card
