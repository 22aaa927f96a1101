"""One channel's game as the engine holds it."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic, NamedTuple, Self

import msgspec

from bot.engine.dice import seed_hash
from bot.engine.settings import Settings
from bot.games.contract import AnyGame, Feat, Game, S, Seat
from bot.text.languages import ENGLISH
from data import boards, games
from data.database import Statement, to_json
from data.games import GameRow, Person, StoredGame
from data.wallets import Wallet

Roster = dict[Seat, Person]


class Unreadable(Exception):
    """A stored game that this program cannot make sense of."""


def decode_state(game: Game[S, Any, Any], stored: str) -> S:
    return msgspec.json.decode(stored, type=type(game.empty))


class BoardVersion(NamedTuple):
    """The moment that a button was drawn for. With no turn, it lasts for the whole game."""

    log_id: int
    turn: int | None = None


@dataclass(frozen=True, slots=True)
class ChannelGame(Generic[S]):
    row: GameRow
    state: S
    roster: Roster
    recap: Any  # Of the same class as the game's `empty_recap`.
    seed: str | None = field(default=None, repr=False)  # None once the game is over.
    restarted: bool = False  # That seed is not its log's first.
    ended_hash: str | None = None  # Of the game or hand that has just ended, until the next roll.
    broken: tuple[Feat, ...] = ()  # The server's records that the latest move broke.
    language: str = ENGLISH.code  # The one that it was opened in.
    # As the last move left it, if only one person sits here. It is a guess, and is not stored.
    lone_wallet: Wallet | None = field(default=None, compare=False)
    # The database's count of reconnections when this process drew the seed, if it did. Not stored.
    seed_drawn_at: int | None = field(default=None, compare=False)

    @classmethod
    def read(cls, game: Game[S, Any, Any], stored: StoredGame) -> Self:
        try:
            state = decode_state(game, stored.row.state)
            recap = msgspec.json.decode(stored.recap, type=type(game.empty_recap))
            broken = msgspec.json.decode(stored.broken, type=tuple[Feat, ...])
        except msgspec.DecodeError as error:
            where = f"The {game.name} game in channel {stored.row.channel_id}"
            raise Unreadable(f"{where} cannot be read: {error}") from error
        row, roster, seed, restarted, _, ended_hash, _, language = stored
        return cls(row, state, roster, recap, seed, restarted, ended_hash, broken, language)

    def save_over(self, old: GameRow) -> list[Statement]:
        broken = to_json(self.broken) if self.broken else None
        board = boards.save(self.row, to_json(self.recap), self.ended_hash, broken, self.language)
        return [games.save(old, self.row), board]

    @property
    def is_running(self) -> bool:
        return self.row.deadline is not None

    @property
    def board_version(self) -> BoardVersion:
        return BoardVersion(self.row.log_id, self.row.turn)

    @property
    def seed_hash(self) -> str | None:
        return seed_hash(self.seed) if self.seed else None

    @property
    def timer_start(self) -> float:
        return self.row.turn_at if self.row.hurried else self.row.moved_at

    @property
    def forgotten(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, person in self.roster.items() if person.id is None)

    def turn_seconds(self, game: AnyGame, settings: Settings) -> int:
        """A running game keeps the clock that it began with."""
        kept = self.row.turn_seconds if self.is_running else 0
        return kept or game.turn_time(settings.turn_seconds)

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat, person in self.roster.items() if person.id == user_id), None)

    def seat_for(self, person: Person, *taken: Seat) -> Seat:
        """Their seat, or the one that they would get."""
        if (seat := self.seat_of(person.id)) is not None:
            return seat
        return next(free for free in count() if free not in self.roster and free not in taken)

    def matches(self, drawn_for: BoardVersion) -> bool:
        return drawn_for.log_id == self.row.log_id and drawn_for.turn in (None, self.row.turn)
