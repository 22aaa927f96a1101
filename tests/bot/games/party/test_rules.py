import pytest

from bot.games.contract import HOUSE, MoveContext
from bot.games.party import PARTY, events
from bot.games.party.actions import Choose, Join, Kick, Leave, Open, Start, Stop, Timeout
from bot.games.refusal import Refused
from tests.support.dice import Script

ROLL, HOLD = Choose("roll"), Choose("hold")


class Room:
    def __init__(self, people, *faces, target=100):
        """With faces, the party has started."""
        self.party = PARTY.empty
        self.do(0, Open(target))
        for seat in range(1, people):
            self.do(seat, Join())
        if faces:
            self.do(0, Start(), *faces)

    def do(self, seat, action, *faces):
        """The move must roll exactly these dice."""
        dice = Script(*faces)
        self.step = PARTY.apply(self.party, seat, action, dice, MoveContext(edition=PARTY.edition))
        assert not dice.faces
        self.party = self.step.state
        return self.step

    def all_choose(self, choices, *faces):
        *first, last = choices.items()
        for seat, action in first:
            assert not self.do(seat, action).moves_on
        return self.do(*last, *faces)

    def time_out(self, *faces):
        return self.do(HOUSE, Timeout(), *faces)

    @property
    def scores(self):
        return [player.score for player in self.party.players]

    @property
    def still_in(self):
        return [player.seat for player in self.party.still_in]


def test_holding_banks_the_shared_total_and_a_one_takes_it_from_the_rest():
    room = Room(3, 5)
    room.all_choose({0: HOLD, 1: ROLL, 2: ROLL}, 4)
    assert (room.scores, room.still_in, room.party.turn_total) == ([5, 0, 0], [1, 2], 9)
    step = room.all_choose({1: HOLD, 2: ROLL}, 1, 3)
    assert step.events == [
        events.Held((1,), 9),
        events.Rolled(1),
        events.Busted((2,), 9),
        events.Rolled(3, opens_round=True),
    ]
    assert (room.scores, room.still_in, room.party.turn_total) == ([5, 9, 0], [0, 1, 2], 3)


def test_a_round_that_opens_on_a_one_gives_way_to_the_next():
    room = Room(2, 1, 1, 6)
    assert (room.party.round, room.party.rolls, room.scores) == (3, (6,), [0, 0])


def test_a_choice_can_be_changed_and_tells_the_others_nothing():
    room = Room(2, 5)
    assert room.do(0, ROLL).events == room.do(0, HOLD).events == []
    with pytest.raises(Refused, match="already"):
        room.do(0, HOLD)
    assert not any(player.choice for player in PARTY.without_secrets(room.party).players)
    room.do(1, ROLL, 2)
    assert room.scores == [5, 0]


def test_a_choice_is_for_one_roll_and_one_who_is_in():
    room = Room(3, 5)
    room.all_choose({0: HOLD, 1: ROLL, 2: ROLL}, 4)
    with pytest.raises(Refused, match="too late"):
        room.do(1, Choose("hold", after=1))
    with pytest.raises(Refused, match="no choice to make"):
        room.do(0, ROLL)
    assert room.do(1, Choose("hold", after=2)).state.player(1).choice == "hold"


def test_silence_holds_and_after_two_whole_rounds_sits_out_until_a_press():
    room = Room(2, 5)
    for next_face in (4, 3):
        room.do(0, HOLD)
        room.time_out(next_face)
    assert events.SitOut((1,)) in room.step.events
    assert (room.scores, room.still_in) == ([9, 9], [0])
    room.do(0, HOLD, 2)  # Nobody waits for them, and they score nothing.
    assert room.scores == [12, 9]
    room.do(0, ROLL, 2)
    assert room.do(1, ROLL).events == [events.Returned(1, is_late=True)] and room.still_in == [0]
    room.do(0, HOLD, 6)
    assert room.still_in == [0, 1]


@pytest.mark.parametrize(
    ("press", "choice"), [(HOLD, "hold"), (Choose("hold", 0), None), (Join(), None)]
)
def test_whoever_is_back_by_a_rounds_first_choice_is_in_it(press, choice):
    room = Room(2, 5)
    for next_face in (4, 3):
        room.do(0, HOLD)
        room.time_out(next_face)
    assert room.do(1, press).events == [events.Returned(1)]
    assert room.still_in == [0, 1] and room.party.player(1).choice == choice


def test_a_round_with_a_press_or_with_no_choice_in_it_is_not_a_silent_one():
    room = Room(2, 5)
    room.time_out(1, 1, 4)
    assert [player.silent for player in room.party.players] == [1, 1]
    room.all_choose({0: ROLL, 1: ROLL}, 2)
    room.time_out(3)
    room.time_out(3)
    room.do(0, Choose("roll", after=0))  # Late, but a press.
    assert [player.silent for player in room.party.players] == [0, 1]


def test_when_everyone_is_silent_nobody_wins_and_nothing_counts():
    room = Room(3, 5)
    room.time_out(4)
    step = room.time_out()
    assert (room.party.ending, room.party.winners, step.tallies) == ("deserted", (), ())


def test_the_round_is_played_out_and_the_highest_score_wins():
    room = Room(3, 6, target=5)
    room.all_choose({0: HOLD, 1: ROLL, 2: ROLL}, 2)
    assert not room.party.ending
    step = room.all_choose({1: HOLD, 2: ROLL}, 1)
    assert (room.party.winners, room.scores) == ((1,), [6, 8, 0])
    assert [(t.seat, t.played, t.won) for t in step.tallies] == [(0, 1, 0), (1, 1, 1), (2, 1, 0)]


def test_after_a_tie_everyone_plays_on_and_anyone_may_win():
    room = Room(3, 5, target=5)
    room.all_choose({0: HOLD, 1: HOLD, 2: ROLL}, 1, 6)
    assert events.Tied((0, 1), 5) in room.step.events and room.still_in == [0, 1, 2]
    room.all_choose({2: HOLD, 0: ROLL, 1: ROLL}, 1)
    assert room.party.winners == (2,)


def test_the_win_is_shared_after_three_extra_rounds():
    room = Room(2, 5, target=5)
    for extra in (1, 2, 3):
        room.all_choose({0: HOLD, 1: HOLD}, 2)
        assert room.party.extra_rounds == extra
    step = room.all_choose({0: HOLD, 1: HOLD})
    assert room.party.winners == (0, 1) and [tally.won for tally in step.tallies] == [1, 1]


def test_a_latecomer_plays_from_the_next_round_and_it_counts_only_then():
    room = Room(2, 5, target=5)
    room.do(2, Join())
    assert room.still_in == [0, 1]
    room.all_choose({0: ROLL, 1: ROLL}, 1, 6)
    room.do(3, Join())
    assert room.still_in == [0, 1, 2]
    step = room.all_choose({2: HOLD, 0: ROLL, 1: ROLL}, 1)
    assert [tally.seat for tally in step.tallies] == [0, 1, 2]


def test_nobody_waits_for_a_leaver_who_cannot_dodge_the_result_or_keep_their_points():
    room = Room(4, 5, target=8)
    room.all_choose({0: HOLD, 1: ROLL, 2: ROLL, 3: ROLL}, 3)
    room.do(0, Leave())
    assert room.party.host == 1 and room.do(0, Join()).state.player(0).score == 0
    room.do(1, HOLD)
    room.do(3, Leave())
    step = room.do(2, Leave())
    assert room.party.winners == (1,) and [tally.seat for tally in step.tallies] == [0, 1, 2, 3]


def in_the_last_round():
    """Seat 0 has banked 13 of the 10. Seats 1 and 2 are in with 7, and 3 is out with 5."""
    room = Room(4, 4, target=10)
    room.all_choose({0: ROLL, 1: ROLL, 2: ROLL, 3: ROLL}, 4)
    room.all_choose({0: HOLD, 1: ROLL, 2: ROLL, 3: ROLL}, 1, 5)
    room.all_choose({0: HOLD, 1: ROLL, 2: ROLL, 3: HOLD}, 2)
    return room


def test_a_kick_of_a_rival_for_the_win_leaves_no_winner():
    room = in_the_last_round()
    room.all_choose({1: ROLL, 2: ROLL}, 4)
    assert not room.do(0, Kick()).tallies and room.party.ending == "unseating"
    room = in_the_last_round()
    room.all_choose({1: HOLD, 2: ROLL}, 4)
    assert not room.do(2, Kick()).tallies and room.party.ending == "unseating"
    room = in_the_last_round()  # Nobody else is near the target.
    assert not room.do(0, Kick()).tallies and room.party.ending == "unseating"
    room = in_the_last_round()  # Nobody else would roll on.
    room.do(1, HOLD)
    assert not room.do(2, Kick()).tallies and room.party.ending == "unseating"


@pytest.mark.parametrize("goes", [Leave(), Kick(), None], ids=["leaves", "kicked", "silent"])
def test_after_a_kick_of_the_leader_nobody_wins_once_the_last_rival_has_gone(goes):
    room = Room(3, 2, target=6)
    room.all_choose({0: ROLL, 1: HOLD, 2: ROLL}, 2)
    room.all_choose({0: ROLL, 2: ROLL}, 1, 2)
    room.do(1, Kick())
    if goes:
        room.do(2, goes)
    for action, *faces in ((ROLL, 4), (HOLD,)):
        room.do(0, action, *(faces if goes or action == HOLD else []))
        if not goes and action == ROLL:
            room.time_out(*faces)
    assert room.party.ending == "unseating" and not room.step.tallies


@pytest.mark.parametrize("seat", [2, 3])
def test_a_kick_of_someone_who_trails_ends_nothing_and_counts_nothing_for_them(seat):
    room = in_the_last_round()
    assert not room.do(seat, Kick()).moves_on
    with pytest.raises(Refused, match="moderator unseated you"):
        room.do(seat, Join())
    tallies = room.time_out().tallies
    assert room.party.winners == (0,) and {each.seat for each in tallies} == {0, 1, 2, 3} - {seat}


@pytest.mark.parametrize("someone_joins", [False, True])
def test_whoever_a_kick_leaves_alone_wins_only_against_a_newcomer(someone_joins):
    room = Room(3, 2, target=8)
    room.do(2, Leave())
    room.do(1, Kick())
    if someone_joins:
        room.do(3, Join())
    room.do(0, HOLD, 6)
    room.do(0, HOLD)
    if someone_joins:
        room.do(3, HOLD)
    assert room.party.ending and room.party.winners == (0,) * someone_joins
    assert bool(room.step.tallies) == someone_joins


def on_14_8_and_6():
    """In that order of seats. All three are in the next round, with 5 to hold."""
    room = Room(3, 6, target=20)
    room.all_choose({0: ROLL, 1: ROLL, 2: HOLD}, 2)
    room.all_choose({0: ROLL, 1: HOLD}, 6)
    room.do(0, HOLD, 5)
    return room


@pytest.mark.parametrize(
    ("kicked", "leaver", "winners"),
    [(2, 1, (0,)), (1, 2, (0,)), (2, 0, (1,)), (1, 0, ()), (0, 1, ()), (0, 2, ())],
)
def test_the_last_one_left_wins_only_if_they_were_ahead_of_the_kicked(kicked, leaver, winners):
    room, [last] = on_14_8_and_6(), {0, 1, 2} - {kicked, leaver}
    room.do(kicked, Kick())
    room.do(leaver, Leave())
    room.do(last, ROLL, 6)
    room.do(last, ROLL, 6)
    room.do(last, HOLD)
    assert room.party.ending and room.party.winners == winners
    assert bool(room.step.tallies) == bool(winners)


def test_a_leader_keeps_the_win_when_the_last_rival_falls_silent_after_a_kick():
    room = on_14_8_and_6()
    room.do(1, Kick())
    room.do(0, ROLL)
    room.time_out(2)
    assert room.do(0, HOLD).state.winners == (0,)


@pytest.mark.parametrize("visit", ["stays", "leaves", "leaves in the next round"])
def test_points_that_were_won_alone_after_a_kick_take_more_than_a_visitor_to_count(visit):
    room = on_14_8_and_6()
    room.do(0, Kick())
    room.do(2, Leave())
    room.do(1, ROLL, 6)
    room.do(1, ROLL, *[2] if visit != "leaves in the next round" else [1, 6])
    room.do(2, Join())
    if visit == "leaves in the next round":
        room.do(1, ROLL, 5)
        room.do(1, HOLD, 2)
    if visit != "stays":
        room.do(2, Leave())
    assert not room.do(1, HOLD).tallies and room.party.ending == "unseating"


def test_a_leader_gets_no_win_by_kicking_every_rival():
    room = on_14_8_and_6()
    room.do(2, Kick())
    room.do(1, Kick())
    room.do(0, ROLL, 2)
    assert not room.do(0, HOLD).tallies and room.party.ending == "unseating"


def test_an_early_kick_is_forgotten_once_two_have_played_past_that_score():
    room = Room(3, 2, target=8)
    room.do(1, Kick())
    room.all_choose({0: HOLD, 2: HOLD}, 6)
    room.do(2, Leave())
    assert room.do(0, HOLD).state.winners == (0,)


def test_the_lobby_takes_two_to_fifty_and_only_its_host_starts_or_stops_it():
    with pytest.raises(Refused, match="at least two"):
        Room(1, 5)
    room = Room(50)
    for seat, action, why in (
        (50, Join(), "full, at 50"),
        (1, Start(), "Only the host"),
        (1, Stop(), "but the host"),
        (1, ROLL, "presses Start"),
        (1, Open(), "already on"),
    ):
        with pytest.raises(Refused, match=why):
            room.do(seat, action)
    room.do(0, Start(), 4)
    with pytest.raises(Refused, match="no player can stop"):
        room.do(0, Stop())
    assert Room(2).do(0, Stop()).state.ending == "stopped"
    assert Room(2).time_out().state.ending == "expired"


@pytest.mark.parametrize("target", [0, -1, 1001])
def test_the_target_is_from_1_to_1000(target):
    with pytest.raises(Refused, match="from 1 to 1,000"):
        Room(2, target=target)
    assert Room(2, target=1000).party.target == 1000
