import pytest

from bot.games.craps.actions import PlaceCall, Press, Remove, TakeOdds
from bot.games.craps.remedies import Remedy
from bot.games.craps.typed import to_place, to_remove
from bot.games.refusal import Refused
from tests.support.felt import Felt


def test_press_doubles_the_last_rolls_winners_once():
    felt = Felt()
    felt.throw(4)
    for name in ("place 9", "place 6", "field"):
        felt.bet(name, 5)
    felt.throw(9)
    felt.do(Press())
    assert felt.bets() == {"pass": 1, "place 6": 5, "place 9": 10, "field": 10}
    with pytest.raises(Refused, match="no winner to press"):
        felt.do(Press())


def test_a_winner_of_an_earlier_roll_is_not_pressed():
    felt = Felt()
    felt.bet("place 6", 6)
    felt.throw(4, 6, 5)
    with pytest.raises(Refused, match="no winner to press"):
        felt.do(Press())


def test_a_point_that_is_made_presses_the_pass_bet_and_not_its_odds():
    felt = Felt()
    felt.throw(4)
    felt.do(TakeOdds())
    felt.throw(4)
    assert len(felt.do(Press()).events) == 1 and felt.bets() == {"pass": 2}


def test_any_bet_or_call_can_be_pressed_by_name():
    felt = Felt()
    felt.throw(4)
    felt.do(PlaceCall("inside", 5))
    felt.do(TakeOdds(1))
    for name in ("6 and 8", "place 6", "odds"):
        felt.do(Press(name))
    expected = {"pass": 1, "odds 4": 2, "place 5": 5, "place 6": 24, "place 8": 12, "place 9": 5}
    assert felt.bets() == expected


@pytest.mark.parametrize(
    ("press", "reason"),
    [
        (Press("place 6"), "would add 12 to `place 6`.*limit leaves room for 8"),
        (Press("6 and 8"), "limit leaves room for 8"),
        (Press("odds"), "already at its limit"),
        (Press("hard 4"), "you have 4 credits free"),
        (Press("pass"), "cannot be raised once it has a point"),
        (Press("field"), "nothing on `field`"),
        (Press("come", 5), "nothing on `come 5`"),
    ],
)
def test_a_press_keeps_to_the_limits(press, reason):
    felt = Felt(100, max_bet=20)
    felt.throw(4)
    felt.do(TakeOdds())
    for name, amount in (("place 6", 12), ("place 8", 1), ("hard 4", 5)):
        felt.bet(name, amount)
    if press.name == "hard 4":
        felt.net[0] -= felt.free(0) - 400
    with pytest.raises(Refused, match=reason):
        felt.do(press)


def test_a_come_bet_that_has_just_won_is_pressed_beside_one_that_has_not():
    felt = Felt()
    felt.throw(4)
    for number in (6, 8):
        felt.bet("come", 5)
        felt.throw(number)
    felt.throw(6)
    felt.do(Press("come"))
    assert felt.bets() == {"pass": 1, "come 8": 5, "come": 10}


def test_lay_odds_never_means_the_odds_behind_pass():
    felt = Felt()
    felt.throw(4)
    with pytest.raises(Refused, match="behind a don't bet"):
        felt.do(to_place("lay odds", 1))
    felt.bet("don't come", 1)
    felt.throw(5)
    felt.do(TakeOdds(1))
    felt.do(to_place("lay odds", 4))
    felt.do(to_remove("lay odds", 1))
    assert felt.bets() == {"pass": 1, "don't come 5": 1, "odds 4": 1, "lay odds 5": 3}


def three_dont_comes():
    felt = Felt()
    felt.throw(10)
    for number in (4, 6):
        felt.bet("don't come", 2)
        felt.throw(number)
        felt.bet(f"lay odds {number}", 12)
    felt.bet("don't come", 3)
    return felt


@pytest.mark.parametrize(
    ("remove", "changed"),
    [
        (Remove("don't come"), {"don't come": 0}),
        (Remove("don't come", amount=2), {"don't come": 1}),
        (Remove("don't come", 4), {"don't come 4": 0, "lay odds 4": 0}),
        (Remove("don't come", 6, 1), {"don't come 6": 1, "lay odds 6": 6}),
        (Remove("lay odds 6", amount=5), {"lay odds 6": 7}),
    ],
)
def test_taking_down_one_bet_takes_only_that_one_and_its_odds(remove, changed):
    felt = three_dont_comes()
    expected = {name: stake for name, stake in (felt.bets() | changed).items() if stake}
    felt.do(remove)
    assert felt.bets() == expected


@pytest.mark.parametrize(
    ("remove", "reason"),
    [
        (Remove("don't come"), "could mean `don't come 4` or `don't come 6`"),
        (Remove("odds"), "could mean `lay odds 4` or `lay odds 6`"),
        (Remove("lay odds 4", amount=13), "from 1 to 12"),
        (Remove("lay odds 4", amount=0), "from 1 to 12"),
        (Remove("lay odds 4", amount=-1), "from 1 to 12"),
        (Remove(amount=1), "comes off one bet"),
        (Remove("pass", amount=1), "cannot be taken down"),
        (Remove("place 6"), "nothing on `place 6`"),
    ],
)
def test_a_removal_that_is_unclear_or_out_of_range_is_refused(remove, reason):
    felt = three_dont_comes()
    felt.do(Remove("don't come"))
    with pytest.raises(Refused, match=reason):
        felt.do(remove)


def test_odds_means_the_only_ones_and_a_call_means_its_bets():
    felt = Felt()
    felt.throw(4)
    felt.do(TakeOdds())
    felt.do(PlaceCall("across", 1))
    felt.do(Remove("odds"))
    felt.do(Remove("inside"))
    assert felt.bets() == {"pass": 1, "place 10": 1}


def test_all_is_a_bet_and_otherwise_points_to_everything():
    felt = Felt()
    felt.bet("field", 1)
    felt.bet("all", 1)
    felt.do(Remove("all"))
    with pytest.raises(Refused) as refusal:
        felt.do(Remove("all"))
    assert refusal.value.remedy is Remedy.REMOVE_EVERYTHING and felt.bets() == {"field": 1}
