import json
import random
from pathlib import Path
from statistics import mean

import pytest

from tests.support.odds import close, odds_for

# Scores at the start of a turn and each player's chance, from the mover. Good to three places.
SOLVED = json.loads(Path(__file__).with_name("pig_more_reference.json").read_text())
GAMES = [(100, 6, "classic"), (100, 6, "two-dice"), (100, 6, "big"), (40, 2, "classic")]
GAMES += [(1, 6, "classic"), (10**6, 10**6, "classic"), (10**6, 2, "classic")]


@pytest.mark.parametrize(("seats", "average", "worst"), [(1, 0.51, 2.36), (3, 0.58, 2.80)])
def test_the_error_against_the_three_player_solution_is_as_documented(seats, average, worst):
    errors = []
    for scores, solved in SOLVED["three_players"]:
        chances = odds_for(100).turn(*(100 - score for score in scores)).chances(0)
        errors += [100 * abs(chances[seat] - solved[seat]) for seat in range(seats)]
    assert (mean(errors), max(errors)) == pytest.approx((average, worst), abs=0.005)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_any_position_has_chances_that_add_up_and_a_plan_that_can_win(game):
    odds, rng, target = odds_for(*game), random.Random(0), game[0]
    for _ in range(40):
        needs = [rng.choice([1, target, rng.randint(1, target)]) for _ in range(rng.randint(2, 10))]
        turn = odds.turn(*needs)
        chances = turn.chances(rng.randrange(needs[0]))
        assert len(chances) == len(needs) and sum(chances) == close(1) and min(chances) >= 0
        assert all(switch > 0 for switch in turn.switches())


@pytest.mark.parametrize("players", [3, 4, 10])
def test_of_level_players_the_earlier_seat_has_the_better_chance(players):
    chances = odds_for(100).turn(*[100] * players).chances(0)
    assert chances == sorted(chances, reverse=True)
    assert 1 / players < chances[0] < 1.4 / players


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("target", [501, 1000, 10**6])
def test_in_a_long_race_a_hold_is_worth_what_it_leads_to(players, target):
    odds, rivals = odds_for(target), [target] * (players - 1)
    promised = odds.turn(target, *rivals).choice(25).hold
    assert promised == pytest.approx(odds.turn(*rivals, target - 25).chances(0)[-1], abs=0.02)


def test_another_opponent_never_helps():
    odds = odds_for(100)
    chances = [odds.turn(60, *[70] * rivals).choice(0).roll for rivals in range(1, 10)]
    assert chances == sorted(chances, reverse=True)
