"""A game as anyone may see it. Nothing else leaves the engine, so nothing can leak by mistake."""

from itertools import count
from typing import Any, Generic, Self, TypeAlias

import msgspec
from msgspec import Struct

from bot.engine.results import PastGame
from bot.games.contract import Feat, Game, S, Seat
from data.games import Address, GameRow, Person

LOG_IDS_A_MICROSECOND = 1024  # They grow with time, which keeps new moves together on disk.

Roster: TypeAlias = dict[Seat, Person]


class Moment(Struct, frozen=True, gc=False):
    """What a button was drawn for. Its log names the game. With no turn, it lasts for that log."""

    log_id: int
    turn: int | None = None


class View(Struct, Generic[S], frozen=True):
    row: GameRow
    state: S  # Without its secrets.
    roster: Roster
    recap: Any  # Of the same class as the game's `empty_recap`.
    seed_hash: str | None = None  # None once the game is over.
    restarted: bool = False  # That seed is not its log's first.
    new_bests: tuple[Feat, ...] = ()  # The server's records that the latest move broke.
    past: tuple[PastGame, ...] = ()  # Its logs that have ended with a result, in order.

    @classmethod
    def unopened(cls, game: Game[S, Any, Any], address: Address) -> Self:
        return cls(GameRow(0, *address), game.empty, {}, game.empty_recap)

    @property
    def is_running(self) -> bool:
        return self.row.deadline is not None

    @property
    def opened_at(self) -> float:
        return self.row.id // LOG_IDS_A_MICROSECOND / 1e6

    @property
    def forgotten(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, person in self.roster.items() if person.id is None)

    def seat_of(self, user_id: int | None) -> Seat | None:
        for seat, person in self.roster.items():
            if person.id == user_id:
                return seat
        return None

    def seat_for(self, person: Person, *taken: Seat) -> Seat:
        """Their seat, or the one that they would get."""
        if (seat := self.seat_of(person.id)) is not None:
            return seat
        return next(free for free in count() if free not in self.roster and free not in taken)

    def is_at(self, moment: Moment) -> bool:
        return moment.log_id == self.row.log_id and moment.turn in (None, self.row.turn)

    def had(self, moment: Moment) -> bool:
        """Whether it was one of this game's, given that it was none of a game opened since."""
        return 0 < self.row.id <= moment.log_id


AnyView: TypeAlias = View[Any]


def decode_state(game: Game[S, Any, Any], stored: str) -> S:
    return msgspec.json.decode(stored, type=type(game.empty))
