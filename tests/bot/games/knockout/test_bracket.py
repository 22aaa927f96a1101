"""The bracket, for every size of field and any order of results and withdrawals."""

import random
from collections import Counter

import pytest

from bot.games.contract import HOUSE, MoveContext
from bot.games.knockout import KNOCKOUT, MOST_PLAYERS, Draw, Knockout, Report
from bot.games.knockout.bracket import Verdict, bracket, places_for
from bot.games.refusal import Refused
from bot.games.tournament import actions

SIZES = range(2, MOST_PLAYERS + 1)


def after(state, action, seat=HOUSE):
    return KNOCKOUT.apply(state, seat, action, None, MoveContext()).state


def drawn(players):
    seats = tuple(range(players))
    return after(Knockout(stage="play", entrants=seats), Draw(seats))


def won(pairing, winner):
    [loser] = {*pairing.players} - {winner}
    return Report(pairing.number, Verdict(winner, (100, 50), True), {loser: "beaten"})


def test_the_lines_are_the_usual_ones():
    assert [seed + 1 for seed in places_for(8)] == [1, 8, 4, 5, 2, 7, 3, 6]


def test_byes_go_to_the_top_seeds_who_then_meet_as_late_as_they_can():
    for players in SIZES:
        state, lines = drawn(players), len(places_for(players))
        byes = [verdict.winner for verdict in state.verdicts.values()]
        assert lines // 2 < players <= lines and sorted(byes) == [*range(lines - players)]
        while pairings := state.open_pairings:
            best, other = sorted(pairings[0].players)
            assert best + other == 2 ** (pairings[0].rounds_left + 1) - 1
            state = after(state, won(pairings[0], best))
        assert state.champions == (0,)


def test_whatever_happens_it_ends_and_nobody_plays_on_who_is_out():
    rng, endings = random.Random(31), Counter()
    for players in SIZES:
        for leaving in (0.1, 0.6):
            state, played, decided = drawn(players), [], {}
            while not state.ending:
                pairings = state.open_pairings
                seats = [seat for pairing in pairings for seat in pairing.players]
                assert len({*seats}) == len(seats) == 2 * len(pairings) > 0
                pairing = rng.choice(pairings)
                if state.still_in and rng.random() < leaving:
                    going = rng.choice((actions.Leave(), actions.Disqualify()))
                    state = after(state, going, rng.choice(state.still_in))
                elif walkover := state.walkover_in(pairing):
                    state = after(state, Report(pairing.number, walkover, {}))
                else:
                    played.append(winner := rng.choice(pairing.players))
                    state = after(state, won(pairing, winner))
                assert decided.items() <= state.verdicts.items()
                decided = state.verdicts
            shuffled = dict(rng.sample([*decided.items()], len(decided)))
            assert bracket(state.seeds, shuffled) == state.pairings
            assert all(each.verdict.winner in (None, *each.players) for each in state.pairings)
            assert len(state.still_in) <= 1
            assert [*state.champions] == [seat for seat in state.still_in if seat in played]
            endings[bool(state.champions)] += 1
    assert min(endings[True], endings[False]) > 5


def test_a_pairing_has_one_result_and_only_from_the_house():
    state = drawn(4)
    first, second = state.open_pairings
    decided = after(state, won(first, 0))
    stranger = Report(second.number, Verdict(0, (100, 0), True), {1: "beaten", 2: "beaten"})
    for report, seat in ((won(first, 3), HOUSE), (stranger, HOUSE), (won(second, 1), 1)):
        with pytest.raises(Refused):
            after(decided, report, seat)


def test_a_final_that_was_won_before_its_loser_went_still_gives_the_title():
    state = after(drawn(2), actions.Leave(), 1)
    assert after(state, won(state.open_pairings[0], 0)).champions == (0,)
