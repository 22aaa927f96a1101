"""The review of a player's time at a Craps table."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from bot.coach import sitting
from bot.engine.moves import Move
from bot.games.contract import MoveContext
from bot.games.craps import CRAPS, actions
from bot.games.credits import SHARES
from bot.games.refusal import Refused
from data.database import to_json
from data.sittings import HandLog, TableLogs
from tests.support import dice
from tests.support.felt import Felt


class Logged(Felt):
    """One long hand."""

    def __init__(self, seed=0):
        super().__init__(10**5)
        self.moves, self.edge, self._random = [], 0, dice.Random(seed)

    def do(self, action, seat=0, dice=None, **context):
        source, faces = dice or self._random, []
        free = {other: self.free(other) for other in (0, 1)}

        class Noted:
            def roll(self, sides):
                faces.append(source.roll(sides))
                return faces[-1]

        step = super().do(action, seat, Noted())
        context = replace(MoveContext(**self.context), free=free)
        self.moves.append(to_json(Move(seat, action, context, faces, step.net)))
        self.edge += sum(tally.edge for tally in step.tallies if tally.seat == 0)
        return step

    def roll(self):
        self.do(actions.Roll() if self.table.point else actions.ComeOut(), self.table.shooter or 0)

    def review(self, seat=0):
        return sitting.review(TableLogs([HandLog(seat, to_json(CRAPS.empty), self.moves)], False))


def test_it_agrees_with_the_tallies_and_its_lines_end_luck_apart():
    table, random = Logged(), Random(0)
    for _ in range(300):
        for seat in (0, 1):
            with suppress(Refused):
                name = random.choice(["don't come", "place 6", "horn", "small", "lay 5", "come"])
                table.bet(name, random.randint(1, 9), seat)
                table.do(random.choice([actions.TakeOdds(), actions.Remove()]), seat)
        table.roll()
    table.bet("don't come" if table.table.point else "pass", 5)
    table.do(actions.Close("moderator"))
    review = table.review()
    assert review.split.net == table.net[0] and review.given_up > 0 and not review.undecided
    assert abs(review.split.edge * SHARES - table.edge) <= SHARES / 2
    first, last = review.marks[0], review.marks[-1]
    assert first.credits == first.without_luck == 10**7 and not review.has_other_credits
    assert last.credits - last.without_luck == review.split.luck and last.rolls == review.rolls


def test_a_very_long_sitting_is_reviewed_by_its_last_rolls(monkeypatch):
    monkeypatch.setattr(sitting, "MOST_ROLLS", 3)
    table = Logged()
    table.throw(2, 2, 7, 7, 11)
    review = table.review()
    assert (review.rolls, review.split.net, review.is_partial) == (3, 300, True)
    assert review.marks[0].credits == 10**7 - 200


@pytest.mark.parametrize(
    ("bets", "throws", "chance"),
    [
        ([], [7, 7, 7], (244 / 495) ** 3),
        ([], [4, 5, 5, 6, 7], 251 / 495),
        (["twelve"], [12], 1 / 36),
        (["twelve", "hop 6-6"], [12], 1 / 36),
        (["pass", "don't pass"], [12], 1 / 36),
        (["twelve"], [5] * 10, (35 / 36) ** 10),
        (["any seven"], [4] + [5] * 17, (5 / 6) ** 18),
    ],
)
def test_how_usual_the_luck_is(bets, throws, chance):
    table = Logged()
    for throw in throws:
        for name in bets:
            table.bet(name, 100)
        table.throw(throw)
    assert table.review().chance == pytest.approx(chance, rel=0.15)


@pytest.mark.parametrize(
    ("name", "throws", "chance"),
    [
        ("small", [2, 3, 4, 5, 6], 1 / 38),
        ("place 4", [5, 4, 4, 4], 1 / 27),
        ("all", [4, 2, 3, 5, 6, 8, 9, 10, 11, 12], 1 / 190),
        ("fire", [4, 4, 5, 5, 6, 6, 8, 8, 6, 7], 1 / 95),
    ],
)
def test_a_bet_that_takes_several_rolls_is_as_rare_as_its_win(name, throws, chance):
    table = Logged()
    table.bet(name, 100)
    table.throw(*throws)
    assert table.review().chance == pytest.approx(chance, rel=0.25)


def test_a_bet_that_is_still_in_play_has_no_part_in_it():
    table = Logged()
    table.bet("pass", 100)
    table.bet("all", 10)
    table.throw(4, 5, 6)
    for _ in range(2):
        table.bet("twelve", 1)
        table.throw(12)
    assert table.review().chance < 1 / 500 and table.review().undecided == 11000


def test_the_rest_of_a_dont_bet_winning_is_ordinary():
    table = Logged()
    table.bet("don't pass", 10)
    table.throw(6)
    table.do(actions.Remove("don't pass", amount=5))
    table.throw(7)
    assert table.review().chance > 0.2


@pytest.mark.slow
@pytest.mark.parametrize(
    "bets", [["pass"], ["place 6", "place 8", "field"], ["don't pass", "eleven"]]
)
def test_luck_is_called_rare_no_more_often_than_it_is(bets, monkeypatch):
    monkeypatch.setattr("bot.coach.sitting.luck.TRIALS", 1000)
    chances = []
    for seed in range(150):
        table = Logged(seed)
        for _ in range(20):
            for name in bets:
                with suppress(Refused):
                    if not table.table.wager(0, name):
                        table.bet(name, 6)
            with suppress(Refused):
                table.do(actions.TakeOdds())
            table.roll()
        chances.append(table.review().chance)
    assert 0.02 < sum(chance < 0.1 for chance in chances) / len(chances) < 0.25  # Both ways: 0.2.
