"""Bets and calls as players type them."""

import re
import unicodedata
from difflib import SequenceMatcher

from bot.games.craps import actions
from bot.games.craps.actions import LAY_ODDS, ODDS
from bot.games.craps.bets import BETS, POINTS
from bot.games.craps.calls import CALLS, OFFERED
from bot.games.craps.labels import title_of
from bot.games.refusal import Refused
from bot.text.markup import code
from bot.text.messages import join, say

EVERYTHING = "everything"
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(NUMBER_WORDS.split(), 1)}
FILLER = {"the", "bet", "on", "and", "line", "bar", "my"}

# Discord's clients can send a suggestion's label in place of its value.
_LABEL = re.compile(r"\s*(?:(?P<amount>[0-9][0-9,]{0,11}) on )?(?P<name>[^·]*)", re.IGNORECASE)
_SOUNDS_AGAINST = re.compile("^(d|la|no|ba|wr)|dont")
_SOUNDS_FOR = re.compile("^(pa|co|pl|bu|bi|fr)")


def _words(text: str) -> list[str]:
    text = re.sub("['‘’ʼ`´]", "", text[:100])
    text = unicodedata.normalize("NFKC", text).casefold().replace("do not", "dont")
    return [DIGITS.get(w, w) for w in re.findall(r"[^\W\d_]+|\d+", text) if w not in FILLER]


def _key(text: str) -> str:
    """Spaces count only between numbers: "box cars" is "boxcars", but "1 2" is not "12"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(_words(text)))


def _read_label(text: str) -> tuple[str, int | None]:
    """The name and the amount in "2 on field", or the name in "field · Pays 2:1"."""
    label = _LABEL.match(text)
    assert label
    return label["name"], int(label["amount"].replace(",", "")) if label["amount"] else None


_SPELLINGS = {_key(alias): each.name for each in OFFERED for alias in (each.name, *each.aliases)}
_SPELLINGS |= {_key(name): name for name in (ODDS, LAY_ODDS)}
# Plain "odds" stands for those on each number, which would crowd out the rest.
_NAMES = [
    *dict.fromkeys(ODDS if each.family == "odds" else each.name for each in OFFERED),
    LAY_ODDS,
    *(each.name for each in OFFERED if each.family == "odds"),
]
_NAME_WORDS = {name: set(_words(name)) for name in _NAMES}
_TRAVELLED = {
    _key(f"{alias} {number}"): (bet.name, number)
    for bet in BETS.values()
    if bet.travels
    for alias in (bet.name, *bet.aliases)
    for number in POINTS
}
_AGAINST = {name for name, bet in BETS.items() if bet.against} | {LAY_ODDS}
_FOR = {each.name for each in OFFERED if each.family in ("line", "odds", "place", "buy", "big")}


def nearest(text: str) -> list[str]:
    """Names, the best match first. None is on the other side from what was typed."""
    text, _ = _read_label(text)
    typed, words = _key(text), set(_words(text))
    scores = dict.fromkeys(_NAMES, 0.0)
    for spelling, name in _SPELLINGS.items():
        score = SequenceMatcher(None, typed, spelling).ratio() + spelling.startswith(typed)
        score += (words <= _NAME_WORDS[name]) + (typed == spelling)
        scores[name] = max(scores[name], score)
    opposite = _AGAINST if _SOUNDS_FOR.search(typed) else set()
    if _SOUNDS_AGAINST.search(typed):
        opposite = _FOR - _AGAINST
    elif typed:
        scores |= {name: scores[name] - 0.5 for name in _AGAINST}
    return sorted([name for name in _NAMES if name not in opposite], key=lambda name: -scores[name])


def bet_named(text: str) -> str:
    """The name of a bet or a call, or of odds in general."""
    if name := _SPELLINGS.get(_key(_read_label(text)[0])) or _SPELLINGS.get(_key(text)):
        return name
    options = join(", ", (code(title_of(name)) for name in nearest(text)[:4]))
    raise Refused(
        say("I can't tell which bet you mean. The nearest names are {bets}.", bets=options)
    )


def wager_named(text: str) -> tuple[str, int | None]:
    """As `bet_named`, but "don't come 6" picks out the one that went to the 6."""
    return _TRAVELLED.get(_key(_read_label(text)[0])) or (bet_named(text), None)


def to_place(text: str, amount: int | None) -> actions.Action:
    name = bet_named(text)
    if name in (ODDS, LAY_ODDS):
        return actions.TakeOdds(amount, only_lay=name == LAY_ODDS)
    return actions.PlaceCall(name, amount) if name in CALLS else actions.PlaceBet(name, amount)


def to_press(text: str | None) -> actions.Press:
    return actions.Press() if text is None else actions.Press(*wager_named(text))


def to_remove(text: str, amount: int | None) -> actions.Remove:
    if _key(text) == EVERYTHING:
        return actions.Remove(amount=amount)
    return actions.Remove(*wager_named(text), _read_label(text)[1] if amount is None else amount)
