"""The boxes of the Craps layout that have chips in them, and whose chips those are."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from bot.games.contract import Seat
from bot.games.craps.bets import BETS, POINTS
from bot.games.craps.calls import OFFERED
from bot.games.craps.state import Craps
from bot.pictures.lettering import can_draw, drawable
from bot.text.messages import Text, english, say_as

Place: TypeAlias = tuple[str, int | None]
"""A bet's name, and for a come bet the number that it went to."""


class Stack(NamedTuple):
    """One player's bet, with any odds behind it."""

    seat: Seat
    stake: int
    odds: int = 0


class Spot(NamedTuple):
    title: Text
    stacks: Sequence[Stack]
    is_wide: bool = False


class NumberRow(NamedTuple):
    title: Text
    stacks: Sequence[Sequence[Stack]]  # For each of the six numbers.


def initials(table: Craps, names: Mapping[Seat, Text]) -> dict[Seat, str]:
    """Of those with bets, round the table. People who share one get a second letter."""
    letters = {p.seat: _letters(names[p.seat]) for p in table.players if table.wagers_of(p.seat)}
    sharing, marks = Counter(first for first, *_ in letters.values()), dict[Seat, str]()
    for seat, (first, *rest) in letters.items():
        pairs = (first + second.lower() for second in (*rest, *ascii_lowercase))
        free = (pair for pair in pairs if pair not in marks.values() and can_draw(pair))
        marks[seat] = next(free) if sharing[first] > 1 else first
    return marks


def _letters(name: Text) -> list[str]:
    """No digit, which would read as part of the amount."""
    capitals = (letter.upper()[0] for letter in drawable(english(name)) or "" if letter.isalpha())
    return [*filter(can_draw, capitals)] or ["?"]


def boxes(table: Craps) -> tuple[list[NumberRow], list[Spot]]:
    """The rows below the six numbers, and then the other bets."""
    stacks = _stacks_on(table)

    def row(title: Text, places: Sequence[Place]) -> NumberRow:
        return NumberRow(title, [stacks.pop(place, []) for place in places])

    rows = [
        row(BETS[name].title, [(name, number) for number in POINTS])
        for name in ("come", "don't come")
    ]
    families = {
        "place": say_as("layout", "place"),
        "buy": say_as("layout", "buy"),
        "lay": say_as("layout", "lay"),
    }
    rows += [
        row(title, [(f"{family} {number}", None) for number in POINTS])
        for family, title in families.items()
    ]
    spots = [
        Spot(bet.title, stacks[bet.name, None], is_wide=bet.family == "line")
        for bet in OFFERED
        if (bet.name, None) in stacks or (bet.name == "pass" and not table.wagers)
    ]
    return [each for each in rows if any(each.stacks)], spots


def _stacks_on(table: Craps) -> dict[Place, list[Stack]]:
    stacks = defaultdict(list)
    for player in table.players:
        for wager, odds in table.with_their_odds(player.seat):
            place = (wager.name, None if wager.bet.is_line else wager.number)
            stacks[place].append(Stack(player.seat, wager.stake, odds.stake if odds else 0))
    return stacks
