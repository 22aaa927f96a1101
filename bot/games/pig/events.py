"""What can happen in Pig."""

from typing import Literal, TypeAlias

from bot.games.contract import Seat, Tagged
from bot.games.pig.state import Ending
from bot.games.pig.variants import Throw

Departure: TypeAlias = Literal["left", "kicked", "absent", "removed"]


class Started(Tagged, frozen=True):
    seat: Seat
    rematch: bool = False
    die_replaced: bool = False


class Opens(Tagged, frozen=True):
    """A game of a match has begun."""

    seat: Seat
    game: int
    faces: tuple[int, ...] = ()  # That chose the first opener, highest first.


class Joined(Tagged, frozen=True):
    seat: Seat
    too_late_to_rate: bool = False


class Locked(Tagged, frozen=True):
    seat: Seat
    on: bool


class Rolled(Tagged, frozen=True):
    seat: Seat
    face: int
    lost: int = 0  # The turn total.
    more_faces: tuple[int, ...] = ()  # Of a throw of several dice.
    wiped: int = 0  # The score.

    @property
    def throw(self) -> Throw:
        return (self.face, *self.more_faces)


class Held(Tagged, frozen=True):
    seat: Seat
    banked: int


class ComputerPlayed(Tagged, frozen=True):
    seat: Seat
    faces: tuple[int, ...]
    held: bool
    wiped: int = 0


class TimedOut(Tagged, frozen=True):
    seat: Seat
    banked: int


class Left(Tagged, frozen=True):
    seat: Seat
    how: Departure
    loss: bool


class Won(Tagged, frozen=True):
    seat: Seat


class WonMatch(Tagged, frozen=True):
    seat: Seat


class Ended(Tagged, frozen=True):
    ending: Ending


Event: TypeAlias = (
    Started
    | Opens
    | Joined
    | Locked
    | Rolled
    | Held
    | ComputerPlayed
    | TimedOut
    | Left
    | Won
    | WonMatch
    | Ended
)
