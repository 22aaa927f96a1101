"""Amounts as players type them, alone and before a bet."""

import pytest

from bot.games.craps import amounts
from bot.games.craps.actions import PlaceBet, PlaceCall, PlaceTotal, TakeOdds
from bot.games.craps.typed import TotalOrEach, to_place, to_remove
from bot.games.refusal import Refused
from bot.text.catalogues import all_languages, language_for
from bot.text.languages import ENGLISH
from bot.text.messages import render


@pytest.mark.parametrize(
    ("locale", "typed", "amount"),
    [
        *(("en", typed, 5) for typed in ("5", " $5 ", "$ 5", "5$", "5 Credits", "5.00", "５")),
        *(("en", typed, 2500) for typed in ("2500", "2,500", "2 500", "2.5k", "$2.5K")),
        *(("de", typed, 2500) for typed in ("2.500", "2 500", "2,5k", "2500 Credits")),
        ("en", "2k", 2000),
        ("fr", "2\xa0500 crédits", 2500),
        ("es-ES", "2 mil", 2000),
        ("ru", "2к", 2000),
        ("pt-BR", "R$ 5", 5),
    ],
)
def test_what_is_clear_is_understood(locale, typed, amount):
    assert amounts.whole_credits(typed, language_for(locale)) == amount


@pytest.mark.parametrize(
    ("locale", "typings"),
    [
        ("en", ["0,500", "5²", "⑤", "½", "2.500", "12,00", "1 5", "1.5", "0", "-3", "1e3", ""]),
        ("en", ["2,5k", "1.250k", "k", "$", "5 5k", "9" * 10, "1" + " " * 5000]),
        ("de", ["2,500", "0.500", "2.5k", "1.000,500"]),
        ("fr", ["2,500", "2.500"]),
        ("ru", ["2,500"]),
    ],
)
def test_what_is_unclear_is_refused_with_an_example(locale, typings):
    for typed in typings:
        with pytest.raises(Refused, match=r"unclear.*such as 15"):
            amounts.whole_credits(typed, language_for(locale))


@pytest.mark.parametrize("language", all_languages(), ids=lambda each: each.code)
def test_each_language_has_its_own_words_and_the_english_ones(language):
    for each in (language, ENGLISH):
        assert all(amounts.is_all(word, language) for word in render(amounts.ALL, each).split(","))
        assert amounts.percentage(render(amounts.HALF, each).split(",")[0], language) == 50
    assert amounts.percentage("25 %", language) == 25 and not amounts.is_all("5", language)
    assert amounts.whole_credits(render(1_234_567, language), language) == 1_234_567


@pytest.mark.parametrize(
    ("bet", "amount", "action"),
    [
        ("$44 inside", None, PlaceTotal("inside", 44)),
        ("64 across", None, PlaceTotal("across", 64)),
        ("64 across", 64, PlaceTotal("across", 64)),
        ("1,100 on inside", None, PlaceTotal("inside", 1100)),
        ("12 6 and 8", None, PlaceTotal("6 and 8", 12)),
        ("$5 field", None, PlaceBet("field", 5)),
        ("5 on the 9", None, PlaceBet("place 9", 5)),
        ("$10 odds", None, TakeOdds(10)),
        ("across", 10, PlaceCall("across", 10)),
        ("6 and 8", 12, PlaceCall("6 and 8", 12)),
        ("outside", 20, PlaceCall("outside", 20)),
        ("4 hard", 2, PlaceBet("hard 4", 2)),
    ],
)
def test_a_bet_can_hold_its_amount(bet, amount, action):
    assert to_place(bet, amount) == action


@pytest.mark.parametrize(
    ("call", "totals"), [("inside", [22, 44, 66, 17, 16, 34]), ("across", [32, 64, 27, 26, 52])]
)
def test_a_usual_total_is_never_guessed(call, totals):
    for total in totals:
        with pytest.raises(TotalOrEach):
            to_place(call, total)


@pytest.mark.parametrize(
    ("bet", "amount", "reason"),
    [
        ("field", None, "Say how much"),
        ("inside", None, r"`\$22 inside`"),
        ("44 inside", 10, "two amounts, 44 and 10"),
        ("5 and 9", None, "can't tell which"),
        ("12 craps", None, "can't tell which"),
        ("4,4 inside", None, "unclear"),
    ],
)
def test_a_bet_that_is_unclear_is_refused(bet, amount, reason):
    with pytest.raises(Refused, match=reason):
        to_place(bet, amount)


def test_an_amount_to_take_down_is_read_as_strictly():
    with pytest.raises(Refused, match="unclear"):
        to_remove("2.5 on field", None)
