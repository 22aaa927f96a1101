from collections import defaultdict
from itertools import product
from math import sqrt
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from bot.coach import computer
from bot.coach.review.accounts import Ledger
from bot.coach.review.plays import Play
from bot.games.contract import HOUSE, MoveContext
from bot.games.pig import PIG, turns
from bot.games.pig.actions import ComputerTurn
from bot.games.pig.state import Pig, Player
from cogs.pig.profile import HOLDING_AT_20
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


def given_away(levels, games, seed):
    """By each of two computers in each game, as a review books it. They take turns to open."""
    odds, rolls, lost = odds_for(100, 6), dice.Random(seed), defaultdict(list)
    for number in range(games):
        game = replace(seated(*levels), turn=number % 2)
        ledger = Ledger(odds, game, replace(game, winner=-2), None)
        while not game.ending:
            plan, mover = computer.plan(game, lambda _: odds), game.current.seat
            while not game.ending and game.current.seat == mover:
                holds = plan.holds_at(game.turn_total)
                step = turns.hold(game) if holds else turns.roll(game, (rolls.roll(6),))
                ledger.book(Play(game, mover, "hold" if holds else "roll", game := step.state))
        for seat, account in ledger.accounts.items():
            lost[seat].append(-account.causes["skill"])
    return lost[-2], lost[-3]


@pytest.mark.parametrize(
    ("opponent", "told"), [*zip(("perfect", "steady"), HOLDING_AT_20, strict=True)]
)
def test_what_holding_at_twenty_gives_away_is_what_a_profile_says(opponent, told):
    steady, other = given_away(("steady", opponent), games=600, seed=1)
    assert fmean(steady) == pytest.approx(told, abs=3 * stdev(steady) / sqrt(len(steady)))
    assert (max(other) == close(0)) == (opponent == "perfect")
