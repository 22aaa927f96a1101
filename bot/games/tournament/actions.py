"""What can be done in any tournament."""

from typing import TypeAlias

from bot.games.contract import Closure, Tagged
from bot.games.tournament.state import Terms


class Open(Tagged, frozen=True):
    terms: Terms = Terms()


class Reopen(Tagged, frozen=True):
    """Next week's, in the name of its host, who does nothing for it."""

    terms: Terms


class Join(Tagged, frozen=True):
    """While entrants check in, it does that too."""


class Leave(Tagged, frozen=True): ...


class Disqualify(Tagged, frozen=True):
    """Done by a moderator in the name of the seat that goes."""


class Start(Tagged, frozen=True):
    """By its host, or by the house for a moderator."""


class Cancel(Tagged, frozen=True):
    """By its host."""


class Close(Tagged, frozen=True):
    reason: Closure


class Timeout(Tagged, frozen=True): ...


Action: TypeAlias = Open | Reopen | Join | Leave | Disqualify | Start | Cancel | Close | Timeout
