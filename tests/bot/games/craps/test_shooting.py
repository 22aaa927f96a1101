import random
from contextlib import suppress

import pytest

from bot.games.contract import HOUSE
from bot.games.craps import actions
from bot.games.craps.bets import BETS
from bot.games.craps.calls import CALLS
from bot.games.craps.events import DicePassed
from bot.games.refusal import Refused
from tests.support import dice
from tests.support.felt import Felt


def test_a_shooter_with_a_line_bet_of_their_own_stakes_nothing_more():
    felt = Felt()
    felt.bet("don't pass", 3)
    felt.throw(4)
    assert felt.bets() == {"don't pass": 3}


def test_a_shooter_who_cannot_cover_a_line_bet_passes_the_dice():
    felt = Felt(6)
    felt.bet("place 6", 6)
    felt.bet("field", 1, seat=1)
    felt.do(actions.ComeOut())
    assert (felt.table.shooter, felt.table.rolls) == (1, ())


def test_they_roll_without_one_if_nobody_else_can_take_the_dice():
    felt = Felt(6)
    felt.bet("place 6", 6)
    felt.throw(4, 6)
    assert felt.net[0] == 700


def test_the_shooter_keeps_the_dice_until_a_seven_out_while_others_have_bets():
    felt = Felt()
    felt.bet("pass", 1)
    felt.bet("place 6", 6, seat=1)
    felt.bet("place 8", 6, seat=2)
    felt.throw(7)
    felt.do(actions.ComeOut(), seat=2)  # Only asks for the dice.
    felt.throw(2, 4, 4)
    assert felt.table.shooter == 0
    assert felt.throw(5, 7).ends_hand and felt.table.shooter == 2


@pytest.mark.parametrize(("throws", "pause"), [([4], 15), ([11], 15), ([4, 4], 15), ([4, 5], 5)])
def test_company_gets_time_to_bet(throws, pause):
    felt = Felt(pauses=True)
    felt.bet("pass", 1)
    felt.bet("place 6", 6, seat=1)
    felt.throw(*throws, waited=15)
    with pytest.raises(Refused, match="1 s more to bet"):
        felt.throw(9, waited=pause - 1)
    assert felt.throw(9, waited=pause).moves_on
    felt.do(actions.Ready(), seat=1)
    assert felt.throw(10).moves_on


def test_betting_first_gives_nobody_the_dice():
    felt = Felt()
    felt.bet("field", 1)
    assert felt.table.shooter is None
    assert felt.throw(4, seat=1).moves_on and felt.table.shooter == 1


def seconds_waited(felt, *throws):
    """By a shooter who rolls as soon as the rules let them."""
    waits = []
    for throw in throws:
        for waited in range(16):
            with suppress(Refused):
                felt.throw(throw, waited=waited)
                break
        waits.append(waited)
    return waits


def test_a_player_who_lets_two_pauses_go_by_is_not_waited_for_until_they_bet_again():
    felt = Felt(pauses=True)
    for seat in range(1, 5):
        felt.bet("place 6", 6, seat)
    assert seconds_waited(felt, 4, *[5] * 39) == [0, 15, 5, *[0] * 37]
    felt.do(actions.Press("place 6"), seat=3)
    assert seconds_waited(felt, 5, 5, 5, 5) == [5, 5, 5, 0]


def test_ready_is_no_pause_let_go_by():
    felt = Felt(pauses=True)
    felt.bet("place 6", 6, seat=1)
    for total in (4, 5, 5, 5):
        felt.do(actions.Ready(), seat=1)
        felt.throw(total)
    assert seconds_waited(felt, 5) == [5]


@pytest.mark.parametrize("order", ["odds", "repeat"])
def test_a_player_on_standing_orders_is_not_waited_for(order):
    felt = Felt(pauses=True)
    felt.bet("place 6", 6, seat=1)
    felt.do(actions.SetOrders(**{order: True}), seat=1)
    assert seconds_waited(felt, 4, 5, 4, 11) == [0] * 4


def test_a_broke_player_is_not_waited_for_and_does_not_get_the_dice():
    felt = Felt(5, pauses=True)
    felt.bet("field", 5, seat=1)
    felt.bet("hard 8", 1, seat=2)
    felt.throw(6)
    felt.do(actions.Ready(), seat=2)
    assert felt.throw(7).events[-1] == DicePassed(2, broke=1)


@pytest.mark.parametrize("others_stake", [1, 6], ids=["with credits", "all in"])
def test_the_dice_pass_at_once_when_the_shooter_loses_their_last_credit(others_stake):
    felt = Felt(6)
    felt.bet("pass", 6)
    felt.bet("place 6", others_stake, seat=1)
    step = felt.throw(2)
    assert step.events[-1] == DicePassed(1, broke=0) and step.ends_hand
    assert felt.throw(4, seat=1).moves_on


def test_a_shooter_who_is_left_with_nothing_during_a_point_passes_the_dice_too():
    felt = Felt(6)
    felt.bet("don't pass", 1)
    felt.bet("pass", 1, seat=1)
    felt.throw(4)
    felt.do(actions.Remove())
    felt.bet("field", 6)
    assert not felt.throw(5).ends_hand and (felt.table.shooter, felt.table.point) == (1, 4)


def test_the_dice_skip_a_player_who_has_done_nothing_for_a_whole_hand():
    felt = Felt()
    felt.bet("place 6", 6)
    for seat in (1, 2):
        felt.bet("place 6", 6, seat)
        felt.do(actions.SetOrders(repeat=True), seat)
    assert felt.throw(4, 7).state.shooter == 1
    felt.bet("place 6", 6)
    felt.throw(4, seat=1)
    assert felt.throw(7, seat=1).state.shooter == 0


def test_the_dice_are_not_passed_to_a_player_with_no_credit():
    felt = Felt(5)
    felt.bet("horn", 5, seat=1)
    felt.throw(7)
    with pytest.raises(Refused, match="has a credit free"):
        felt.do(actions.PassDice())


def test_the_thirteenth_player_is_refused():
    felt = Felt()
    for seat in range(12):
        felt.bet("field", 1, seat)
    with pytest.raises(Refused, match="full"):
        felt.bet("field", 1, seat=12)


def test_random_play_keeps_every_limit_and_never_strands_a_table():
    rng, felt = random.Random(1), Felt(300, max_bet=20, pauses=True)
    simple = [actions.Roll(), actions.ComeOut()] * 8 + [actions.TakeOdds(), actions.Repeat()] * 2
    simple += [actions.Ready(), actions.PassDice(), actions.Leave(), actions.Remove()]
    simple += [actions.Press(), actions.Press(), actions.Press("odds"), actions.Press("across")]
    simple += [actions.SetOrders(True, True), actions.SetOrders(False, False)]
    simple += [actions.Remove("don't pass", amount=1), actions.Remove("don't come", amount=2)]
    applied = 0
    for move in range(30_000):
        if move % 3000 == 0:
            felt.net.clear()
        name, seat = rng.choice([*BETS, *list(BETS)[:4] * 10]), rng.randrange(14)
        bet = actions.PlaceBet(name, rng.choice([None, 1, 7]))
        if rng.random() < 0.1:
            bet = actions.PlaceCall(rng.choice([*CALLS]), rng.choice([None, 1, 5, 20]))
        action = rng.choice(
            [bet, bet, rng.choice(simple), rng.choice([*simple, actions.Remove(name)])]
        )
        if rng.random() < 0.002:
            action, seat = actions.Timeout(), HOUSE
        solvent = [other for other in range(14) if felt.free(other) >= 0]
        try:
            felt.do(action, seat, dice.Random(move), waited=rng.choice([0, 20, 20, 100]))
        except Refused:
            continue
        applied += 1
        table = felt.table
        present = {player.seat for player in table.present}
        assert all(felt.free(other) >= 0 for other in solvent)
        assert table.shooter in present or (table.shooter is None and not table.point)
        assert {*table.waiting} <= present and len(table.players) <= 12
        for wager in table.wagers:
            limit = 2000
            if odds := wager.bet.behind:
                flats = [w for w in table.wagers_of(wager.seat) if w.name in odds.flats]
                backed = [w for w in flats if w.number == wager.bet.number]
                limit = odds.multiple * sum(w.stake for w in backed)
            assert table.player(wager.seat) and 0 < wager.stake <= limit
    assert applied > 10_000
