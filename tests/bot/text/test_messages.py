import io
import pickle
from gettext import GNUTranslations

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from bot.games.credits import balance, figure, signed
from bot.text.catalogues import language_for
from bot.text.durations import duration
from bot.text.languages import Language
from bot.text.lists import all_of, any_of, first_of
from bot.text.markup import bold
from bot.text.messages import english, render, say, say_as


@pytest.fixture
def polish():
    """A real catalogue, of a language that has three plural forms."""
    catalogue, compiled = Catalog("pl"), io.BytesIO()
    forms = ("{count} kredyt", "{count} kredyty", "{count} kredytów")
    catalogue.add(("{count} credit", "{count} credits"), forms)
    catalogue.add("{name} has {credits}.", "{credits} ma {name}.")
    catalogue.add("all", "wszystko", context="bet")
    write_mo(compiled, catalogue)
    return Language("pl", GNUTranslations(io.BytesIO(compiled.getvalue())))


@pytest.mark.parametrize(
    ("hundredths", "in_english", "in_polish"),
    [
        (100, "1 credit", "1 kredyt"),
        (300, "3 credits", "3 kredyty"),
        (500, "5 credits", "5 kredytów"),
        (0, "0 credits", "0 kredytów"),
        (116, "1.16 credits", "1.16 kredyty"),
    ],
)
def test_one_message_takes_each_languages_order_and_plural(
    polish, hundredths, in_english, in_polish
):
    message = bold(say("{name} has {credits}.", name="Ann", credits=balance(hundredths, 0)))
    assert english(message) == f"**Ann has {in_english}.**"
    assert render(message, polish) == f"**{in_polish} ma Ann.**"


def test_a_word_is_translated_only_in_its_own_context(polish):
    assert [render(say_as(kind, "all"), polish) for kind in ("bet", "other")] == ["wszystko", "all"]


def test_a_part_is_never_read_as_a_template_or_translated(polish):
    message = say("{name} has {credits}.", name="{credits} {0} %s", credits="{count} credit")
    assert render(message, polish) == "{count} credit ma {credits} {0} %s."


def test_a_message_can_go_to_a_worker_process():
    assert english(pickle.loads(pickle.dumps(bold(balance(150, 100))))) == (
        "**2.5 credits, 1 in play**"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (figure(10**13), "100,000,000,000"),
        (figure(-5), "-0.05"),
        (signed(1120), "+11.2"),
        (signed(0), "0"),
        (duration(119), "119 s"),
        (duration(3605), "1 h 5 s"),
        (duration(3665), "1 h 1 min"),
        (all_of(["a", "b", "c"]), "a, b and c"),
        (any_of(["a"]), "a"),
        (first_of([1, 2, 3], 2), "1, 2 and 1 more"),
    ],
)
def test_numbers_durations_and_lists(text, words):
    assert english(text) == words


@pytest.mark.parametrize(
    ("locale", "code"),
    {
        "de": "de",
        "es-ES": "es",
        "es-419": "es",
        "pt-BR": "pt-BR",
        "en-GB": "en",
        "xx-YY": "en",
    }.items(),
)
def test_a_locale_gets_its_language_or_else_english(locale, code):
    language = language_for(locale)
    assert language.code == pickle.loads(pickle.dumps(language)).code == code


@pytest.mark.parametrize(
    ("locale", "hundredths", "words"),
    [
        ("ru", 2100, "21 кредит"),
        ("ru", 2200, "22 кредита"),
        ("ru", 1100, "11 кредитов"),
        ("ru", 150, "1,5 кредита"),
        ("ru", 123_400, "1 234 кредита"),
        ("fr", 0, "0 crédit"),
        ("fr", 150, "1,5 crédit"),
        ("fr", 250, "2,5 crédits"),
        ("es", 150, "1,5 créditos"),
        ("pt-BR", 1_234_550, "12.345,5 créditos"),
    ],
)
def test_plurals_and_numbers_follow_the_language(locale, hundredths, words):
    assert render(balance(hundredths, 0), language_for(locale)).split() == words.split()
