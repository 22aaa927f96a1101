"""What the engine is asked, and what it answers."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.settings import Settings
from bot.engine.view import Moment, Roster, View
from bot.games.contract import E, MoveContext, S, Seat
from bot.games.refusal import Refused
from bot.text.languages import ENGLISH, Language
from bot.text.messages import say
from data.database import Statement, Transaction
from data.games import Address, GameRow, Person
from data.wallets import Wallet

ALREADY_COUNTED = say("That has been counted already.")
NOT_STORED = say("That could not be saved, so it did not count. Try again in a moment.")

Placing: TypeAlias = Callable[[View[Any], GameRow], Awaitable[Transaction]]
"""Given the game that a move was made on and the new one that it opens, finds room for the new."""


class Repeated(Exception):
    """This interaction has been applied before."""


class Unreadable(Exception):
    """A stored game that this program cannot make sense of."""


class Gone(Exception):
    """Another game has taken this one's place, or its moves are no longer kept."""


class Stale(Refused):
    """A button from an earlier moment. It comes with the current board."""


class Request(Struct, frozen=True):
    address: Address
    person: Person | None = None  # None for a timer or a moderator.
    interaction_id: int | None = None
    drawn_for: Moment | None = None  # Of the button that was pressed.
    language: str = ENGLISH.code  # That a game keeps, if this opens one.
    guest: Person | None = None  # A second person whom the move seats.
    owner: tuple[int, int] | None = None  # Of a match that it opens: the knockout and the pairing.
    along: Sequence[Statement] = ()  # Stored with the move, or not at all.


class PlayedMove(NamedTuple, Generic[S, E]):
    """One move's events, with the game that it left and the names that they refer to."""

    after: View[S]
    events: Sequence[E]
    roster: Roster


class Outcome(Struct, Generic[S, E], frozen=True):
    """Everything in it is on disk. A refusal may come after moves that were owed."""

    before: View[S]
    after: View[S]  # Another game, if the request opened one.
    played: Sequence[PlayedMove[S, E]]
    wallets: Mapping[Seat, Wallet]
    settings: Settings
    context: MoveContext  # As it stands afterwards.
    now: float
    refusal: Refused | None = None
    caught_up: bool = False  # Things happened besides the request, which everyone should see.
    welcomed: tuple[Seat, Wallet] | None = None  # A newcomer, and what they were given.
    secret: Any = None  # The one that the state keeps for the person who asked.

    @property
    def language(self) -> Language:
        """Of whatever is told of it in public."""
        return self.settings.public_language(self.after.row.language)

    @property
    def events(self) -> list[E]:
        return [event for move in self.played for event in move.events]

    @property
    def moved_on(self) -> bool:
        return self.after.row.turn != self.before.row.turn

    def of_only(self, game: View[S]) -> "Outcome[S, E]":
        """As if that game had only been looked at, and its wallets not read."""
        return Outcome(game, game, (), {}, self.settings, self.context, self.now)

    def without_names(self) -> Self:
        def unnamed(roster: Roster) -> Roster:
            return {seat: Person(who.id, None) for seat, who in roster.items()}

        after = replace(self.after, roster=unnamed(self.after.roster))
        played = [move._replace(roster=unnamed(move.roster)) for move in self.played]
        return replace(self, after=after, played=played)
