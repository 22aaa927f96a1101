import pytest

from bot.games.craps.actions import LAY_ODDS, ODDS, Remove
from bot.games.craps.bets import BETS, POINTS
from bot.games.craps.calls import CALLS
from bot.games.craps.labels import chips, label, title_of
from bot.games.craps.spelling import (
    EVERYTHING,
    bet_named,
    nearest,
    spellings_of,
    wager_named,
)
from bot.games.craps.state import Wager
from bot.games.craps.typed import to_remove
from bot.games.refusal import Refused
from bot.text.catalogues import all_languages, language_for
from bot.text.languages import ENGLISH
from bot.text.messages import english, render

in_every_language = pytest.mark.parametrize("language", all_languages(), ids=lambda each: each.code)


@pytest.mark.parametrize(
    ("typed", "name"),
    {
        "Place6": "place 6",
        "place the 6": "place 6",
        "  PLACE  six ": "place 6",
        "ｐｌａｃｅ ６": "place 6",
        "hard eight": "hard 8",
        "yo": "eleven",
        "boxcars": "twelve",
        "snake eyes": "two",
        "Don’t Pass": "don't pass",
        "dont come": "don't come",
        "pass line": "pass",
        "hop 3-2": "hop 2-3",
        "C and E": "c&e",
        "back line": "don't pass",
        "Front line": "pass",
        **{str(number): f"place {number}" for number in POINTS},
        "the nine": "place 9",
        "12": "twelve",
        "field · Pays 2:1 on 2, 1:1 on 3/4/9/10/11, 3:1 on 12 · edge 2.78%": "field",
        "field · Pays 2:1…": "field",
        "2 on field": "field",
        "1,200 on place 6": "place 6",
        "6 on 8": "place 8",
        "Across": "across",
        "six and eight": "6 and 8",
        "6 & 8": "6 and 8",
        "place the 8 and 6": "6 and 8",
        "ironcross": "iron cross",
        "the hard ways": "hardways",
        "hop the 7s": "hop the sevens",
        "hop sevens": "hop the sevens",
        "HiLo": "hi-lo",
        "high-low": "hi-lo",
        "horn high yo": "horn high 11",
        "horn high aces": "horn high 2",
        "horn high ace deuce": "horn high 3",
        "horn high twelve": "horn high 12",
        **{name: name for name in CALLS},
        **{name: name for name in BETS},
    }.items(),
)
def test_bets_are_understood_as_players_type_them(typed, name):
    assert bet_named(typed) == name


@pytest.mark.parametrize(
    "typed", ["", "13", "place", "place 7", "hard 5", "pas", "1 2", "x" * 6000]
)
def test_an_unclear_name_is_never_guessed(typed):
    with pytest.raises(Refused, match="nearest names"):
        bet_named(typed)


def test_a_travelled_bet_is_named_with_its_number():
    assert wager_named("dont come six") == ("don't come", 6)
    assert wager_named("5 on don't come 6") == ("don't come", 6)


@in_every_language
def test_each_spelling_and_each_english_name_means_one_bet(language):
    for name in (*BETS, *CALLS, ODDS, LAY_ODDS):
        for typed in (name, *spellings_of(name, language)):
            assert bet_named(typed, language) == name, typed
            assert to_remove(typed, None, language) == Remove(name), typed
    for typed in (render(EVERYTHING, language), "everything"):
        assert to_remove(typed, None, language) == Remove()


@in_every_language
def test_no_boards_language_takes_a_name_from_the_players_own(language):
    for board in all_languages():
        for name in (*BETS, *CALLS, ODDS, LAY_ODDS):
            for typed in (name, render(title_of(name), language), render(title_of(name), board)):
                assert to_remove(typed, None, language, board) == Remove(name), (typed, board.code)


@in_every_language
def test_a_suggestions_label_means_the_same_as_its_value(language):
    wagers = [Wager(0, name, 120_000) for name in BETS]
    for wager in (*wagers, Wager(0, "don't come", 120_000, (6,))):
        meant = (wager.name, wager.number)
        assert to_remove(render(chips(wager), language), None, language) == Remove(*meant, 1200)
        assert wager_named(english(label(wager)), language) == meant


@pytest.mark.parametrize(
    ("locale", "typed", "name"),
    [
        ("de", "Feld", "field"),
        ("de", "auf die Fünf", "place 5"),
        ("de", "hard acht", "hard 8"),
        ("es-419", "NO PASE", "don't pass"),
        ("es-ES", "once", "eleven"),
        ("fr", "le huit", "place 8"),
        ("pt-BR", "no campo", "field"),
        ("pt-BR", "cruz de ferro", "iron cross"),
        ("ru", "Поле", "field"),
        ("ru", "на шесть", "place 6"),
        ("ru", "snake eyes", "two"),
    ],
)
def test_bets_are_understood_in_the_players_language(locale, typed, name):
    assert bet_named(typed, language_for(locale)) == name


def test_words_that_mean_opposite_bets_in_the_two_languages_are_never_guessed():
    with pytest.raises(Refused, match="could mean `lay 4` or `place 4`"):
        bet_named("no 4", language_for("pt-BR"))
    with pytest.raises(Refused, match="could mean `don't pass` or `pass`"):
        bet_named("no pass", language_for("pt-BR"))
    assert bet_named("no 4", ENGLISH, language_for("pt-BR")) == "lay 4"
    with pytest.raises(Refused, match="nearest names"):
        bet_named("no field", ENGLISH, language_for("pt-BR"))


@in_every_language
def test_the_first_suggestion_is_never_the_opposite_bet(language):
    def side(name):
        bet = BETS.get(name)
        if bet and bet.family in ("line", "odds", "place", "buy", "lay", "big"):
            return "against" if bet.against else "for"
        return {"odds": "for", "lay odds": "against"}.get(name)

    typings = {"against": {"dnt come", "don pass", "wrong way"}, "for": {"pas", "com"}}
    for name, bet in BETS.items():
        if side(name) and bet.number in (None, 4):
            for spelling in spellings_of(name, language):
                # In English, even the first two letters tell the side.
                shortest = 2 if language is ENGLISH else len(spelling) - spelling[-1].isalpha()
                ends = range(max(2, shortest), len(spelling) + 1)
                typings[side(name)] |= {spelling[:end] for end in ends}
    for meant, typed in typings.items():
        firsts = {text: nearest(text, language)[0] for text in typed}
        assert {text: n for text, n in firsts.items() if side(n) not in (meant, None)} == {}


@pytest.mark.parametrize(
    ("locale", "typed", "name"),
    [
        ("en", "twelv", "twelve"),
        ("en", "thr", "three"),
        ("de", "Zwöl", "twelve"),
        ("fr", "onz", "eleven"),
    ],
)
def test_a_number_that_is_half_typed_is_suggested_first(locale, typed, name):
    assert nearest(typed, language_for(locale))[0] == name
