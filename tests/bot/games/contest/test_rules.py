import random

import msgspec
import pytest

from bot.games.contest import CONTEST
from bot.games.contract import HOUSE, MoveContext
from bot.games.craps import actions as craps
from bot.games.craps.bets import BETS
from bot.games.refusal import Refused
from bot.games.tournament import actions
from bot.games.tournament.state import Terms
from tests.support.dice import Random, Script, pair

ANN, BOB = 0, 1


class Table:
    def __init__(self, players=2, rolls=10):
        self.state = CONTEST.empty
        self.do(HOUSE, actions.Open(Terms(rolls=rolls)))
        for seat in range(players):
            self.do(seat, actions.Join())
        self.do(HOUSE, actions.Start())

    def do(self, seat, action, dice=None):
        step = CONTEST.apply(self.state, seat, action, dice, MoveContext(edition=7))
        assert not step.tallies and not CONTEST.stakes(step.state)
        self.state = step.state

    def bet(self, seat, name, amount):
        self.do(seat, craps.PlaceBet(name, amount))

    def roll(self, *totals):
        """Those after the first are for rolling out."""
        dice = Script(*(face for total in totals for face in pair(total)))
        self.do(HOUSE, actions.Timeout(), dice)
        assert not dice.faces

    def rolls(self, *totals):
        for total in totals:
            self.roll(total)

    @property
    def chips(self):
        return [bettor.chips / 100 for bettor in self.state.bettors]

    def bets(self, seat):
        return {w.name: w.stake // 100 for w in self.state.bettor(seat).own.table.wagers}


@pytest.mark.parametrize("rolls", [9, 101])
def test_the_number_of_rolls_has_limits(rolls):
    with pytest.raises(Refused, match="from 10 to 100"):
        Table(rolls=rolls)


def test_the_line_is_staked_for_whoever_has_not_chosen_on_the_side_that_they_chose_last():
    table = Table()
    table.bet(ANN, "don't pass", 40)
    table.rolls(7, 3)
    assert table.chips == [1000 - 40 + 10, 1000 + 10 - 10]


@pytest.mark.parametrize(
    "moves",
    [[craps.PlaceBet("pass", 9)], [craps.PlaceBet("pass", 10), craps.Remove("pass", None, 1)]],
)
def test_less_than_ten_on_the_line_is_refused(moves):
    table = Table()
    with pytest.raises(Refused, match="needs 10 on the line"):
        for move in moves:
            table.do(ANN, move)


def test_all_that_is_left_will_do_and_there_is_no_rebuy():
    table = Table()
    for amount in (500, 496):
        table.bet(ANN, "pass", amount)
        table.roll(2)
    table.bet(ANN, "pass", 4)
    table.roll(2)
    assert table.chips == [0, 970]
    with pytest.raises(Refused, match="no rebuys"):
        table.bet(ANN, "field", 1)
    table.do(BOB, craps.Ready(), Script(3, 4))  # Nobody waits for her.
    assert table.chips == [0, 980]


def test_chips_that_are_parked_in_bets_that_are_off_do_not_dodge_the_line():
    table = Table()
    table.bet(ANN, "place 6", 500)
    table.bet(ANN, "place 8", 500)
    table.roll(2)
    assert table.chips == [990, 990] and table.bets(ANN) == {"place 6": 500, "place 8": 490}


def test_every_bets_limit():
    table = Table()
    table.bet(ANN, "don't pass", 200)
    table.bet(BOB, "pass", 200)
    table.roll(6)
    for bet in BETS.values():
        seat = ANN if bet.against else BOB
        if bet.family == "hand":
            with pytest.raises(Refused, match="A contest has no"):
                table.bet(seat, bet.name, 1)
        elif not bet.is_line and (not bet.behind or bet.number == 6):
            table.bet(seat, bet.name, None)
            most = 25 if bet.family in ("one roll", "hop") else 500
            assert table.bets(seat)[bet.name] == most
            with pytest.raises(Refused, match=f"limit of {most}"):
                table.bet(seat, bet.name, 1)
            table.do(seat, craps.Remove(bet.name))


def test_standing_odds_stop_at_the_limit_and_last_while_their_owner_presses_ready():
    table = Table(rolls=20)
    table.bet(ANN, "pass", 101)
    table.do(ANN, craps.SetOrders(odds=True))
    table.roll(6)
    assert table.bets(ANN) == {"pass": 101, "odds 6": 500}
    for total in (7, 4, 7, 4, 7, 4):
        table.do(ANN, craps.Ready())
        table.roll(total)
    assert table.bets(ANN) == {"pass": 10, "odds 4": 30}


def test_after_the_last_roll_line_and_come_bets_are_decided_and_the_rest_come_back():
    table = Table()
    table.do(ANN, craps.SetOrders(odds=True, repeat=True))
    table.rolls(4, *[3] * 8)
    for name, amount in (("come", 20), ("place 8", 60), ("field", 5), ("hard 10", 7)):
        table.bet(ANN, name, amount)
    table.roll(9, 8, 4, 9)
    # The field, then pass with 30 at 2:1, and the come bet without odds. The 8 pays nothing.
    assert table.chips == [1000 + 5 + 10 + 60 + 20, 1010]
    assert table.state.champions == (ANN,) and not table.bets(ANN)
    with pytest.raises(Refused, match="over"):
        table.bet(ANN, "field", 5)


def test_only_a_bet_of_ones_own_that_faced_a_roll_can_win_and_equals_share():
    table = Table(players=4)
    for seat in (0, 1, 2):
        table.bet(seat, "field", 100)
    table.do(2, craps.Remove())
    table.rolls(*[7] * 10)
    assert table.chips == [1000, 1000, 1100, 1100] and table.state.champions == (0, 1)


def test_it_has_no_champion_if_nobody_bets_or_everyone_leaves():
    idle, deserted = Table(), Table()
    idle.rolls(*[7] * 10)
    deserted.bet(ANN, "field", 5)
    deserted.roll(4)
    for seat in (BOB, ANN):
        deserted.do(seat, actions.Leave())
    assert {(each.state.ending, each.state.champions) for each in (idle, deserted)} == {
        ("played", ())
    }


def test_no_bet_changes_what_others_can_see_and_nobody_stakes_more_than_they_have():
    rng, dice, accepted = random.Random(3), Random(3), 0
    for _ in range(20):
        table = Table(players=3, rolls=20)
        while not table.state.ending:
            seen = msgspec.json.encode(CONTEST.without_secrets(table.state))
            for _ in range(6):
                bet = craps.PlaceBet(
                    rng.choice([*BETS, *["come", "pass"] * 9]), rng.choice([None, 12, 300])
                )
                others = (
                    craps.Repeat(),
                    craps.TakeOdds(),
                    craps.Press(),
                    craps.SetOrders(True, True),
                )
                try:
                    table.do(rng.randrange(3), rng.choice([bet, bet, bet, rng.choice(others)]))
                    accepted += 1
                except Refused:
                    pass
            assert msgspec.json.encode(CONTEST.without_secrets(table.state)) == seen
            table.do(HOUSE, actions.Timeout(), dice)
            assert all(0 <= b.own.table.stakes[b.seat] <= b.chips for b in table.state.bettors)
        assert not any(table.bets(seat) for seat in range(3))
    assert accepted > 300
