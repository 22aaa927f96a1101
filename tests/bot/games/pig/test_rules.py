import pytest

from bot.games.contract import HOUSE, Tally
from bot.games.pig import actions
from bot.games.refusal import Refused
from tests.support.pig import Players


def test_a_one_loses_the_turn_total_and_not_the_score():
    pig = Players(1)
    pig.roll(6)
    pig.do(0, actions.Hold())
    pig.roll(5, 4, 1)
    assert (pig.scores, pig.game.turn_total) == ([6], 0)


def test_reaching_the_target_wins_without_a_hold():
    pig = Players(2, target=10)
    assert pig.roll(1, 1, 5, 4).state.winner is None
    assert pig.roll(2).tallies == [Tally(0, played=1, won=1, contested=1), Tally(1, played=1)]
    assert (pig.game.winner, pig.scores) == (0, [11, 0])


def test_a_win_against_the_computer_is_not_contested():
    assert Players(1, target=2, opponent="easy").roll(2).tallies == [Tally(0, played=1, won=1)]


def test_seats_close_at_exactly_half_an_odd_target_rounded_up():
    pig = Players(1, target=9)
    pig.roll(4)
    assert pig.do(0, actions.Hold()).state.seats_open
    pig.roll(2)
    assert not pig.do(0, actions.Hold()).state.seats_open


def test_each_rematch_moves_the_opening_seat_on_and_keeps_the_wins():
    pig, openers = Players(3, target=2), []
    for _ in range(4):
        openers.append(pig.roll(2).state.winner)
        pig.do(0, actions.Rematch())
    assert openers == [0, 1, 2, 0] and pig.scores == [0, 0, 0]
    assert pig.game.player(0).wins == 2


@pytest.mark.parametrize(("leaver", "next_up"), [(0, 1), (1, 2), (2, 1)])
def test_the_die_stays_with_the_right_player_when_someone_leaves(leaver, next_up):
    pig = Players(3)
    pig.roll(1, 5)
    pig.do(leaver, actions.Leave())
    assert pig.game.current.seat == next_up
    assert pig.game.turn_total == (0 if leaver == 1 else 5)


@pytest.mark.parametrize(("turns", "winner"), [(2, None), (3, 1)])
def test_leaving_is_a_loss_from_the_third_turn(turns, winner):
    pig = Players(2)
    pig.roll(*[1, 1] * turns)
    step = pig.do(0, actions.Leave())
    assert step.state.winner == winner and len(step.tallies) == (2 if winner else 0)


def test_someone_who_left_with_a_loss_cannot_come_back():
    pig = Players(3)
    pig.roll(*[1] * 9)
    pig.do(0, actions.Leave())
    with pytest.raises(Refused, match="gone"):
        pig.do(0, actions.Join())


def test_a_roll_forgives_a_missed_turn():
    pig = Players(2)
    pig.roll(1)
    for _ in range(3):
        pig.time_out()
        pig.roll(1, 1, 1)
    assert len(pig.game.players) == 2


def test_a_player_who_stays_beats_one_who_walks_away():
    pig = Players(2)
    pig.roll(*[1] * 6)
    pig.time_out()
    pig.roll(1)
    assert pig.time_out().state.winner == 1


def test_nobody_wins_when_both_walk_away():
    pig = Players(2)
    pig.roll(*[1] * 6)
    steps = [pig.time_out() for _ in range(3)]
    assert pig.game.ending == "deserted" and not any(step.tallies for step in steps)


def test_a_computer_may_roll_on_past_a_total_at_which_it_would_have_held():
    for faces, score in (([5], 5), ([4, 4, 6], 14)):
        pig = Players(1, opponent="perfect")
        pig.roll(1)
        pig.do(HOUSE, actions.ComputerTurn((5, 7, 12)), *faces)
        assert pig.scores == [0, score]
