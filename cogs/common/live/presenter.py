"""What the board task needs to know about how one game looks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, NamedTuple

from bot.engine.request import Outcome
from bot.engine.view import View
from bot.games.contract import E, Game, Names, S, Seat
from bot.text.messages import Text
from cogs.common.cards.board_parts import Emojis
from cogs.common.cards.card import Card
from cogs.common.cards.components import Rows
from cogs.common.cards.people import names_in


class Awaited(NamedTuple):
    """A player for whom another person is waiting."""

    seat: Seat
    pause: int = 0  # Seconds after the last roll in which they cannot move, or need not.
    has_moved: bool = False  # In this turn, and so they know that it is theirs.
    at_stake: Literal["turn", "match"] | None = "turn"  # If their time runs out.


class Summons(NamedTuple):
    """People who have to come to the board, and so are pinged together and at once."""

    seats: Sequence[Seat]
    words: Callable[[Text, str], Text]  # Given their mentions, and the link to the board.


class Presenter(ABC, Generic[S, E]):
    game: Game[S, Any, E]

    def __init__(self, emojis: Emojis) -> None:
        self.emojis = emojis

    @abstractmethod
    def board(self, outcome: Outcome[S, E], can_post: bool) -> Card:
        """The whole game as it stands, or its result."""

    @abstractmethod
    def status(self, outcome: Outcome[S, E]) -> Text:
        """Where play stands, in a line."""

    @abstractmethod
    def awaited(self, outcome: Outcome[S, E]) -> Awaited | Summons | None: ...

    @abstractmethod
    def ends_turn(self, outcome: Outcome[S, E]) -> bool:
        """Whether a turn or a round has just ended."""

    def names(self, outcome: Outcome[S, E]) -> Names:
        return names_in(outcome.after.roster)

    def label(self, view: View[S]) -> Text:
        """Tells it from the channel's other games, on a button."""
        return self.game.title

    def seconds_true(self, outcome: Outcome[S, E]) -> int:
        """How long until time alone makes the board untrue, as a countdown does. 0 for never."""
        return 0

    def lasting_buttons(self, ended: View[S]) -> Rows:
        """Those that a result keeps once another game has taken its place."""
        return []

    def keepsake(self, outcome: Outcome[S, E]) -> Card | None:
        """What the board before this move turns into, if it is to stay in the channel."""
        return None
