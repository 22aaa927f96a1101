"""A Craps contest at one moment. Chips are counted in hundredths, as credits are."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.games.contract import Seat
from bot.games.craps.bets import Throw
from bot.games.craps.events import Event
from bot.games.craps.state import Craps
from bot.games.credits import CREDIT
from bot.games.tournament.state import Tournament

STARTING_CHIPS = 1000 * CREDIT


class OwnTable(Struct, frozen=True, omit_defaults=True):
    """One entrant's bets, which are secret, on a table that the Craps rules can read."""

    table: Craps
    roll: tuple[Event, ...] = ()  # What the last roll did to them.
    latest: tuple[Event, ...] = ()  # Their own last move since.
    staked_for_them: int = 0  # On the line, for that roll.


class Bettor(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    chips: int = STARTING_CHIPS  # With those in bets, so that only a roll changes it.
    change: int = 0  # On the last roll.
    has_bet: bool = False  # A bet of their own has faced a roll.
    is_ready: bool = False
    own: OwnTable | None = None  # None in a view.

    @property
    def is_broke(self) -> bool:
        return self.chips < CREDIT


class Contest(Tournament, frozen=True):
    bettors: tuple[Bettor, ...] = ()  # Those who are still in.
    rolled: int = 0
    throws: tuple[Throw, ...] = ()  # The last roll, and after the last of all any that it took.

    @property
    def rolls_left(self) -> int:
        return self.terms.rolls - self.rolled

    @property
    def point(self) -> int | None:
        return self.throws[-1].next_point if self.throws else None

    @property
    def ranked(self) -> list[Bettor]:
        return sorted(self.bettors, key=_standing, reverse=True)

    def bettor(self, seat: Seat) -> Bettor | None:
        return next((each for each in self.bettors if each.seat == seat), None)

    def place_of(self, bettor: Bettor) -> int:
        """Equals share one."""
        return 1 + sum(_standing(other) > _standing(bettor) for other in self.bettors)

    def with_bettor(self, changed: Bettor) -> Self:
        bettors = [changed if old.seat == changed.seat else old for old in self.bettors]
        return replace(self, bettors=tuple(bettors))


def _standing(bettor: Bettor) -> tuple[bool, int]:
    """Nobody can win without a bet of their own, so until then they come after the rest."""
    return bettor.has_bet, bettor.chips
