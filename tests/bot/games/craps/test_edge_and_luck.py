"""The two parts of a net: what the house edge cost, and luck."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from math import floor, sqrt
from random import Random

import pytest

from bot.games.craps import actions, edges
from bot.games.craps.bets import BETS
from bot.games.craps.events import Removed, Settled
from bot.games.craps.payouts import tallies
from bot.games.craps.state import Wager
from bot.games.credits import CREDIT, SHARES, Split
from bot.games.refusal import Refused
from tests.support import dice
from tests.support.felt import Felt


def edge_in(step):
    return Fraction(sum(tally.edge for tally in step.tallies), SHARES * CREDIT)


@pytest.mark.parametrize(
    ("name", "credits", "cost"),
    [
        ("pass", 180, Fraction(180 * 7, 495)),
        ("any seven", 180, 30),
        ("odds 5", 1, 0),
        ("place 6", 6, Fraction(1, 11)),
        ("place 6", 1, Fraction(6, 11) - Fraction(5, 11) * Fraction(116, 100)),
        ("lay odds 5", 1, Fraction(4, 10) - Fraction(6, 10) * Fraction(66, 100)),
    ],
)
def test_a_bet_costs_its_expected_loss_as_it_is_really_paid(name, credits, cost):
    assert edges.cost_of_deciding(Wager(0, name, credits * CREDIT)) == cost * CREDIT * SHARES


def test_only_the_bets_on_a_whole_hand_are_rounded_to_a_share():
    def is_exact(name):
        ends = edges.outcomes(name, edges.START).items()
        exact = sum(chance * floor(700 * profit) for profit, chance in ends)
        return edges.worth(name, 700) == exact * SHARES

    assert [name for name in BETS if not is_exact(name)] == ["fire", "small", "tall", "all"]


def test_a_push_is_a_decided_bet():
    felt = Felt()
    felt.bet("don't pass", 22)
    step = felt.throw(12)
    assert edge_in(step) == Fraction(3, 10) and step.net == {} and step.tallies[0].played == 0


@pytest.mark.parametrize("how", [actions.Remove(), actions.Leave(), actions.Close("moderator")])
def test_a_dont_bet_that_comes_down_after_its_point_adds_the_advantage_that_it_had(how):
    felt = Felt()
    felt.bet("don't pass", 66)
    felt.bet("place 5", 5)
    assert edge_in(felt.throw(4)) == 0
    felt.do(actions.TakeOdds())
    assert edge_in(felt.do(actions.Remove("don't pass", amount=33))) == 11 + Fraction(33 * 3, 220)
    assert edge_in(felt.do(how)) == 11 + Fraction(33 * 3, 220)


def test_one_that_comes_down_before_any_roll_costs_nothing():
    felt = Felt()
    felt.bet("don't pass", 10)
    assert not felt.do(actions.Remove()).tallies


@pytest.mark.parametrize("net", [0, 1, -1, 2000, -12345])
@pytest.mark.parametrize("edge", [0, 1, 989, 990, 1980, 4_223_340])
def test_the_two_parts_add_up_to_the_net(net, edge):
    split = Split.of(net, edge)
    assert split.luck - split.edge == net and abs(split.edge * SHARES - edge) <= SHARES / 2


@pytest.mark.slow
def test_luck_averages_zero_over_a_long_run_of_every_bet_with_take_downs():
    felt, random, rolling = Felt(10**7), Random(1), dice.Random(1)
    luck, nets, came_down = defaultdict(list), Counter(), 0

    def do(action):
        nonlocal came_down
        with suppress(Refused):
            for event in felt.do(action, dice=rolling).events:
                for tally in tallies([event]) if isinstance(event, Settled | Removed) else ():
                    luck[event.wager.name].append(tally.net + tally.edge / SHARES)
                    nets[event.wager.name] += tally.net
                    came_down += isinstance(event, Removed)

    often = ["don't pass", "don't come", "fire", "all", "any seven"]
    for _ in range(3000):
        for name in [*often, *random.sample([*BETS], 12)]:
            if not felt.table.wager(0, name):
                do(actions.PlaceBet(name, random.choice([1, 2, 7])))
        do(actions.TakeOdds())
        if random.random() < 0.5 and (mine := felt.table.wagers):
            wager = random.choice([w for w in mine if w.bet.against and w.number] or mine)
            do(actions.Remove(wager.name, wager.number, random.choice([None, 1])))
        do(actions.Roll() if felt.table.point else actions.ComeOut())
    do(actions.Close("moderator"))

    def deviations(total, names):
        """By the spread that the bets can have, since a long shot may never have come in."""
        variance = 0
        for name in names:
            ends = edges.outcomes(name, edges.START).items()
            variance += len(luck[name]) * 18 * CREDIT**2 * sum(p * win**2 for win, p in ends)
        return abs(total) / sqrt(variance)

    assert luck.keys() == BETS.keys() and came_down > 500 and nets.total() == felt.net[0]
    for name in (name for name, bet in BETS.items() if not bet.behind):
        assert deviations(sum(luck[name]), [name]) < 4, name
    for names in (["don't pass", "don't come"], ["any seven"]):
        assert deviations(sum(sum(luck[name]) for name in names), names) < 2.5
        assert deviations(sum(nets[name] for name in names), names) > 3  # It would show a bias.
    for name in (name for name, bet in BETS.items() if bet.behind):
        assert abs(sum(luck[name])) < 4 * sqrt(sum(each**2 for each in luck[name])), name
