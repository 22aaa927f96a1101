"""A table's calls: several bets, made with one word."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from bot.games.craps.bets import BETS, POINTS, Bet, Family
from bot.text.messages import Message, Text, english, say_as

HORN = {2: "two", 3: "three", 11: "eleven", 12: "twelve"}
PAID_IN_SIXES = ("place 6", "place 8")


@dataclass(frozen=True)
class Call:
    title: Message
    bets: tuple[str, ...]  # One that is named twice takes twice the amount.
    other_names: Text = ""
    is_named_by_total: bool = False  # Players say "22 inside" for 5 on each number.

    @cached_property
    def name(self) -> str:
        """As a bet's, it is stored and so never changes."""
        return english(self.title)

    @property
    def family(self) -> Family:
        return BETS[self.bets[0]].family

    @property
    def shares(self) -> Counter[str]:
        return Counter(self.bets)

    def has_usual_total(self, amount: int) -> bool:
        """Such as 22 or 44 inside, or 17 with the 5 left out."""
        if not self.is_named_by_total:
            return False
        units = in_units(self.shares)
        totals = [units.total() - left_out for left_out in (0, *units.values())]
        return amount > 0 and any(amount % total == 0 for total in totals)


def in_units(shares: Counter[str]) -> Counter[str]:
    """A table's smallest stakes: 6 on place 6 and place 8, and 5 on anything else."""
    return Counter({name: n * (6 if name in PAID_IN_SIXES else 5) for name, n in shares.items()})


def sized(name: str, amount: int, room: int) -> int:
    """Place 6 and place 8 pay 7:6, so a dealer makes a 10 on them a 12."""
    if name in PAID_IN_SIXES and amount % 5 == 0 and amount % 6:
        return max(amount, min(amount + amount // 5, room))
    return amount


def _placing(*numbers: int) -> tuple[str, ...]:
    return tuple(f"place {number}" for number in numbers)


def _horn_high(number: int) -> Call:
    return Call(
        say_as("call", "horn high {number}", number=number),
        (*HORN.values(), HORN[number]),
        ",".join(
            f"horn {high} {other}"
            for high in ("high", "hi")
            for other in (number, *english(BETS[HORN[number]].other_names).split(","))
        ),
    )


CALLS: dict[str, Call] = {
    call.name: call
    for call in (
        Call(
            say_as("call", "across"),
            _placing(*POINTS),
            say_as("other names", "place across, across the board"),
            is_named_by_total=True,
        ),
        Call(
            say_as("call", "inside"),
            _placing(5, 6, 8, 9),
            say_as("other names", "place inside, inside numbers"),
            is_named_by_total=True,
        ),
        Call(
            say_as("call", "outside"),
            _placing(4, 5, 9, 10),
            say_as("other names", "place outside, outside numbers"),
        ),
        Call(
            say_as("call", "6 and 8"),
            _placing(6, 8),
            say_as("other names", "8 and 6, place 6 and 8, place 8 and 6"),
        ),
        Call(
            say_as("call", "iron cross"),
            (*_placing(5, 6, 8), "field"),
            say_as("other names", "the iron cross"),
        ),
        Call(
            say_as("call", "hardways"),
            ("hard 4", "hard 6", "hard 8", "hard 10"),
            say_as("other names", "all the hardways"),
        ),
        Call(
            say_as("call", "hi-lo"),
            ("two", "twelve"),
            say_as("other names", "high low, hi low, high lo"),
        ),
        *map(_horn_high, HORN),
        Call(
            say_as("call", "hop the sevens"),
            ("hop 1-6", "hop 2-5", "hop 3-4"),
            say_as(
                "other names",
                "hop the 7s, hop the 7, hopping sevens, sevens hopping, three way seven",
            ),
        ),
    )
}

OFFERED: list[Bet | Call] = sorted(
    [*CALLS.values(), *BETS.values()], key=lambda each: get_args(Family).index(each.family)
)
"""Every bet and call, the usual ones first."""
