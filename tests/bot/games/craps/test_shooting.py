import random

import pytest

from bot.games.contract import HOUSE
from bot.games.craps import actions
from bot.games.craps.bets import BETS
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
    felt.do(actions.ComeOut(), seat=2)  # Only asks for the dice.
    felt.throw(7, 2, 4, 4)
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
    applied = 0
    for move in range(30_000):
        if move % 3000 == 0:
            felt.net.clear()
        name, seat = rng.choice([*BETS, *list(BETS)[:4] * 10]), rng.randrange(14)
        bet = actions.PlaceBet(name, rng.choice([None, 1, 7]))
        action = rng.choice(
            [bet, bet, rng.choice(simple), rng.choice([*simple, actions.Remove(name)])]
        )
        if rng.random() < 0.002:
            action, seat = actions.Timeout(), HOUSE
        solvent = felt.free(seat) >= 0
        try:
            felt.do(action, seat, dice.Random(move), waited=rng.choice([0, 20, 20, 100]))
        except Refused:
            continue
        applied += 1
        table = felt.table
        present = {player.seat for player in table.present}
        assert felt.free(seat) >= 0 or not solvent
        assert table.shooter in present or (table.shooter is None and not table.point)
        assert {*table.waiting} <= present and len(table.players) <= 12
        for wager in table.wagers:
            limit = 2000
            if odds := wager.bet.behind:
                flats = [w for w in table.wagers_of(wager.seat) if w.name in odds.flats]
                limit = odds.multiple * sum(w.stake for w in flats if w.number == odds.number)
            assert table.player(wager.seat) and 0 < wager.stake <= limit
    assert applied > 10_000
