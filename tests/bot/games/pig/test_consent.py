import random
from contextlib import suppress

import pytest

from bot.games.contract import HOUSE, Tally
from bot.games.pig import PIG, actions, consent, events, seating
from bot.games.refusal import Refused
from tests.support.pig import Players

ANN, BO, CY = 0, 1, 2


def has_clock(pig):
    return PIG.timer(pig.game, 90).is_for_a_turn


def alone_for_three_turns(**options):
    pig = Players(1, **options)
    for _ in range(3):
        pig.roll(4)
        pig.do(ANN, actions.Hold())
    return pig


def test_a_join_starts_no_clock_and_costs_nothing_until_the_next_roll():
    for way_out in (actions.Stop(), actions.Leave()):
        pig = alone_for_three_turns()
        pig.do(BO, actions.Join())
        pig.do(CY, actions.Join())
        assert not has_clock(pig) and not pig.do(ANN, way_out).tallies


def test_holding_agrees_to_nothing():
    pig = Players(1, target=20)
    pig.roll(4)
    pig.do(BO, actions.Join())
    pig.do(ANN, actions.Hold())
    pig.roll(6, 6, 6)
    assert not has_clock(pig)
    assert pig.roll(6).tallies == [Tally(BO, played=1, won=1)]


def test_those_who_have_agreed_stay_bound_whoever_joins():
    pig = Players(2)
    pig.roll(*[1] * 6)
    pig.do(CY, actions.Join())
    assert has_clock(pig)
    with pytest.raises(Refused, match="no player can stop"):
        pig.do(ANN, actions.Stop())
    assert Tally(ANN, played=1) in pig.do(ANN, actions.Leave()).tallies


@pytest.mark.parametrize("arrival", [(CY, actions.Join()), (ANN, actions.AddComputer("easy"))])
def test_a_newcomer_does_not_hold_up_a_win_by_resignation(arrival):
    pig = Players(2)
    pig.roll(*[1] * 6)
    pig.do(*arrival)
    assert pig.do(ANN, actions.Leave()).tallies == [
        Tally(ANN, played=1),
        Tally(BO, played=1, won=1, contested=1),
    ]


def test_leaving_is_no_loss_to_someone_who_has_not_rolled():
    pig = alone_for_three_turns()
    pig.do(BO, actions.Join())
    pig.roll(2)
    assert has_clock(pig) and not pig.do(ANN, actions.Leave()).tallies


def test_leaving_is_a_loss_to_a_computer_but_not_to_nobody():
    assert not alone_for_three_turns().do(ANN, actions.Leave()).tallies
    pig = Players(1, opponent="easy")
    pig.roll(*[1] * 6)
    assert pig.do(ANN, actions.Leave()).tallies == [Tally(ANN, played=1)]
    assert pig.game.winner == -2


def test_rematches_against_someone_who_no_longer_rolls_are_no_wins_against_people():
    pig = Players(2, target=1)
    assert pig.roll(1, 1, 2).tallies[0].contested
    for _ in range(4):
        pig.do(ANN, actions.Rematch())
        assert not has_clock(pig)
        assert pig.do(ANN, actions.Roll(), 2, waited=90).tallies == [Tally(ANN, played=1, won=1)]


def test_after_a_resignation_the_last_one_left_wins():
    pig = Players(3)
    pig.roll(*[1] * 7)
    pig.do(ANN, actions.Leave())
    assert pig.do(BO, actions.Leave()).tallies == [Tally(CY, played=1, won=1, contested=1)]
    assert consent.rated_seats(pig.game) == [CY, ANN]


@pytest.mark.parametrize("opponent", [None, "easy"])
def test_after_a_resignation_a_kick_leaves_no_winner_and_no_game_to_win(opponent):
    pig = Players(3, opponent=opponent)
    pig.roll(*[1] * 12)
    assert pig.do(ANN, actions.Leave()).tallies == [Tally(ANN, played=1)]
    assert not pig.do(BO, actions.Kick()).tallies
    assert pig.game.is_over and pig.game.winner is None and not consent.rated_seats(pig.game)


def test_after_a_kick_that_leaves_two_rivals_they_play_on():
    pig = Players(4, target=6)
    pig.roll(*[1] * 12)
    pig.do(ANN, actions.Leave())
    pig.do(BO, actions.Kick())
    assert pig.roll(6).tallies[0] == Tally(CY, played=1, won=1, contested=1)


def with_bo_ahead(players):
    pig = Players(players, target=12)
    pig.roll(*[1] * (3 * players + 1), 6)
    pig.do(BO, actions.Hold())
    return pig


def test_a_kick_of_the_leader_gives_no_win_for_playing_on_alone_or_by_default():
    pig = with_bo_ahead(2)
    pig.do(BO, actions.Kick())
    assert not pig.roll(6, 6).tallies and pig.game.is_over and not pig.game.players[0].wins
    pig = with_bo_ahead(3)
    assert not pig.do(BO, actions.Kick()).state.ending
    assert pig.do(CY, actions.Leave()).tallies == [Tally(CY, played=1)]
    assert pig.game.ending == "unseating"


@pytest.mark.parametrize("passes_him", [False, True])
def test_after_a_kick_a_win_by_default_takes_more_than_the_kicked_player_had(passes_him):
    pig = with_bo_ahead(3)
    pig.roll(6)
    pig.do(CY, actions.Hold())  # Level with Bo.
    pig.roll(6, 2)  # Ann is not ahead until she has banked it.
    pig.do(BO, actions.Kick())
    if passes_him:
        pig.do(ANN, actions.Hold())
    assert pig.do(CY, actions.Leave()).state.winner == (ANN if passes_him else None)


def test_a_kick_of_someone_who_is_level_gives_no_win_by_default():
    pig = with_bo_ahead(3)
    pig.roll(6)
    pig.do(CY, actions.Hold())
    pig.do(BO, actions.Kick())
    assert pig.do(ANN, actions.Leave()).tallies == [Tally(ANN, played=1)]
    assert pig.game.ending == "unseating"


def test_a_kick_of_someone_who_trails_takes_no_win_away():
    pig = with_bo_ahead(3)
    pig.do(ANN, actions.Kick())
    assert pig.do(CY, actions.Leave()).state.winner == BO


def test_removing_the_last_computer_after_a_resignation_leaves_a_winner():
    pig = Players(2, opponent="easy")
    pig.roll(*[1] * 9)
    pig.do(BO, actions.Leave())
    assert pig.do(ANN, actions.RemoveComputer(-2)).state.winner == ANN


def test_a_resignation_is_no_win_for_someone_who_came_later():
    pig = Players(2)
    pig.roll(*[1] * 7)
    pig.do(CY, actions.Join())
    pig.roll(1)
    pig.do(ANN, actions.Leave())
    assert not pig.do(BO, actions.Kick()).tallies
    assert pig.roll(*[5] * 20).tallies == [Tally(CY, played=1, won=1)]


@pytest.mark.parametrize(("scored_first", "rated"), [(False, [ANN, BO, CY]), (True, [ANN, BO])])
def test_ratings_are_between_those_seated_before_anyone_scored(scored_first, rated):
    pig = Players(2)
    pig.roll(3)
    pig.do(ANN, actions.Hold()) if scored_first else pig.roll(1)
    pig.do(CY, actions.Join())
    pig.roll(1, 1, *[5] * 20)
    assert consent.rated_seats(pig.game) == rated


@pytest.mark.parametrize(("last_face", "is_late"), [(4, False), (5, True)])
def test_a_turn_total_of_twenty_is_as_good_as_scored(last_face, is_late):
    pig = Players(1)
    pig.roll(5, 5, 5, last_face)
    assert pig.do(BO, actions.Join()).events == [events.Joined(BO, is_late)]


def test_with_no_clock_an_idle_newcomer_can_be_passed_over_and_the_first_player_cannot():
    pig = Players(1)
    pig.roll(4)
    pig.do(BO, actions.Join())
    with pytest.raises(Refused, match="no clock"):
        pig.do(BO, actions.Roll(), 6, waited=900)
    pig.do(ANN, actions.Hold())
    pig.roll(5)
    with pytest.raises(Refused, match="another 60 s"):
        pig.do(ANN, actions.Roll(), 6, waited=30)
    pig.do(ANN, actions.Roll(), 6, waited=90)
    assert (pig.scores, pig.game.turn_total, has_clock(pig)) == ([4, 5], 6, True)


@pytest.mark.parametrize("games_away", [0, 2])
def test_wins_wait_for_a_player_who_leaves_and_comes_back(games_away):
    pig = Players(2, target=2)
    pig.roll(1, 2)
    pig.do(ANN, actions.Rematch())
    pig.do(BO, actions.Leave())
    for _ in range(games_away):
        pig.roll(2)
        pig.do(ANN, actions.Rematch())
    assert pig.do(BO, actions.Join()).state.player(BO).wins == 1


def test_leaving_and_rejoining_does_not_take_the_rating_out_of_a_game():
    pig = Players(2)
    pig.roll(1, 1, 4)
    pig.do(ANN, actions.Hold())
    pig.do(BO, actions.Leave())
    assert pig.do(BO, actions.Join()).events == [events.Joined(BO, too_late_to_rate=False)]
    pig.roll(1, 1, *[6] * 16)
    assert consent.rated_seats(pig.game) == [ANN, BO]


def test_a_game_remembers_only_so_many_computers():
    pig = Players(1)
    for _ in range(seating.MAX_COMPUTERS):
        [joined] = pig.do(ANN, actions.AddComputer("easy")).events
        pig.do(ANN, actions.RemoveComputer(joined.seat))
    with pytest.raises(Refused, match="30 computers"):
        pig.do(ANN, actions.AddComputer("easy"))


class Witness:
    """Keeps its own account of who joined and rolled when, from the events alone."""

    def __init__(self, seats):
        self.seated = {*seats}
        self.agreed = set()  # Pairs: the first has agreed to play the second.
        self.rolled = set()  # Pairs: the first has rolled with the second there.
        self.late = set()
        self.have_rolled = set()
        self.has_scored = False

    def see(self, event):
        seat = getattr(event, "seat", None)
        pairs = {(seat, other) for other in self.seated - {seat}}
        match event:
            case events.Joined():
                self.agreed = {pair for pair in self.agreed if seat not in pair} | pairs
                self.seated.add(seat)
                self.late |= {seat} - self.have_rolled if self.has_scored else set()
            case events.Rolled():
                self.agreed |= pairs
                self.rolled |= pairs
                self.have_rolled.add(seat)
            case events.Held(banked=banked) | events.TimedOut(banked=banked):
                self.has_scored |= banked > 0
            case events.Left():
                self.seated.remove(seat)

    def rivals(self, seat):
        return {other for one, other in self.rolled if one == seat and (other, one) in self.rolled}

    def any_bound(self):
        return any({*pair} <= self.seated and pair[::-1] in self.agreed for pair in self.agreed)


def test_in_random_play_nothing_counts_without_consent():
    rng, seen = random.Random(12), {"loss": 0, "contested": 0, "rated": 0, "clock": 0}
    kinds = [actions.Join(), actions.Leave(), actions.Kick(), actions.Hold(), actions.Roll(), None]
    for _ in range(300):
        pig, witness = Players(1), Witness([ANN])
        while not pig.game.ending:
            [action] = rng.choices(kinds, [6, 0.7, 0.2, 15, 60, 3])
            moves = isinstance(action, actions.Roll | actions.Hold)
            seat = pig.game.current.seat if moves else rng.randrange(4)
            if not action and not has_clock(pig):
                continue
            with suppress(Refused):
                step = pig.do(seat if action else HOUSE, action or PIG.timeout, rng.randint(1, 6))
                for event in step.events:
                    witness.see(event)
                for tally in step.tallies:
                    assert witness.rivals(tally.seat) or (tally.won and not tally.contested)
                    seen["loss"] += not tally.won
                    seen["contested"] += tally.contested
                assert pig.game.ending or has_clock(pig) == witness.any_bound()
                seen["clock"] += not pig.game.ending and has_clock(pig)
        rated = {*consent.rated_seats(pig.game)}
        assert not rated & witness.late and all(witness.rivals(seat) for seat in rated)
        seen["rated"] += bool(rated)
    assert min(seen.values()) > 20
