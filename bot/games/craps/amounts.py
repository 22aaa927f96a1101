"""Amounts of credits as players type them. What could mean two things is never guessed."""

import re
from decimal import Decimal
from functools import cache

from bot.games.refusal import Refused
from bot.text.languages import ENGLISH, Language
from bot.text.messages import Text, render, say, say_as

LONGEST_READ = 40
# Translators: these four are what a player may type in an amount. Each takes any number of words.
THOUSANDS = say_as("amount", "k, thousand")
CREDITS = say_as("amount", "credits, credit")
ALL = say_as("amount", "all, all in, all-in, max, everything")
HALF = say_as("amount", "half")

UNCLEAR = say(
    "That amount is unclear. Type a whole number of credits, 1 or more, such as 15 or 2500."
)


def whole_credits(typed: str, language: Language) -> int:
    """Such as 15, $15, 15 credits, 2,500 or 2.5k, with the signs of the player's language."""
    if not (found := _amount(language).fullmatch(_tidied(typed))):
        raise Refused(UNCLEAR)
    amount = Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["decimals"] or "0"))
    amount *= 1000 if found["thousands"] else 1
    if amount < 1 or amount % 1:
        raise Refused(UNCLEAR)
    return int(amount)


def percentage(typed: str, language: Language) -> int | None:
    """Of "half" or "50%". None for any other amount."""
    if re.fullmatch(_any_of(HALF, language), _tidied(typed)):
        return 50
    found = re.fullmatch(r"(\d{1,3}) ?%", _tidied(typed))
    return int(found[1]) if found else None


def is_all(typed: str, language: Language) -> bool:
    return bool(re.fullmatch(_any_of(ALL, language), _tidied(typed)))


def _tidied(typed: str) -> str:
    return " ".join(typed.casefold().split()) if len(typed) <= LONGEST_READ else ""


def _any_of(words: Text, language: Language) -> str:
    spellings = (word for each in (language, ENGLISH) for word in render(words, each).split(","))
    return "|".join(re.escape(_tidied(word)) for word in spellings)


@cache
def _amount(language: Language) -> re.Pattern[str]:
    """Three digits after a decimal sign are refused: elsewhere that sign marks thousands."""
    thousands, decimals = (re.escape(language.number(sign)) for sign in ",.")
    grouped = rf"[1-9]\d{{0,2}}(?:[ {thousands}]\d{{3}}){{1,2}}"
    times_1000, unit = _any_of(THOUSANDS, language), _any_of(CREDITS, language)
    return re.compile(
        rf"(?:r\$|[$€£])? ?(?P<whole>\d{{1,9}}|{grouped})(?:{decimals}(?P<decimals>\d\d?))?"
        rf" ?(?P<thousands>{times_1000})? ?(?:[$€£]|{unit})?"
    )
