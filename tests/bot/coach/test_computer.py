from collections import defaultdict
from itertools import product
from math import sqrt

import pytest

from bot.coach import computer
from bot.games.contract import HOUSE, MoveContext
from bot.games.pig import PIG
from bot.games.pig.actions import ComputerTurn
from bot.games.pig.state import Pig, Player
from tests.support import dice
from tests.support.odds import close, odds_for


def seated(*levels, **options):
    players = tuple(Player(-2 - index, level) for index, level in enumerate(levels))
    return Pig(players=players, **options)


@pytest.mark.parametrize(
    ("level", "sides", "holds_at"), [("steady", 6, 20), ("steady", 20, 209), ("easy", 6, 8)]
)
def test_the_simple_levels_hold_at_a_total_scaled_to_the_die(level, sides, holds_at):
    assert computer.plan(seated(level, sides=sides), None).switches == (holds_at,)


@pytest.mark.parametrize(("variant", "easy", "steady"), [("two-dice", 8, 19), ("big", 11, 27)])
def test_the_simple_levels_hold_at_a_total_that_suits_the_variant(variant, easy, steady):
    plans = [computer.plan(seated(level, variant=variant), None) for level in ("easy", "steady")]
    assert [plan.switches for plan in plans] == [(easy,), (steady,)]


def test_a_perfect_player_waits_for_its_odds():
    assert computer.plan(seated("perfect", "easy"), lambda game: None) is None


def turn_outcomes(plan, need):
    """The chance of banking each total, with a win as `need`."""
    reach, banked = [1.0] + [0.0] * (need + 6), {}
    for total in range(need):
        if reach[total] and plan.holds_at(total):
            banked[total] = reach[total]
        elif reach[total]:
            for face in range(2, 7):
                reach[total + face] += reach[total] / 6
    return {**banked, need: sum(reach[need:])}


@pytest.mark.parametrize(
    ("holds_at", "first", "second"),
    [(20, 0.571498430277, 0.508342064547), (25, 0.551273833124, 0.490864725686)],
)
def test_perfect_plans_have_the_exact_chances_against_a_fixed_hold(holds_at, first, second):
    odds, ours, theirs = odds_for(100, 6), defaultdict(lambda: 1.0), defaultdict(lambda: 1.0)
    fixed = {need: turn_outcomes(ComputerTurn((holds_at,)), need) for need in range(1, 101)}
    for need, rival in product(range(1, 101), repeat=2):
        our_turn = turn_outcomes(ComputerTurn(odds.turn(need, rival).switches()), need)
        gain = sum(p * theirs[need - total, rival] for total, p in our_turn.items())
        survive = sum(p * ours[need, rival - t] for t, p in fixed[rival].items() if t < rival)
        bust, their_bust = 1 - sum(our_turn.values()), 1 - sum(fixed[rival].values())
        ours[need, rival] = (gain + bust * survive) / (1 - bust * their_bust)
        theirs[need, rival] = survive + their_bust * ours[need, rival]
    assert (ours[100, 100], theirs[100, 100]) == close((first, second))


def test_perfect_beats_steady_54_percent_of_the_time():
    games, odds, rolls, plans, wins = 10_000, odds_for(100, 6), dice.Random(3), {}, 0
    for number in range(games):
        game = seated(*("perfect", "steady")[:: 1 if number % 2 else -1])
        while not game.ending:
            position = (game.turn, *((p.level, p.score) for p in game.players))
            if position not in plans:
                plans[position] = computer.plan(game, lambda _: odds)
            game = PIG.apply(
                game, HOUSE, plans[position], rolls, MoveContext(edition=PIG.edition)
            ).state
        wins += game.player(game.winner).level == "perfect"
    assert wins / games == pytest.approx(0.539920247412, abs=3 * sqrt(0.25 / games))
