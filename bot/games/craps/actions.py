"""What can be done at the Craps table. Amounts are whole credits."""

from typing import TypeAlias

from bot.games.contract import Closure, Tagged


class ComeOut(Tagged, frozen=True): ...


class Roll(Tagged, frozen=True): ...


class PlaceBet(Tagged, frozen=True):
    name: str
    amount: int | None  # None is all-in: as much as the wallet and the limit allow.


class TakeOdds(Tagged, frozen=True):
    amount: int | None = None  # None is full odds behind every flat bet.


class Remove(Tagged, frozen=True):
    name: str | None = None  # None is everything that may come down.
    number: int | None = None


class Repeat(Tagged, frozen=True): ...


class SetWorking(Tagged, frozen=True):
    on: bool


class Ready(Tagged, frozen=True): ...


class PassDice(Tagged, frozen=True): ...


class Leave(Tagged, frozen=True):
    forfeit: bool = False  # Bets that cannot come down are lost instead of riding.


class Close(Tagged, frozen=True):
    reason: Closure


class Timeout(Tagged, frozen=True): ...


Action: TypeAlias = (
    ComeOut
    | Roll
    | PlaceBet
    | TakeOdds
    | Remove
    | Repeat
    | SetWorking
    | Ready
    | PassDice
    | Leave
    | Close
    | Timeout
)
