import pytest

from bot.games.contract import HOUSE, Refused, Tally, Terms
from bot.games.pig import PIG, actions
from tests.support.dice import Script


class Table:
    def __init__(self, players, **options):
        self.game = PIG.empty
        self.do(0, actions.Start(**options))
        for seat in range(1, players):
            self.do(seat, actions.Join())

    def do(self, seat, action, *faces):
        step = PIG.apply(self.game, seat, action, Script(*faces), Terms())
        self.game = step.state
        return step

    def roll(self, *faces):
        for face in faces:
            step = self.do(self.game.current.seat, actions.Roll(), face)
        return step

    def time_out(self):
        return self.do(HOUSE, actions.Timeout())

    @property
    def scores(self):
        return [player.score for player in self.game.players]


def test_a_one_loses_the_turn_total_and_not_the_score():
    table = Table(1)
    table.roll(6)
    table.do(0, actions.Hold())
    table.roll(5, 4, 1)
    assert (table.scores, table.game.turn_total) == ([6], 0)


def test_reaching_the_target_wins_without_a_hold():
    table = Table(2, target=10)
    assert table.roll(5, 4).state.winner is None
    assert table.roll(2).tallies == [Tally(0, played=1, won=1, contested=1), Tally(1, played=1)]
    assert (table.game.winner, table.scores) == (0, [11, 0])


def test_a_win_against_the_computer_is_not_contested():
    assert Table(1, target=2, opponent="easy").roll(2).tallies == [Tally(0, played=1, won=1)]


def test_seats_close_at_exactly_half_an_odd_target_rounded_up():
    table = Table(1, target=9)
    table.roll(4)
    assert table.do(0, actions.Hold()).state.seats_open
    table.roll(2)
    assert not table.do(0, actions.Hold()).state.seats_open


def test_each_rematch_moves_the_opening_seat_on_and_keeps_the_wins():
    table, openers = Table(3, target=2), []
    for _ in range(4):
        openers.append(table.roll(2).state.winner)
        table.do(0, actions.Rematch())
    assert openers == [0, 1, 2, 0] and table.scores == [0, 0, 0]
    assert table.game.player(0).wins == 2


@pytest.mark.parametrize(("leaver", "next_up"), [(0, 1), (1, 2), (2, 1)])
def test_the_die_stays_with_the_right_player_when_someone_leaves(leaver, next_up):
    table = Table(3)
    table.roll(1, 5)
    table.do(leaver, actions.Leave())
    assert table.game.current.seat == next_up
    assert table.game.turn_total == (0 if leaver == 1 else 5)


@pytest.mark.parametrize(("turns", "winner"), [(2, None), (3, 1)])
def test_leaving_is_a_loss_from_the_third_turn(turns, winner):
    table = Table(2)
    table.roll(*[1, 1] * turns)
    step = table.do(0, actions.Leave())
    assert step.state.winner == winner and len(step.tallies) == (2 if winner else 0)


def test_someone_who_left_with_a_loss_cannot_come_back():
    table = Table(3)
    table.roll(*[1] * 9)
    table.do(0, actions.Leave())
    with pytest.raises(Refused, match="gone"):
        table.do(0, actions.Join())


def test_a_roll_forgives_a_missed_turn():
    table = Table(2)
    table.roll(1)
    for _ in range(3):
        table.time_out()
        table.roll(1, 1, 1)
    assert len(table.game.players) == 2


def test_a_player_who_stays_beats_one_who_walks_away():
    table = Table(2)
    table.roll(*[1] * 6)
    table.time_out()
    table.roll(1)
    assert table.time_out().state.winner == 1


def test_nobody_wins_when_both_walk_away():
    table = Table(2)
    table.roll(*[1] * 6)
    steps = [table.time_out() for _ in range(3)]
    assert table.game.ending == "abandoned" and not any(step.tallies for step in steps)


def test_a_computer_may_roll_on_past_a_total_at_which_it_would_have_held():
    for faces, score in (([5], 5), ([4, 4, 6], 14)):
        table = Table(1, opponent="perfect")
        table.roll(1)
        table.do(HOUSE, actions.ComputerTurn((5, 7, 12)), *faces)
        assert table.scores == [0, score]
