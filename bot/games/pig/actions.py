"""What can be done in Pig."""

from bisect import bisect_right
from typing import TypeAlias

from bot.games.contract import Closure, Seat, Tagged
from bot.games.pig.state import Level, Pace
from bot.games.pig.variants import VariantName


class Start(Tagged, frozen=True):
    target: int = 100
    sides: int = 6
    opponent: Level | None = None
    variant: VariantName = "classic"


class StartMatch(Tagged, frozen=True):
    """Done by whoever accepts a challenge. The challenger is the move's guest."""

    games: int = 1
    target: int = 100
    variant: VariantName = "classic"
    pace: Pace = "live"


class Pair(Tagged, frozen=True):
    """Opens a knockout's match, for the mover and the guest. It begins when both are `Ready`."""

    games: int = 1
    target: int = 100


class Ready(Tagged, frozen=True): ...


class Rematch(Tagged, frozen=True):
    """In a match, its next game."""


class Join(Tagged, frozen=True): ...


class AddComputer(Tagged, frozen=True):
    level: Level


class RemoveComputer(Tagged, frozen=True):
    computer: Seat


class Lock(Tagged, frozen=True):
    on: bool


class Roll(Tagged, frozen=True): ...


class Hold(Tagged, frozen=True): ...


class ComputerTurn(Tagged, frozen=True):
    """A whole turn, planned before its first die is rolled.

    The computer starts by rolling, and switches between rolling and holding at each of these
    turn totals. One threshold would not do: perfect play sometimes rolls on past a total at
    which it would have held.
    """

    switches: tuple[int, ...]

    def holds_at(self, turn_total: int) -> bool:
        return bisect_right(self.switches, turn_total) % 2 == 1


class Leave(Tagged, frozen=True): ...


class Kick(Tagged, frozen=True):
    """Done by a moderator in the name of the seat that goes."""


class Stop(Tagged, frozen=True): ...


class Close(Tagged, frozen=True):
    reason: Closure


class Timeout(Tagged, frozen=True): ...


Action: TypeAlias = (
    Start
    | StartMatch
    | Pair
    | Ready
    | Rematch
    | Join
    | AddComputer
    | RemoveComputer
    | Lock
    | Roll
    | Hold
    | ComputerTurn
    | Leave
    | Kick
    | Stop
    | Close
    | Timeout
)
