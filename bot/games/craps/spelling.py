"""Bet names as players type them."""

import re
import unicodedata
from difflib import SequenceMatcher

from bot.games.craps.bets import BETS, POINTS
from bot.games.refusal import Refused
from bot.text.markup import code
from bot.text.messages import join, say

NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(NUMBER_WORDS.split(), 1)}
FILLER = {"the", "bet", "on", "and", "line", "bar"}


def _words(text: str) -> list[str]:
    text = re.sub("['‘’ʼ`´]", "", text[:100])
    text = unicodedata.normalize("NFKC", text).casefold().replace("do not", "dont")
    return [DIGITS.get(w, w) for w in re.findall(r"[^\W\d_]+|\d+", text) if w not in FILLER]


def _key(text: str) -> str:
    """Spaces count only between numbers: "box cars" is "boxcars", but "1 2" is not "12"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(_words(text)))


_SPELLINGS = {_key(alias): bet.name for bet in BETS.values() for alias in (bet.name, *bet.aliases)}
_NAME_WORDS = {name: set(_words(name)) for name in BETS}
_TRAVELLED = {
    _key(f"{alias} {number}"): (bet.name, number)
    for bet in BETS.values()
    if bet.travels
    for alias in (bet.name, *bet.aliases)
    for number in POINTS
}


def nearest(text: str) -> list[str]:
    """Every bet's name, the best match for what was typed first."""
    typed, words = _key(text), set(_words(text))
    scores = dict.fromkeys(BETS, 0.0)
    for spelling, name in _SPELLINGS.items():
        score = SequenceMatcher(None, typed, spelling).ratio() + spelling.startswith(typed)
        score += words <= _NAME_WORDS[name]
        scores[name] = max(scores[name], score)
    return sorted(BETS, key=lambda name: -scores[name])


def bet_named(text: str) -> str:
    if name := _SPELLINGS.get(_key(text)):
        return name
    options = join(", ", (code(BETS[name].title) for name in nearest(text)[:4]))
    raise Refused(
        say("I can't tell which bet you mean. The nearest names are {bets}.", bets=options)
    )


def wager_named(text: str) -> tuple[str, int | None]:
    """As `bet_named`, but "don't come 6" picks out the one that went to the 6."""
    return _TRAVELLED.get(_key(text)) or (bet_named(text), None)
