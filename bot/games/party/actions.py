"""What can be done at a party."""

from typing import TypeAlias

from bot.games.contract import Closure, Tagged
from bot.games.party.state import Choice

USUAL_TARGET = 100


class Open(Tagged, frozen=True):
    target: int = USUAL_TARGET


class Join(Tagged, frozen=True):
    """For someone who has fallen silent, it says that they are back."""


class Start(Tagged, frozen=True): ...


class Choose(Tagged, frozen=True):
    choice: Choice
    after: int | None = None  # How many dice had been rolled when they chose. None means now.


class Leave(Tagged, frozen=True): ...


class Kick(Tagged, frozen=True):
    """Done by a moderator in the name of the seat that goes."""


class Stop(Tagged, frozen=True): ...


class Close(Tagged, frozen=True):
    reason: Closure


class Timeout(Tagged, frozen=True): ...


Action: TypeAlias = Open | Join | Start | Choose | Leave | Kick | Stop | Close | Timeout
