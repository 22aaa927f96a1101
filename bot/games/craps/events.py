"""What can happen at the Craps table. Amounts are hundredths of a credit."""

from typing import Literal, TypeAlias

from bot.games.contract import Closure, Seat, Step, Tagged
from bot.games.craps.obstacles import Obstacle
from bot.games.craps.state import Craps, Wager

Closing: TypeAlias = Literal["idle", "empty"] | Closure


class Placed(Tagged, frozen=True):
    wager: Wager
    added: int


class PlacedCall(Tagged, frozen=True):
    call: str
    parts: tuple[Placed, ...]
    left_out: int | None = None  # The point.


class PlacedByOrder(Tagged, frozen=True):
    """By a standing order, or as the odds of a repeated bet."""

    parts: tuple[Placed, ...]
    is_standing: bool


class OddsWillFollow(Tagged, frozen=True): ...


class OddsFellShort(Tagged, frozen=True):
    """The standing order for full odds took fewer, or none, for want of credits."""

    seat: Seat


class OrdersSet(Tagged, frozen=True):
    seat: Seat
    odds: bool
    repeat: bool


class OrdersStopped(Tagged, frozen=True):
    seat: Seat
    why: Literal["credits", "limit", "idle"]
    were_standing: bool = True


class Skipped(Tagged, frozen=True):
    name: str
    reason: Obstacle | str  # Database format 1 stored an English sentence.


class Removed(Tagged, frozen=True):
    wager: Wager  # With the stake that came down.
    left: int = 0


class Dropped(Tagged, frozen=True):
    """From the mover's spread. It was not on the table."""

    name: str


class Rolled(Tagged, frozen=True):
    seat: Seat
    first: int
    second: int
    point: int | None  # Before the roll.


class Settled(Tagged, frozen=True):
    wager: Wager
    net: int


class Travelled(Tagged, frozen=True):
    wager: Wager


class StoodIn(Tagged, frozen=True):
    seat: Seat
    shooter: Seat


class Queued(Tagged, frozen=True):
    shooter: Seat
    place: int


class DicePassed(Tagged, frozen=True):
    seat: Seat
    broke: Seat | None = None  # The shooter who could not cover a line bet.


class Called(Tagged, frozen=True):
    seat: Seat
    call: Literal["ready", "on", "off"]


class Left(Tagged, frozen=True):
    seat: Seat
    riding: int


class Closed(Tagged, frozen=True):
    reason: Closing


Event: TypeAlias = (
    Placed
    | PlacedCall
    | PlacedByOrder
    | OddsWillFollow
    | OddsFellShort
    | OrdersSet
    | OrdersStopped
    | Skipped
    | Removed
    | Dropped
    | Rolled
    | Settled
    | Travelled
    | StoodIn
    | Queued
    | DicePassed
    | Called
    | Left
    | Closed
)
CrapsStep: TypeAlias = Step[Craps, Event]
