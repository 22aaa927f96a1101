"""A Craps table at one moment."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.games.contract import Seat
from bot.games.craps.bets import BETS, Bet, MarkedNumbers

MAX_PLAYERS = 12
ROLLS_KEPT = 8
_ODDS: dict[tuple[str, int | None], Bet] = {
    (flat, bet.number): bet for bet in BETS.values() if bet.behind for flat in bet.behind.flats
}


class Wager(Struct, frozen=True):
    seat: Seat
    name: str
    stake: int  # Hundredths of a credit.
    marks: MarkedNumbers = ()
    rolled: bool = False
    # False if its owner did not choose its stake, or has since staked on another of its kind.
    in_spread: bool = True

    @property
    def bet(self) -> Bet:
        return BETS[self.name]

    @property
    def number(self) -> int | None:
        return self.marks[0] if self.marks and self.bet.travels else None

    @property
    def odds(self) -> Bet | None:
        """The bet that can go behind it."""
        return _ODDS.get((self.name, self.number))

    @property
    def full_odds(self) -> int:
        """The most that can go behind it, in hundredths of a credit."""
        return self.stake * self.odds.behind.multiple if self.odds and self.odds.behind else 0

    @property
    def is_removable(self) -> bool:
        return not (self.bet.contract and self.rolled)


class Backing(Struct, frozen=True):
    """The odds that a player last took behind one kind of bet. Repeat keeps their multiple."""

    flat: str
    flat_stake: int
    odds_stake: int
    is_current: bool = True  # They have faced a roll in this round.


Side: TypeAlias = Literal["pass", "don't pass"]

Stakes: TypeAlias = tuple[tuple[str, int], ...]
"""Bets' names, each with a stake."""


class Player(Struct, frozen=True):
    seat: Seat
    # Round ends for which they still count as company. Someone who only ever comes out has
    # none, so the simple game never waits for anybody.
    company_rounds: int = 0
    working: bool = False
    ready: bool = False
    gone: bool = False  # Left, with bets still riding.
    spread: Stakes = field(default=(), name="slip")  # What Repeat puts back.
    spread_closed: bool = field(default=False, name="slip_closed")  # For the first edition only.
    played: tuple[str, ...] = ()  # The bets of the spread that belong to this round.
    backing: tuple[Backing, ...] = ()
    odds_follow: tuple[str, ...] = ()  # Repeated bets, which get their odds with their number.
    won: Stakes = ()  # On the last roll, and not pressed since.
    auto_odds: bool = False
    auto_repeat: bool = False
    quiet_rolls: int = 0  # Since they last did anything.
    quiet_hand: bool = False  # They have done nothing since the last seven-out.
    side: Side = "pass"  # The line bet that they chose last.

    @property
    def has_orders(self) -> bool:
        return self.auto_odds or self.auto_repeat


class Craps(Struct, frozen=True):
    is_open: bool = False
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_PLAYERS)] = ()
    wagers: Annotated[tuple[Wager, ...], Meta(max_length=MAX_PLAYERS * 100)] = ()
    point: int | None = None
    shooter: Seat | None = None
    stand_in: Seat | None = None  # Rolls for an idle shooter.
    waiting: tuple[Seat, ...] = ()  # Asked for the dice, in order.
    reserved: bool = False  # The dice were just handed to the shooter.
    new_shooter: bool = True
    pause: int = 0  # Seconds for betting since the last roll.
    rolls: tuple[tuple[int, int], ...] = ()
    in_contest: bool = False  # It is one entrant's own, with a contest's limits.

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if not player.gone]

    @property
    def stakes(self) -> Counter[Seat]:
        stakes: Counter[Seat] = Counter()
        for wager in self.wagers:
            stakes[wager.seat] += wager.stake
        return stakes

    def player(self, seat: Seat | None) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def company(self, seat: Seat | None) -> list[Player]:
        return [other for other in self.present if other.seat != seat and other.company_rounds]

    def wagers_of(self, seat: Seat) -> list[Wager]:
        return [wager for wager in self.wagers if wager.seat == seat]

    def wager(self, seat: Seat, name: str) -> Wager | None:
        """The wager that a new stake would add to. One that has travelled takes no more."""
        mine = self.wagers_of(seat)
        return next((w for w in mine if w.name == name and w.number is None), None)

    def with_their_odds(self, seat: Seat) -> list[tuple[Wager, Wager | None]]:
        """Each of their bets but odds, with any that are behind it."""
        mine = self.wagers_of(seat)
        odds = {wager.bet.name: wager for wager in mine if wager.bet.behind}
        return [
            (wager, odds.get(wager.odds.name) if odds and wager.odds else None)
            for wager in mine
            if wager.name not in odds
        ]

    def is_off(self, wager: Wager) -> bool:
        """Whether it sits out the next roll."""
        if self.point or not wager.bet.sleeps:
            return False
        player = self.player(wager.seat)
        return not (player and player.working)

    def side_of(self, seat: Seat | None) -> Side:
        """Where coming out would stake a credit for them."""
        player = self.player(seat)
        return player.side if player else "pass"

    def has_line_bet(self, seat: Seat) -> bool:
        return any(wager.bet.is_line for wager in self.wagers_of(seat))

    def after(self, seat: Seat | None) -> list[Player]:
        """Everyone else in the order they get the dice: those who asked, then round the table."""
        seats = [player.seat for player in self.players]
        start = seats.index(seat) + 1 if seat in seats else 0
        order = dict.fromkeys([*self.waiting, *seats[start:], *seats[:start]])
        present = {player.seat: player for player in self.present}
        return [present[other] for other in order if other != seat and other in present]

    def with_player(self, changed: Player) -> Self:
        players = tuple(changed if old.seat == changed.seat else old for old in self.players)
        return replace(self, players=players)

    def restaked(self, old: Wager, stake: int) -> Self:
        """Keeps its place among the wagers, or takes it off at 0."""
        wagers = (replace(each, stake=stake) if each == old else each for each in self.wagers)
        return replace(self, wagers=tuple(wager for wager in wagers if wager.stake))

    def without_wagers(self, leaving: Iterable[Wager]) -> Self:
        gone = set(leaving)
        return replace(self, wagers=tuple(wager for wager in self.wagers if wager not in gone))

    def without_onlookers(self, keep: Seat) -> Self:
        """Frees the seats of those who neither bet nor wait for the dice."""
        needed = {keep, self.shooter, *self.waiting, *(wager.seat for wager in self.wagers)}
        needed |= {p.seat for p in self.players if p.company_rounds or p.has_orders}
        players = tuple(p for p in self.players if p.seat in needed)
        return replace(self, players=players)

    def hand_dice_to(self, seat: Seat | None) -> Self:
        waiting = tuple(other for other in self.waiting if other != seat)
        return replace(self, shooter=seat, stand_in=None, waiting=waiting, reserved=False)
