"""One channel's game as the engine holds it, and what a request makes of it."""

from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Self

import msgspec

from bot.engine.dice import seed_hash
from bot.games.contract import E, Game, Refused, S, Seat, Tagged, Terms
from data.games import Address, GameRow, Person, Stored
from data.wallets import Wallet

Roster = dict[Seat, Person]


class Unreadable(Exception):
    """A stored game that this program cannot make sense of."""


class Phrase(Tagged, frozen=True):
    """The one action that every game has: mixing a player's words into the dice."""

    sha256: str
    text: str | None = None


class Move(msgspec.Struct, frozen=True, omit_defaults=True):
    """An entry in a log, with all that a replay needs."""

    seat: Seat
    action: Any
    terms: Terms = Terms()
    dice: list[int] = []
    net: dict[Seat, int] = {}


class Mark(NamedTuple):
    """The moment that a button was drawn for. With no turn, it lasts for the whole game."""

    log_id: int
    turn: int | None = None


@dataclass(frozen=True, slots=True)
class Request:
    address: Address
    person: Person | None = None  # None for a timer or a moderator.
    interaction_id: int | None = None
    mark: Mark | None = None
    installed: bool = True  # The bot is a member here, so it could post unasked.
    permitted: bool = True  # And it has the permissions to.


@dataclass(frozen=True, slots=True)
class Table(Generic[S]):
    row: GameRow
    state: S
    roster: Roster
    seed: str | None = field(default=None, repr=False)  # None once the game is over.
    retired: bool = False

    @classmethod
    def read(cls, game: Game[S, Any, Any], stored: Stored) -> Self:
        try:
            state = msgspec.json.decode(stored.row.state, type=type(game.empty))
        except msgspec.DecodeError as error:
            where = f"The {game.name} game in channel {stored.row.channel_id}"
            raise Unreadable(f"{where} cannot be read: {error}") from error
        return cls(stored.row, state, stored.roster, stored.seed, stored.retired)

    @property
    def is_running(self) -> bool:
        return self.row.deadline is not None

    @property
    def seed_hash(self) -> str | None:
        return seed_hash(self.seed) if self.seed else None

    @property
    def timer_start(self) -> float:
        return self.row.turn_at if self.row.hurried else self.row.moved_at

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat, person in self.roster.items() if person.id == user_id), None)

    def seat_for(self, person: Person) -> Seat:
        """Their seat, or the one that they would get."""
        seat = self.seat_of(person.id)
        return min({*range(len(self.roster) + 1)} - {*self.roster}) if seat is None else seat

    def matches(self, mark: Mark) -> bool:
        return mark.log_id == self.row.log_id and mark.turn in (None, self.row.turn)


class Scene(NamedTuple, Generic[S, E]):
    """One move's events, with the state and names that they refer to."""

    state: S
    events: list[E]
    roster: Roster


class Stale(Refused):
    """A button from an earlier moment. It comes with the current board."""


@dataclass(slots=True)
class Outcome(Generic[S, E]):
    before: Table[S]
    table: Table[S]
    scenes: list[Scene[S, E]] = field(default_factory=list)
    wallets: dict[Seat, Wallet] = field(default_factory=dict)
    terms: Terms = field(default_factory=Terms)  # As they stand afterwards.
    now: float = 0
    refusal: Refused | None = None
    caught_up: bool = False  # Things happened besides the request, which the channel should see.
    reseeded: bool = False
    welcomed: tuple[Seat, Wallet] | None = None  # A newcomer, and what they were given.

    @property
    def was_blocked(self) -> bool:
        return self.before.row.reach == "blocked" and self.table.row.reach != "blocked"
