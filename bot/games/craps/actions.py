"""What can be done at the Craps table. Amounts are whole credits."""

from typing import TypeAlias

from bot.games.contract import Closure, Tagged

# In place of a bet's name: whichever odds the player has, or whichever behind a don't bet.
ODDS, LAY_ODDS = "odds", "lay odds"


class ComeOut(Tagged, frozen=True): ...


class Roll(Tagged, frozen=True): ...


class PlaceBet(Tagged, frozen=True):
    name: str
    amount: int | None  # None is all-in: as much as the wallet and the limit allow.


class PlaceCall(Tagged, frozen=True):
    call: str
    amount: int | None  # For each of its bets. None is the most that lets them all go down.


class PlaceTotal(Tagged, frozen=True):
    """A call, as in "44 inside"."""

    call: str
    total: int


class Press(Tagged, frozen=True):
    name: str | None = None  # Of a bet or a call. None is the bets that the last roll paid.
    number: int | None = None


class TakeOdds(Tagged, frozen=True):
    amount: int | None = None  # None is full odds behind every flat bet.
    only_lay: bool = False


class Remove(Tagged, frozen=True):
    name: str | None = None  # Of a bet or a call. None is everything that may come down.
    number: int | None = None
    amount: int | None = None  # None is all of it.


class Repeat(Tagged, frozen=True): ...


class SetOrders(Tagged, frozen=True):
    """Standing orders. None leaves one as it is."""

    odds: bool | None = None
    repeat: bool | None = None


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
    | PlaceCall
    | PlaceTotal
    | Press
    | TakeOdds
    | Remove
    | Repeat
    | SetOrders
    | SetWorking
    | Ready
    | PassDice
    | Leave
    | Close
    | Timeout
)
