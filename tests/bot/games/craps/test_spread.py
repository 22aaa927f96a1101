"""Repeat, and the standing orders that work from the same spread."""

import pytest

from bot.games.craps.actions import PlaceCall, Remove, Repeat, SetOrders, TakeOdds
from bot.games.craps.events import OrdersStopped, Placed
from bot.games.craps.narration import narrate
from bot.games.refusal import Refused
from bot.text.markup import lines
from bot.text.messages import english
from tests.support.felt import Felt

SPREAD = {"pass": 2, "place 6": 6, "place 8": 6}


def after_two_points_and_a_seven_out():
    felt = Felt()
    for name, amount in SPREAD.items():
        felt.bet(name, amount)
    felt.throw(4, 4)
    felt.bet("pass", 2)
    felt.throw(5)
    felt.do(TakeOdds())
    felt.throw(7)
    return felt


def placed(step):
    return {event.wager.name: event.added // 100 for event in step.events if type(event) is Placed}


def test_repeat_rebuilds_the_spread_and_skips_nothing():
    felt = after_two_points_and_a_seven_out()
    step = felt.do(Repeat())
    assert felt.bets() == SPREAD and "Skipped" not in str(step.events)


@pytest.mark.parametrize("line", ["pass", "don't pass"])
def test_a_line_bet_made_by_hand_is_left_as_it_is(line):
    felt = after_two_points_and_a_seven_out()
    felt.bet(line, 1)
    assert placed(felt.do(Repeat())) == {"place 6": 6, "place 8": 6}


@pytest.mark.parametrize("line", ["pass", "don't pass"])
@pytest.mark.parametrize("throws", [[11], [4, 7], [4, 4, 5, 7]])
def test_coming_out_without_repeating_first_costs_the_spread_nothing(line, throws):
    felt = Felt()
    felt.bet(line, 25)
    felt.bet("field", 5)
    felt.throw(4, 7, *throws)
    assert placed(felt.do(Repeat())) == {line: 25, "field": 5}


def test_the_credit_that_coming_out_stakes_is_part_of_a_spread():
    felt = Felt()
    felt.throw(4)
    felt.bet("place 6", 6)
    felt.throw(7)
    assert placed(felt.do(Repeat())) == {"pass": 1, "place 6": 6}


@pytest.mark.parametrize(
    ("name", "amount", "left"), [("place 6", None, {}), ("place 6", 2, {"place 6": 4})]
)
def test_what_was_taken_down_is_not_repeated(name, amount, left):
    felt = after_two_points_and_a_seven_out()
    felt.do(Repeat())
    felt.throw(4)
    felt.do(Remove(name, amount=amount))
    felt.do(Remove("odds"))
    felt.throw(7)
    felt.do(Repeat())
    felt.throw(5)
    assert felt.bets() == {"pass": 2, "place 8": 6, **left}


def test_odds_go_behind_a_new_point_at_the_same_multiple():
    felt = Felt()
    felt.bet("pass", 2)
    felt.throw(4)
    felt.do(TakeOdds(5))
    felt.throw(4)
    felt.bet("pass", 4)
    felt.throw(9, 5)
    assert felt.bets() == {"pass": 4} and placed(felt.do(Repeat())) == {"odds 9": 10}


def test_odds_follow_one_repeat_and_a_lower_limit_does_not_wear_the_multiple_down():
    felt = Felt()
    felt.bet("pass", 2, seat=1)
    felt.throw(6)
    felt.do(TakeOdds(), seat=1)
    felt.throw(6)
    for point, odds in ((4, 6), (8, 10)):
        felt.do(Repeat(), seat=1)
        felt.throw(point)
        assert felt.bets(1) == {"pass": 2, f"odds {point}": odds}
        felt.throw(point)
    felt.bet("pass", 2, seat=1)
    felt.throw(5)
    assert felt.bets(1) == {"pass": 2}


def test_repeat_restores_bets_and_not_the_call():
    felt = Felt()
    felt.throw(6)
    felt.do(PlaceCall("inside", 5))
    felt.throw(7, 8)
    assert placed(felt.do(Repeat())) == {"place 5": 5, "place 8": 6, "place 9": 5}


def test_a_bet_that_was_not_made_last_round_is_forgotten():
    felt = Felt()
    felt.bet("horn", 4)
    felt.bet("hard 8", 1)
    felt.throw(4, 7)
    felt.bet("field", 1)
    felt.throw(4, 7)
    assert placed(felt.do(Repeat())) == {"pass": 1, "field": 1}


def test_a_natural_or_a_round_sat_out_forgets_no_place_bet():
    felt = after_two_points_and_a_seven_out()
    felt.throw(11)
    felt.do(Repeat())
    assert felt.bets() == SPREAD
    felt.bet("place 5", 5, seat=1)
    felt.throw(4, 7)
    felt.throw(4, 4, seat=1)
    assert "place 6" in placed(felt.do(Repeat()))


def test_a_bet_that_came_too_late_is_not_forgotten():
    felt = Felt()
    felt.bet("pass", 3, seat=1)
    felt.bet("field", 1, seat=1)
    felt.throw(4, 4, 5)
    assert placed(felt.do(Repeat(), seat=1)) == {"field": 1}
    felt.throw(5)
    assert placed(felt.do(Repeat(), seat=1)) == {"pass": 3, "field": 1}


def test_it_says_that_the_bets_are_on_the_table_only_when_they_are():
    felt = Felt()
    felt.bet("pass", 3, seat=1)
    felt.throw(4)
    with pytest.raises(Refused, match="all still on the table"):
        felt.do(Repeat(), seat=1)
    felt.throw(4, 5)
    with pytest.raises(Refused, match="`pass` goes down before a come-out"):
        felt.do(Repeat(), seat=1)
    felt.throw(5)
    for line in ("don't pass", "pass"):
        felt.bet(line, 1, seat=1)
        with pytest.raises(Refused, match=f"you have 1 on {line}"):
            felt.do(Repeat(), seat=1)
        felt.do(Remove(line), seat=1)


def with_pass_and_come_backed():
    felt = Felt()
    felt.bet("pass", 2)
    felt.throw(6)
    felt.bet("come", 1)
    felt.throw(9)
    felt.do(TakeOdds())
    felt.throw(7)
    return felt


def test_odds_follow_even_if_the_only_missing_bet_has_to_wait():
    felt = with_pass_and_come_backed()
    felt.bet("pass", 2)
    assert "Until then" not in english(lines(*narrate(felt.do(Repeat()).events, str, {})))
    felt.throw(8)
    assert felt.bets() == {"pass": 2, "odds 8": 10}


def test_odds_follow_a_come_bet_that_travels_as_the_point_is_made():
    felt = with_pass_and_come_backed()
    felt.throw(4)
    felt.do(Repeat())
    felt.throw(4)
    assert felt.bets() == {"come 4": 1, "odds 4": 3}


def test_a_bet_that_is_not_on_the_table_can_be_taken_out_of_the_spread():
    felt = with_pass_and_come_backed()
    felt.do(Repeat())
    for name in ("odds", "come"):
        felt.do(Remove(name))
    felt.do(SetOrders(repeat=True))
    felt.throw(8)
    assert felt.bets() == {"pass": 2}


@pytest.mark.parametrize("name", ["iron cross", None], ids=["the call", "everything"])
def test_taking_down_several_bets_takes_those_that_have_just_come_down_too(name):
    felt = Felt()
    felt.do(PlaceCall("iron cross", 5))
    felt.throw(4)
    felt.do(Remove(name))
    with pytest.raises(Refused, match="all still on the table"):
        felt.do(Repeat())


def test_short_of_credits_the_usual_bets_come_first_and_the_rest_share_a_line():
    felt = Felt(17)
    felt.bet("eleven", 1)
    felt.do(PlaceCall("outside", 2))
    felt.throw(6, 7)
    felt.net[0] = -1400
    *_, skipped = narrate(felt.do(Repeat()).events, str, {})
    assert felt.bets() == {"pass": 1, "place 4": 2}
    assert english(skipped).startswith("Skipped place 5, place 9, place 10 and eleven. It takes")


def test_a_spread_from_the_first_edition_is_repeated():
    felt = Felt(edition=1)
    felt.bet("pass", 2)
    felt.bet("place 6", 6)
    felt.throw(4)
    felt.do(TakeOdds())
    felt.throw(7)
    assert felt.do(Repeat(), edition=3).staked == 800 and felt.bets() == {"pass": 2, "place 6": 6}


def test_auto_odds_backs_each_bet_as_it_gets_its_number_and_leaves_down_what_was_taken_down():
    felt = Felt()
    felt.bet("pass", 2, seat=1)
    felt.throw(4)
    felt.do(SetOrders(odds=True), seat=1)
    assert felt.bets(1) == {"pass": 2, "odds 4": 6}
    felt.do(Remove("odds"), seat=1)
    felt.bet("come", 1, seat=1)
    felt.bet("don't come", 1, seat=1)
    felt.throw(6, 11)
    assert felt.bets(1) == {"pass": 2, "come 6": 1, "odds 6": 5, "don't come 6": 1, "lay odds 6": 6}


def test_auto_repeat_puts_each_bet_back_as_soon_as_it_may_go_down():
    felt = Felt()
    felt.bet("pass", 2, seat=1)
    felt.do(PlaceCall("iron cross", 5), seat=1)
    felt.do(SetOrders(repeat=True), seat=1)
    cross = felt.bets(1)
    felt.throw(4)
    felt.do(TakeOdds(4), seat=1)
    felt.bet("come", 1, seat=1)
    felt.throw(9, 5)
    assert felt.bets(1) == cross | {"odds 4": 4, "come 9": 1}
    felt.throw(7)
    assert felt.bets(1) == cross
    felt.throw(10, seat=1)
    assert felt.bets(1) == cross | {"odds 10": 4, "come": 1}
    felt.do(Remove("field"), seat=1)
    felt.throw(8, seat=1)
    assert "field" not in felt.bets(1)


def test_a_rolls_own_winnings_pay_for_the_orders_that_follow_it():
    felt = Felt(5)
    felt.bet("field", 5, seat=1)
    felt.do(SetOrders(repeat=True), seat=1)
    felt.throw(3, 6)
    assert felt.bets(1) == {"field": 5} and felt.free(1) == 0
    assert OrdersStopped(1, "credits") in felt.throw(8).events
    assert not felt.table.player(1).has_orders


@pytest.mark.parametrize(("credits", "max_bet", "why"), [(23, 100, "credits"), (99, 5, "limit")])
def test_orders_that_cannot_be_met_whole_stop_and_bet_nothing(credits, max_bet, why):
    felt = Felt(credits)
    felt.do(PlaceCall("6 and 8", 6), seat=1)
    felt.do(SetOrders(True, True), seat=1)
    assert OrdersStopped(1, why) in felt.throw(4, 7, max_bet=max_bet).events
    assert felt.bets(1) == {} and not felt.table.player(1).has_orders


def test_orders_stop_after_a_whole_hand_in_which_their_owner_did_nothing():
    felt = Felt()
    felt.bet("place 6", 6, seat=1)
    felt.bet("hard 8", 1)
    felt.do(SetOrders(repeat=True), seat=1)

    def hand():
        felt.table = felt.table.hand_dice_to(0)
        return felt.throw(4, 7)

    hand()
    felt.bet("field", 1, seat=1)
    hand()
    assert felt.bets(1) == {"place 6": 6, "field": 1}
    assert OrdersStopped(1, "idle") in hand().events and felt.bets(1) == {}
