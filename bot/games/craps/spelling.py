"""Bets and calls as players type them, in the given languages or in English."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cache
from itertools import takewhile
from typing import TypeAlias

from bot.games.craps.actions import LAY_ODDS, ODDS
from bot.games.craps.amounts import whole_credits
from bot.games.craps.bets import BETS, POINTS
from bot.games.craps.calls import CALLS, OFFERED
from bot.games.craps.labels import amount_on, on_number, title_of
from bot.games.refusal import Refused
from bot.text.languages import ENGLISH, Language
from bot.text.lists import any_of
from bot.text.markup import code
from bot.text.messages import Text, join, render, say, say_as

Named: TypeAlias = tuple[str, int | None]
"""A name, and the number that picks out a come bet which has gone there."""

LONGEST_READ = 100
EVERYTHING = say_as("bets", "everything")
# Translators: the numbers in a bet's name. Put spaces between several words for one number.
NUMBER_WORDS = say_as(
    "typing", "one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve"
)
# Translators: any number of words that are ignored in a bet's name, as in "on the field".
FILLER = say_as("typing", "the, bet, on, and, line, bar, my")

# Plain "odds" stands for those on each number, which would crowd out the rest.
_NAMES = [
    *dict.fromkeys(ODDS if each.family == "odds" else each.name for each in OFFERED),
    LAY_ODDS,
    *(each.name for each in OFFERED if each.family == "odds"),
]
_AGAINST = {name for name, bet in BETS.items() if bet.against} | {LAY_ODDS}
_FOR = {each.name for each in OFFERED if each.family in ("line", "place", "buy", "big")} - _AGAINST
_ODDS_FOR = {each.name for each in OFFERED if each.family == "odds"} - _AGAINST
_FIGURE = r"[$€£]?\s?\d(?:[\d,.]|\s(?=\d{3}\b)){0,11}k?[$€£]?"  # To be read by `amounts`.
_LEADING_FIGURE = re.compile(rf"\s*({_FIGURE})\s+(.*)", re.IGNORECASE)
_SOUNDS_AGAINST = re.compile("^wr|do?nt")  # As in "wrong way".
# In English these two add nothing, but they let a catalogue add names.
_OTHER_NAMES = {each.name: each.other_names for each in OFFERED} | {
    ODDS: say_as("other names", "the odds"),
    LAY_ODDS: say_as("other names", "lay the odds"),
}


def spellings_of(name: str, language: Language) -> list[str]:
    others = render(_OTHER_NAMES[name], language).split(",")
    return [render(title_of(name), language), *filter(None, map(str.strip, others))]


def _plain_words(text: str) -> list[str]:
    """Without capitals, accents and apostrophes."""
    text = unicodedata.normalize("NFKD", re.sub("['‘’ʼ`´]", "", text[:LONGEST_READ])).casefold()
    text = "".join(char for char in text if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+|\d+", text.replace("do not", "dont"))


def _letters(text: str) -> str:
    return "".join(_plain_words(text))


class _Vocabulary:
    """One language's spellings. The English names are among them, so the two can be mixed."""

    def __init__(self, language: Language, *, is_spoken: bool) -> None:
        self._digits: dict[str, str] = {}
        self._filler: set[str] = set()
        for each in (ENGLISH, language):
            self._filler.update(_plain_words(render(FILLER, each if is_spoken else ENGLISH)))
            for number, words in enumerate(render(NUMBER_WORDS, each).split(","), 1):
                self._digits |= dict.fromkeys(_plain_words(words), str(number))
        spellings = {name: [name, *spellings_of(name, language)] for name in _NAMES}
        self.names = {self.key(text): name for name in _NAMES for text in spellings[name]}
        # A number's word is not yet one while it is being typed.
        self._in_letters = {_letters(text): name for name in _NAMES for text in spellings[name]}
        self.everything = self.key(render(EVERYTHING, language))
        self._title_words = {name: set(self._words(spellings[name][1])) for name in _NAMES}
        self.travelled = {
            self.key(render(on_number(text, number), language)): (bet.name, number)
            for bet in BETS.values()
            if bet.travels
            for text in spellings[bet.name]
            for number in POINTS
        }
        label = re.escape(render(amount_on("AMOUNT", "NAME"), language))
        label = label.replace("AMOUNT", f"(?P<amount>{_FIGURE})")
        self._label = re.compile(label.replace("NAME", "(?P<name>.*)"), re.IGNORECASE)

    def key(self, text: str) -> str:
        """Spaces count only between numbers: "box cars" is "boxcars", but "1 2" is not "12"."""
        return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(self._words(text)))

    def read_label(self, text: str) -> tuple[str, str | None]:
        """The name and the amount in "2 on field", or the name in "field · Pays 2:1".

        Discord's clients can send a suggestion's label in place of its value.
        """
        text = text.partition("·")[0].strip()
        if label := self._label.fullmatch(text):
            return label["name"], label["amount"]
        return text, None

    def name_in(self, text: str) -> str | None:
        return self.names.get(self.key(self.read_label(text)[0])) or self.names.get(self.key(text))

    def likeness(self, text: str) -> dict[str, float]:
        typed, words, letters = self.key(text), set(self._words(text)), _letters(text)
        scores = dict.fromkeys(_NAMES, 0.0)
        for spelling, name in self.names.items():
            score = SequenceMatcher(None, typed, spelling).ratio() + spelling.startswith(typed)
            score += (words <= self._title_words[name]) + (typed == spelling)
            scores[name] = max(scores[name], score)
        for spelling, name in self._in_letters.items():
            if spelling.startswith(letters):
                scores[name] = max(scores[name], 1 + 2 * len(letters) / len(letters + spelling))
        return scores

    def _words(self, text: str) -> list[str]:
        return [self._digits.get(w, w) for w in _plain_words(text) if w not in self._filler]


_vocabulary = cache(_Vocabulary)


def _vocabularies(*languages: Language) -> list[_Vocabulary]:
    """The player speaks only the first, so the "no" in their "no field" is not Portuguese."""
    own, *others = dict.fromkeys((*languages, ENGLISH))
    return [_vocabulary(own, is_spoken=True), *(_vocabulary(o, is_spoken=False) for o in others)]


def nearest(text: str, *languages: Language) -> list[str]:
    """Names, the best match first. None is on the other side from what was typed."""
    vocabularies = _vocabularies(*languages)
    for vocabulary in vocabularies:
        text, _ = vocabulary.read_label(text)
    likenesses = [vocabulary.likeness(text) for vocabulary in vocabularies]
    scores = {name: max(likeness[name] for likeness in likenesses) for name in _NAMES}
    typed, begun = vocabularies[-1].key(text), _names_begun(text, vocabularies)
    opposite = _AGAINST if begun & _FOR and not begun & _AGAINST else set()
    if _SOUNDS_AGAINST.search(typed) or (begun & _AGAINST and not begun & (_FOR | _ODDS_FOR)):
        opposite = _FOR | _ODDS_FOR
    elif typed:
        scores |= {name: scores[name] - 0.5 for name in _AGAINST}
    return sorted([name for name in _NAMES if name not in opposite], key=lambda name: -scores[name])


def _names_begun(text: str, vocabularies: list[_Vocabulary]) -> set[str]:
    """Those with a spelling that agrees with the text for longest, if it starts with a word."""
    agreed = [
        (sum(takewhile(bool, map(str.__eq__, typed, spelling))), name)
        for vocabulary in vocabularies
        if (typed := vocabulary.key(text))[:1].isalpha()
        for spelling, name in vocabulary.names.items()
    ]
    longest = max([1, *(letters for letters, _ in agreed)])
    return {name for letters, name in agreed if letters == longest}


def bet_named(text: str, *languages: Language) -> str:
    """The name of a bet or a call, or of odds in general."""
    readings = {vocabulary.name_in(text) for vocabulary in _vocabularies(*languages)}
    match sorted(filter(None, readings)):
        case [name]:
            return name
        case []:
            options = join(", ", _titles(nearest(text, *languages)[:4]))
            raise Refused(
                say("I can't tell which bet you mean. The nearest names are {bets}.", bets=options)
            )
        case both:  # "no 4" is a bet against the 4 in English, and one on it in Portuguese.
            raise Refused(say("That could mean {bets}. Name one.", bets=any_of(_titles(both))))


def _titles(names: list[str]) -> list[Text]:
    return [code(title_of(name)) for name in names]


def wager_named(text: str, *languages: Language) -> Named:
    """As `bet_named`, but "don't come 6" picks out the one that went to the 6."""
    for vocabulary in _vocabularies(*languages):
        if found := vocabulary.travelled.get(vocabulary.key(vocabulary.read_label(text)[0])):
            return found
    return bet_named(text, *languages), None


def is_everything(text: str, *languages: Language) -> bool:
    return any(each.key(text) == each.everything for each in _vocabularies(*languages))


def begins_everything(text: str, *languages: Language) -> bool:
    return any(
        len(typed := each.key(text)) > 1 and each.everything.startswith(typed)
        for each in _vocabularies(*languages)
    )


def name_and_amount(text: str, *languages: Language) -> tuple[str, int | None]:
    """A bare number is an amount only before a call: "5 and 9" is not 5 on the 9."""
    vocabularies, own = _vocabularies(*languages), (*languages, ENGLISH)[0]
    if found := _LEADING_FIGURE.fullmatch(text[:LONGEST_READ]):
        figure, rest = found.groups()
        names = {vocabulary.name_in(rest) for vocabulary in vocabularies}
        has_sign = any(sign in figure for sign in "$€£")
        is_a_name = any(each.key(text) in each.names for each in vocabularies)
        if has_sign or (names & CALLS.keys() and not is_a_name):
            return bet_named(rest, *languages), whole_credits(figure, own)
    return bet_named(text, *languages), amount_in_label(text, *languages)


def amount_in_label(text: str, *languages: Language) -> int | None:
    figures = (vocabulary.read_label(text)[1] for vocabulary in _vocabularies(*languages))
    figure = next(filter(None, figures), None)
    return None if figure is None else whole_credits(figure, (*languages, ENGLISH)[0])
