"""What is printed on the Craps layout, row by row, and in which box each bet's chips stand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from bot.games.contract import Seat
from bot.games.craps.bets import BETS, COMMISSION, POINTS, Family
from bot.games.craps.labels import payout, payout_parts
from bot.games.craps.state import Craps
from bot.text.messages import Text, say_as
from bot.text.numbers import percent


class Stack(NamedTuple):
    """One player's bet, with any odds beside it."""

    seat: Seat
    stake: int
    odds: int = 0


class Spot(NamedTuple):
    title: Text
    print_: Sequence[Text]  # The lines below its title.
    stacks: Sequence[Stack]
    share: int = 1  # Of its row's width.
    number: int | None = None  # Of a box that the puck can mark.
    faces: tuple[int, ...] = ()  # Dice that are drawn below its title.
    is_large: bool = False


Row: TypeAlias = Sequence[Spot]
Place: TypeAlias = tuple[str, int | None]
"""A bet's name, and for a come bet the number that it went to."""

HOPS_IN_A_ROW = 4
LESS_COMMISSION = say_as("layout", "less {share}", share=percent(float(COMMISSION)))


def stacks_on(table: Craps) -> dict[Place, list[Stack]]:
    order = [player.seat for player in table.players]
    stacks = defaultdict(list)
    for wager in sorted(table.wagers, key=lambda wager: order.index(wager.seat)):
        if not wager.bet.behind:
            odds = wager.odds and table.wager(wager.seat, wager.odds.name)
            place = (wager.name, None if wager.bet.is_line else wager.number)
            stacks[place].append(Stack(wager.seat, wager.stake, odds.stake if odds else 0))
    return stacks


def rows(table: Craps) -> Iterator[Row]:
    """Lay, buy and hop bets, and don't come's numbers, get a row only while they have chips."""
    stacks = stacks_on(table)

    def spot(name: str, share: int = 1, *, is_large: bool = False) -> Spot:
        bet = BETS[name]
        return Spot(bet.title, payout_parts(bet), stacks[name, None], share, is_large=is_large)

    def family(name: Family) -> list[Spot]:
        return [spot(bet.name) for bet in BETS.values() if bet.family == name]

    def at_true_odds(name: Family, odds: str) -> Row:
        return [
            spot(f"{name} {n}")._replace(print_=[payout(BETS[f"{odds} {n}"]), LESS_COMMISSION])
            for n in POINTS
        ]

    def odds_on(name: str, number: int) -> Text:
        return say_as("layout", "odds {ratio}", ratio=payout(BETS[f"{name} {number}"]))

    yield [
        Spot(
            n, [BETS["come"].title, odds_on("odds", n)], stacks["come", n], number=n, is_large=True
        )
        for n in POINTS
    ]
    yield family("place")
    dont_come = [
        Spot(BETS["don't come"].title, [n, odds_on("lay odds", n)], stacks["don't come", n])
        for n in POINTS
    ]
    for row in (at_true_odds("buy", "odds"), at_true_odds("lay", "lay odds"), dont_come):
        if any(each.stacks for each in row):
            yield row
    yield [spot("come", 3, is_large=True), spot("don't come", 2)]
    yield [spot("field", 4, is_large=True), *family("big")]
    yield [spot("don't pass")._replace(title=say_as("layout", "don't pass bar"))]
    yield [spot("pass", is_large=True)._replace(title=say_as("layout", "pass line"))]
    yield [spot(f"hard {2 * face}")._replace(faces=(face, face)) for face in (2, 3, 4, 5)]
    one_roll = {"two": (1, 1), "three": (1, 2), "eleven": (5, 6), "twelve": (6, 6)}
    yield [spot(name)._replace(faces=faces) for name, faces in one_roll.items()]
    yield [spot("any seven"), spot("any craps")]
    yield [spot("horn"), spot("world"), spot("c&e")]
    hops = [each for each in family("hop") if each.stacks]
    yield from (hops[start : start + HOPS_IN_A_ROW] for start in range(0, len(hops), HOPS_IN_A_ROW))
    yield [spot("small", 2), spot("tall", 2), spot("all", 2), spot("fire", 3)]
