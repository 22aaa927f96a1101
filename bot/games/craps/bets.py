"""Every bet on the table, and how one roll decides it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple, TypeAlias

from bot.text.messages import Message, Text, english, say, say_as
from bot.text.numbers import percent

POINTS = (4, 5, 6, 8, 9, 10)
NATURALS = (7, 11)
CRAPS_NUMBERS = (2, 3, 12)
ODDS_MULTIPLES = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}
LAY_ODDS_MULTIPLE = 6
PLACE_PAYS = {4: "9:5", 5: "7:5", 6: "7:6", 8: "7:6", 9: "7:5", 10: "9:5"}
COMMISSION = Fraction(5, 100)
EVEN, PUSH, LOSS = Fraction(1), Fraction(0), Fraction(-1)


class Throw(NamedTuple):
    first: int
    second: int
    point: int | None  # The table's point before the dice landed.

    @property
    def total(self) -> int:
        return self.first + self.second

    @property
    def is_seven_out(self) -> bool:
        return self.point is not None and self.total == 7

    @property
    def next_point(self) -> int | None:
        if self.point is None:
            return self.total if self.total in POINTS else None
        return None if self.total in (7, self.point) else self.point


MarkedNumbers: TypeAlias = tuple[int, ...]
"""What an undecided bet has collected: its own point, or the numbers it has seen."""

Decide: TypeAlias = Callable[[MarkedNumbers, Throw], Fraction | MarkedNumbers]
"""Gives the profit per credit staked, or the marks with which the bet rides on."""


Family: TypeAlias = Literal[
    "line", "odds", "field", "place", "hard", "one roll", "hand", "buy", "lay", "big", "hop"
]
"""In the order in which they are offered. Come bets count as line bets here."""


@dataclass(frozen=True)
class Behind:
    """The flat bet that odds need: one of `flats`, on their number."""

    flats: tuple[str, ...]
    multiple: int


@dataclass(frozen=True)
class Bet:
    title: Message
    pays: Message | str | Mapping[str, str]
    decide: Decide
    family: Family
    number: int | None = None  # The one that is in its name.
    when: Literal["always", "come-out", "point on", "new shooter", "after a 7"] = "always"
    other_names: Text = ""  # That players may type, with commas between them.
    against: bool = False  # The opposite of a bet on the shooter, or on a number.
    contract: bool = False  # Cannot come down once it has faced a roll.
    stays_up: bool = False  # After a win.
    sleeps: bool = False  # Off on a come-out unless called on.
    follows_point: bool = False  # `decide` reads the table's point.
    behind: Behind | None = None

    @cached_property
    def name(self) -> str:
        """In storage, records and custom ids. So a released bet's English title never changes."""
        return english(self.title)

    @property
    def is_line(self) -> bool:
        return self.when == "come-out"

    @property
    def travels(self) -> bool:
        """Its mark is a point of its own."""
        return self.when in ("come-out", "point on")


def _ratio(pays: str) -> Fraction:
    return PUSH if pays == "push" else Fraction(pays.replace(":", "/"))


def _to(ratio: Fraction) -> str:
    return f"{ratio.numerator}:{ratio.denominator}"


def _with_the_shooter(marks: MarkedNumbers, throw: Throw) -> Fraction | MarkedNumbers:
    if marks:
        return EVEN if throw.total in marks else LOSS if throw.total == 7 else marks
    if throw.total in POINTS:
        return (throw.total,)
    return EVEN if throw.total in NATURALS else LOSS


def _against_the_shooter(marks: MarkedNumbers, throw: Throw) -> Fraction | MarkedNumbers:
    if not marks and throw.total == 12:
        return PUSH
    verdict = _with_the_shooter(marks, throw)
    return -verdict if isinstance(verdict, Fraction) else verdict


def _race(wins: int, loses: int, profit: Fraction) -> Decide:
    return lambda _, throw: profit if throw.total == wins else LOSS if throw.total == loses else ()


def _one_roll(
    title: Message, pays: Mapping[int, str], others: Text = "", family: Family = "one roll"
) -> Bet:
    profits = {total: _ratio(ratio) for total, ratio in pays.items()}
    shown = {str(total): ratio for total, ratio in sorted(pays.items())}
    return Bet(
        title, shown, lambda _, throw: profits.get(throw.total, LOSS), family, other_names=others
    )


def _hop(low: int, high: int) -> Bet:
    profit = Fraction(30 if low == high else 15)

    def decide(_: MarkedNumbers, throw: Throw) -> Fraction:
        return profit if {throw.first, throw.second} == {low, high} else LOSS

    title = say_as("bet", "hop {low}-{high}", low=low, high=high)
    others = say_as(
        "other names", "hop {high}-{low}, hop {low}{high}, hop {high}{low}", low=low, high=high
    )
    return Bet(title, _to(profit), decide, "hop", other_names=others)


def _hardway(number: int, pays: str) -> Bet:
    def decide(_: MarkedNumbers, throw: Throw) -> Fraction | MarkedNumbers:
        if throw.total == number and throw.first == throw.second:
            return _ratio(pays)
        return LOSS if throw.total in (7, number) else ()

    title = say_as("bet", "hard {number}", number=number)
    # Translators: "other names" are any number of names that players may also type for a bet.
    others = say_as(
        "other names", "hardway {number}, {number} hard, {number} hardway", number=number
    )
    return Bet(title, pays, decide, "hard", number, other_names=others, stays_up=True)


def _big(number: int) -> Bet:
    title = say_as("bet", "big {number}", number=number)
    others = say_as("other names", "the big {number}", number=number)
    return Bet(
        title, "1:1", _race(number, 7, EVEN), "big", number, other_names=others, stays_up=True
    )


def _collect(title: Message, numbers: set[int], pays: str, others: Text) -> Bet:
    def decide(marks: MarkedNumbers, throw: Throw) -> Fraction | MarkedNumbers:
        if throw.total == 7:
            return LOSS
        seen = {*marks, throw.total} & numbers
        return _ratio(pays) if seen == numbers else tuple(sorted(seen))

    return Bet(title, pays, decide, "hand", when="after a 7", other_names=others, contract=True)


def _fire(pays: Mapping[str, str]) -> Bet:
    def decide(marks: MarkedNumbers, throw: Throw) -> Fraction | MarkedNumbers:
        if throw.total == throw.point:
            marks = tuple(sorted({*marks, throw.total}))
        if throw.is_seven_out or marks == POINTS:
            made = str(len(marks))
            return _ratio(pays[made]) if made in pays else LOSS
        return marks

    title, others = say_as("bet", "fire"), say_as("other names", "fire bet")
    return Bet(
        title,
        pays,
        decide,
        "hand",
        when="new shooter",
        other_names=others,
        contract=True,
        follows_point=True,
    )


def _on_number(number: int) -> Iterator[Bet]:
    true_odds = Fraction(6, 6 - abs(number - 7))
    lay_odds = 1 / true_odds
    yield Bet(
        say_as("bet", "odds {number}", number=number),
        _to(true_odds),
        _race(number, 7, true_odds),
        "odds",
        number,
        other_names=say_as("other names", "pass odds {number}, come odds {number}", number=number),
        sleeps=True,
        behind=Behind(("pass", "come"), ODDS_MULTIPLES[number]),
    )
    yield Bet(
        say_as("bet", "lay odds {number}", number=number),
        _to(lay_odds),
        _race(7, number, lay_odds),
        "odds",
        number,
        against=True,
        other_names=say_as(
            "other names", "don't pass odds {number}, don't come odds {number}", number=number
        ),
        behind=Behind(("don't pass", "don't come"), LAY_ODDS_MULTIPLE),
    )
    yield Bet(
        say_as("bet", "place {number}", number=number),
        PLACE_PAYS[number],
        _race(number, 7, _ratio(PLACE_PAYS[number])),
        "place",
        number,
        other_names=say_as("other names", "{number}, place the {number}", number=number),
        stays_up=True,
        sleeps=True,
    )
    yield Bet(
        say_as("bet", "buy {number}", number=number),
        say("{ratio}, {share} of stake", ratio=_to(true_odds), share=percent(float(COMMISSION))),
        _race(number, 7, true_odds - COMMISSION),
        "buy",
        number,
        other_names=say_as("other names", "buy the {number}", number=number),
        stays_up=True,
        sleeps=True,
    )
    yield Bet(
        say_as("bet", "lay {number}", number=number),
        say("{ratio}, {share} of win", ratio=_to(lay_odds), share=percent(float(COMMISSION))),
        _race(7, number, lay_odds * (1 - COMMISSION)),
        "lay",
        number,
        other_names=say_as("other names", "no {number}", number=number),
        against=True,
        stays_up=True,
    )


_BAR_12 = say("1:1, 12 pushes")
_SMALL, _TALL = {2, 3, 4, 5, 6}, {8, 9, 10, 11, 12}

BETS: dict[str, Bet] = {
    bet.name: bet
    for bet in (
        Bet(
            say_as("bet", "pass"),
            "1:1",
            _with_the_shooter,
            "line",
            when="come-out",
            contract=True,
            other_names=say_as("other names", "passline, front line"),
        ),
        Bet(
            say_as("bet", "don't pass"),
            _BAR_12,
            _against_the_shooter,
            "line",
            against=True,
            when="come-out",
            other_names=say_as("other names", "dp, no pass, back line"),
        ),
        Bet(
            say_as("bet", "come"),
            "1:1",
            _with_the_shooter,
            "line",
            when="point on",
            contract=True,
            other_names=say_as("other names", "come line"),
        ),
        Bet(
            say_as("bet", "don't come"),
            _BAR_12,
            _against_the_shooter,
            "line",
            against=True,
            when="point on",
            other_names=say_as("other names", "dc, no come"),
        ),
        # One family after another, each from 4 to 10.
        *(bet for family in zip(*map(_on_number, POINTS), strict=True) for bet in family),
        _one_roll(
            say_as("bet", "field"),
            {2: "2:1", 12: "3:1", **dict.fromkeys((3, 4, 9, 10, 11), "1:1")},
            say_as("other names", "the field"),
            family="field",
        ),
        *map(_big, (6, 8)),
        *map(_hardway, (4, 6, 8, 10), ("7:1", "9:1", "9:1", "7:1")),
        _one_roll(say_as("bet", "any seven"), {7: "4:1"}, say_as("other names", "seven, big red")),
        _one_roll(
            say_as("bet", "any craps"),
            dict.fromkeys(CRAPS_NUMBERS, "7:1"),
            say_as("other names", "craps"),
        ),
        _one_roll(say_as("bet", "two"), {2: "30:1"}, say_as("other names", "snake eyes, aces")),
        _one_roll(say_as("bet", "three"), {3: "15:1"}, say_as("other names", "ace deuce")),
        _one_roll(
            say_as("bet", "eleven"), {11: "15:1"}, say_as("other names", "yo, yo eleven, yo leven")
        ),
        _one_roll(
            say_as("bet", "twelve"), {12: "30:1"}, say_as("other names", "boxcars, midnight")
        ),
        _one_roll(
            say_as("bet", "horn"),
            {2: "27:4", 3: "3:1", 11: "3:1", 12: "27:4"},
            say_as("other names", "horn bet"),
        ),
        _one_roll(
            say_as("bet", "world"),
            {2: "26:5", 3: "11:5", 7: "push", 11: "11:5", 12: "26:5"},
            say_as("other names", "whirl"),
        ),
        _one_roll(
            say_as("bet", "c&e"),
            {**dict.fromkeys(CRAPS_NUMBERS, "3:1"), 11: "7:1"},
            say_as("other names", "craps and eleven"),
        ),
        *(_hop(low, high) for low, high in combinations_with_replacement(range(1, 7), 2)),
        _fire({"4": "24:1", "5": "249:1", "6": "999:1"}),
        _collect(say_as("bet", "small"), _SMALL, "34:1", say_as("other names", "all small")),
        _collect(say_as("bet", "tall"), _TALL, "34:1", say_as("other names", "all tall")),
        _collect(
            say_as("bet", "all"),
            _SMALL | _TALL,
            "175:1",
            say_as("other names", "make em all, make them all"),
        ),
    )
}
