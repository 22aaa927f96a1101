"""What the live board needs to know about how one game looks."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple

from msgspec.structs import replace

from bot.engine.channel_game import ChannelGame
from bot.engine.request import Outcome
from bot.games.contract import E, Names, S, Seat
from bot.text.messages import Text
from cogs.common.cards.board import Board
from cogs.common.cards.board_parts import Emojis
from cogs.common.cards.components import Button
from cogs.common.cards.people import names_in


class Awaited(NamedTuple):
    """A player for whom another person is waiting."""

    seat: Seat
    pause: int = 0  # Seconds after the last roll for which the rules hold them back.


class Presenter(ABC, Generic[S, E]):
    def __init__(self, emojis: Emojis) -> None:
        self.emojis = emojis

    @abstractmethod
    def board(self, outcome: Outcome[S, E]) -> Board:
        """The whole game as it stands, or its result."""

    @abstractmethod
    def status(self, outcome: Outcome[S, E]) -> Text:
        """Where play stands, in a line."""

    @abstractmethod
    def awaited(self, outcome: Outcome[S, E]) -> Awaited | None: ...

    @abstractmethod
    def ends_turn(self, outcome: Outcome[S, E]) -> bool:
        """Whether a turn or a round has just ended."""

    def names(self, outcome: Outcome[S, E]) -> Names:
        return names_in(outcome.after.roster)

    def seconds_true(self, outcome: Outcome[S, E]) -> int:
        """How long until time alone makes the board untrue, as a countdown does. 0 for never."""
        return 0

    def lasting_buttons(self, ended: ChannelGame[S]) -> list[Button]:
        """Those that a result keeps once another game has begun."""
        return []

    def keepsake(self, outcome: Outcome[S, E]) -> Board | None:
        """What the board before this move turns into, if it is to stay in the channel."""
        if not outcome.after.is_running:
            return None
        for game in (outcome.before, *(move.after for move in outcome.played)):
            if game.row.version and not game.is_running:
                result = self.board(outcome.without_news(game))
                return replace(result, rows=[self.lasting_buttons(game)])
        return None
