import pytest

from bot.games.craps.actions import PlaceCall
from bot.games.craps.calls import CALLS
from bot.games.craps.narration import narrate
from bot.games.refusal import Refused
from bot.text.messages import english
from tests.support.felt import Felt


def places(stakes):
    return {f"place {number}": stake for number, stake in stakes.items()}


HORN = {"two": 10, "three": 10, "eleven": 10, "twelve": 10}
FOR_TEN = {
    "across": places({4: 10, 5: 10, 6: 12, 8: 12, 9: 10, 10: 10}),
    "inside": places({5: 10, 6: 12, 8: 12, 9: 10}),
    "outside": places({4: 10, 5: 10, 9: 10, 10: 10}),
    "6 and 8": places({6: 12, 8: 12}),
    "iron cross": {**places({5: 10, 6: 12, 8: 12}), "field": 10},
    "hardways": {"hard 4": 10, "hard 6": 10, "hard 8": 10, "hard 10": 10},
    "hop the sevens": {"hop 1-6": 10, "hop 2-5": 10, "hop 3-4": 10},
    "hi-lo": {"two": 10, "twelve": 10},
    "horn high 2": HORN | {"two": 20},
    "horn high 3": HORN | {"three": 20},
    "horn high 11": HORN | {"eleven": 20},
    "horn high 12": HORN | {"twelve": 20},
}


@pytest.mark.parametrize("call", CALLS)
def test_what_each_call_puts_down(call):
    felt = Felt()
    step = felt.do(PlaceCall(call, 10))
    assert felt.bets() == FOR_TEN[call] and step.staked == 100 * sum(FOR_TEN[call].values())


@pytest.mark.parametrize(
    ("amount", "max_bet", "stake"),
    [(5, 100, 6), (25, 100, 30), (30, 100, 30), (7, 100, 7), (85, 100, 100), (10, 10, 10)],
)
def test_the_six_and_eight_grow_to_pay_evenly_as_far_as_the_maximum_allows(amount, max_bet, stake):
    felt = Felt(max_bet=max_bet)
    felt.do(PlaceCall("inside", amount))
    assert felt.bets() == places({5: amount, 6: stake, 8: stake, 9: amount})


def test_the_point_is_left_out_only_for_a_player_with_a_pass_bet():
    felt = Felt()
    felt.bet("don't pass", 1, seat=1)
    felt.throw(6)
    [told] = narrate(felt.do(PlaceCall("inside", 5)).events, lambda _: "Jeff", {})
    assert english(told) == (
        "Jeff bets 16 on inside: 5 on place 5, 6 on place 8 and 5 on place 9. The 6 is left out, "
        "as the pass bet is on it."
    )
    for seat in (1, 2):
        felt.do(PlaceCall("6 and 8", 5), seat)
        assert felt.bets(seat)["place 6"] == 6


@pytest.mark.parametrize(
    ("call", "amount", "reason"),
    [
        (
            "across",
            10,
            "it takes 64, and you have 63 credits free. The largest amount that fits is 9",
        ),
        ("hi-lo", 3, "room for 2 on `twelve`. The largest amount that fits is 2"),
        ("horn high 2", 11, "room for 2 on `twelve`"),
        ("horn high 12", 2, "room for 2 on `twelve`. The largest amount that fits is 1"),
        ("hardways", 1, "`hard 8` is already at its limit of 20"),
        ("across", 0, "at least 1"),
        ("across", -5, "at least 1"),
        ("across", 2**53 - 1, "room for 20"),
    ],
)
def test_a_call_that_does_not_fit_whole_is_refused(call, amount, reason):
    felt = Felt(101, max_bet=20)
    felt.bet("twelve", 18)
    felt.bet("hard 8", 20)
    with pytest.raises(Refused, match=reason):
        felt.do(PlaceCall(call, amount))


@pytest.mark.parametrize(("credits", "each"), [(6, 1), (63, 9), (64, 10), (66, 11), (9000, 100)])
def test_all_in_is_the_most_that_lets_the_whole_call_go_down(credits, each):
    felt = Felt(credits)
    felt.do(PlaceCall("across", None))
    assert felt.bets()["place 4"] == each and len(felt.bets()) == 6


def test_all_in_with_too_little_for_one_each_is_refused():
    with pytest.raises(Refused, match="it takes 6, and you have 5 credits free"):
        Felt(5).do(PlaceCall("across", None))
