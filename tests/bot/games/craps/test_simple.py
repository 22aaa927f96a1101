"""The test plan for the simple game."""

from fractions import Fraction
from itertools import product

import pytest

from bot.games.craps import actions
from bot.games.craps.narration import narrate
from bot.games.refusal import Refused
from bot.text.markup import sentences
from bot.text.messages import english
from tests.support.felt import Felt

POINTS = (4, 5, 6, 8, 9, 10)
ROLL, COME_OUT = actions.Roll(), actions.ComeOut()

# Name: credits before, the totals thrown (or an action), credits after, the point, the message.
PLAN = {
    "7 is a natural": (10, [7], 11, None, "a natural"),
    "11 is a natural": (10, [11], 11, None, "a natural"),
    **{f"{n} craps out": (10, [n], 9, None, "crapped out") for n in (2, 3, 12)},
    **{f"{n} becomes the point": (10, [n], 10, n, f"point is {n}") for n in POINTS},
    **{f"point {n} made": (10, [n, n], 11, None, "made the point") for n in POINTS},
    **{f"point {n} missed": (10, [n, 7], 9, None, "seven out") for n in POINTS},
    "other totals decide nothing": (10, [4, 2, 3, 5, 11, 12], 10, 4, "rolled 12 (6 + 6)."),
    "rolling with no point on": (10, [ROLL], 10, None, "No point is on"),
    "coming out with a point on": (10, [5, COME_OUT], 10, 5, "The point is 5."),
    "the last credit wins": (1, [6, 6], 2, None, "wins 1 on pass"),
    "the last credit is lost": (1, [2, COME_OUT], 0, None, "at least 1 credit"),
}


@pytest.mark.parametrize(("before", "moves", "after", "point", "told"), PLAN.values(), ids=PLAN)
def test_the_plan(before, moves, after, point, told):
    felt = Felt(before)
    for move in moves:
        if isinstance(move, int):
            message = english(sentences(*narrate(felt.throw(move).events, lambda _: "Jeff", {})))
        else:
            with pytest.raises(Refused) as refusal:
                felt.do(move)
            message = str(refusal.value)
    assert told in message
    assert (before + felt.net[0] / 100, felt.table.point) == (after, point)


def test_the_pass_line_wins_exactly_244_times_in_495():
    throws = list(product(range(1, 7), repeat=2))

    def net(*sequence):
        felt = Felt()
        felt.throw(*sequence)
        return felt.net[0]

    chance = Fraction(0)
    for first in throws:
        endings = [net(first)] if net(first) else [net(first, second) for second in throws]
        chance += Fraction(endings.count(100), 36 * (endings.count(100) + endings.count(-100)))
    assert chance == Fraction(244, 495)
