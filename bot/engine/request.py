"""What the engine is asked, and what it answers."""

import dataclasses
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.channel_game import BoardVersion, ChannelGame, Roster
from bot.engine.settings import Settings
from bot.games.contract import AnyGame, E, MoveContext, S, Seat
from bot.games.refusal import Refused
from bot.text.languages import ENGLISH, Language
from bot.text.messages import say
from data.database import Statement
from data.games import Address, Person
from data.wallets import Wallet

NOBODY = Person(None, None)
ALREADY_COUNTED = say("That has been counted already.")
NOT_STORED = say("That could not be saved, so it did not count. Try again in a moment.")


class Remedy(Enum):
    WAIT_OR_MOVE = auto()


class Repeated(Exception):
    """This interaction has been applied before."""


class Stale(Refused):
    """A button from an earlier moment. It comes with the current board."""


class ChannelTaken(Refused):
    """A game cannot open while another of its family is running."""

    def __init__(self, by: AnyGame, wanted: AnyGame) -> None:
        reason = say(
            "A game of {game} is running here, and cannot share the channel with {other}.",
            game=by.title,
            other=wanted.title,
        )
        super().__init__(reason, Remedy.WAIT_OR_MOVE)
        self.by = by


class Request(Struct, frozen=True):
    address: Address
    person: Person | None = None  # None for a timer or a moderator.
    interaction_id: int | None = None
    drawn_for: BoardVersion | None = None  # Of the button that was pressed.
    installed: bool = True  # The bot is a member here, so it could post unasked.
    permitted: bool = True  # And it has the permissions to.
    language: str = ENGLISH.code  # That a game keeps, if this opens one.
    guest: Person | None = None  # A second person whom the move seats.
    along: Sequence[Statement] = ()  # Stored with the move, or not at all.


class PlayedMove(NamedTuple, Generic[S, E]):
    """One move's events, with the game that it left and the names that they refer to."""

    after: ChannelGame[S]
    events: Sequence[E]
    roster: Roster


class Outcome(Struct, Generic[S, E], frozen=True):
    """Everything in it is on disk. A refusal may come after moves that were owed."""

    before: ChannelGame[S]
    after: ChannelGame[S]
    played: Sequence[PlayedMove[S, E]]
    wallets: Mapping[Seat, Wallet]
    settings: Settings
    context: MoveContext  # As it stands afterwards.
    now: float
    refusal: Refused | None = None
    caught_up: bool = False  # Things happened besides the request, which the channel should see.
    welcomed: tuple[Seat, Wallet] | None = None  # A newcomer, and what they were given.
    displaced: Address | None = None  # A dormant game, which was ended to make room for this one.

    @property
    def language(self) -> Language:
        """Of whatever the channel is told of it."""
        return self.settings.public_language(self.after.language)

    @property
    def events(self) -> list[E]:
        return [event for move in self.played for event in move.events]

    def without_news(self, game: ChannelGame[S]) -> "Outcome[S, E]":
        """As if that game had only been looked at, and its wallets not read."""
        return Outcome(game, game, (), {}, self.settings, self.context, self.now)

    def without_person(self, user_id: int) -> "Outcome[S, E]":
        """As it reads once they have been forgotten."""

        def unnamed(roster: Roster) -> Roster:
            return {seat: NOBODY if who.id == user_id else who for seat, who in roster.items()}

        def without(game: ChannelGame[S]) -> ChannelGame[S]:
            return dataclasses.replace(game, roster=unnamed(game.roster))

        seat = self.after.seat_of(user_id)
        return replace(
            self,
            before=without(self.before),
            after=without(self.after),
            played=[PlayedMove(without(m.after), m.events, unnamed(m.roster)) for m in self.played],
            wallets={other: wallet for other, wallet in self.wallets.items() if other != seat},
        )

    @property
    def was_blocked(self) -> bool:
        return self.before.row.reach == "blocked" and self.after.row.reach != "blocked"
