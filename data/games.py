"""Each channel's current game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from data.database import Reader, Statement, placeholders

PostingAccess: TypeAlias = Literal["open", "blocked", "quiet"]
"""Whether the bot can post unasked: yes; no, and nobody has been told why; no."""


class GameRow(Struct, frozen=True):
    channel_id: int
    game: str
    realm: int
    parent_id: int | None = None  # A thread's channel.
    version: int = 0
    log_id: int = 0
    state: str = ""
    turn: int = 0  # Counts the times that play moved on. Buttons carry it.
    dice_rolled: int = 0
    mix: str = ""
    moved_at: float = 0
    turn_at: float = 0
    allowance: int = 0
    grace: int = 0  # Healthy seconds that must pass before the timer can run out.
    hurried: int = 0
    deadline: float | None = None  # When the timer loop should look. None once the game is over.
    reach: PostingAccess = "open"
    untold: str | None = None  # Events that the channel has not seen.
    turn_seconds: int = 0  # That the game began with. 0 if format 10 or earlier stored it last.

    @property
    def address(self) -> "Address":
        return Address(self.channel_id, self.game, self.realm, self.parent_id)


class Person(NamedTuple):
    """Every field is None in the seat of someone who was forgotten."""

    id: int | None
    name: str | None
    username: str | None = None  # Unknown if they last played before format 4.


class StoredGame(NamedTuple):
    row: GameRow
    roster: dict[int, Person]
    seed: str | None
    restarted: bool
    recap: str
    ended_hash: str | None
    broken: str
    language: str


class Address(NamedTuple):
    channel_id: int
    game: str
    realm: int
    parent_id: int | None = None


class Shards(NamedTuple):
    """The share of all servers that one process looks after."""

    total: int = 1
    ids: Sequence[int] = (0,)

    def of(self, realm: int) -> int:
        return (realm >> 22) % self.total

    def has(self, realm: int) -> bool:
        return self.of(realm) in self.ids

    @property
    def condition(self) -> str:
        return f"(realm >> 22) % {self.total:d} IN ({', '.join(f'{id_:d}' for id_ in self.ids)})"


_FIELDS = GameRow.__struct_fields__
_FIXED = len(Address._fields)
_INSERT = f"INSERT INTO games VALUES ({placeholders(_FIELDS)})"
_UPDATE = (
    f"UPDATE games SET {', '.join(f'{field} = ?' for field in _FIELDS[_FIXED:])}"
    " WHERE channel_id = ? AND game = ? AND version = ? AND log_id = ?"
)
_ADDRESSES = "SELECT games.channel_id, games.game, games.realm, parent_id FROM games"


async def load(db: Reader, channel_id: int, game: str) -> StoredGame | None:
    rows = await db.fetch(
        "SELECT seat, seats.user_id, name, username, seed,"
        " EXISTS (SELECT 1 FROM restarts WHERE restarts.log_id = games.log_id),"
        " recap, ended_hash, broken, language, games.*"
        " FROM games LEFT JOIN boards USING (channel_id, game)"
        " LEFT JOIN seeds ON seeds.log_id = games.log_id"
        " LEFT JOIN seats ON seats.log_id = games.log_id"
        " LEFT JOIN usernames u ON u.user_id = seats.user_id AND u.realm = games.realm"
        " WHERE channel_id = ? AND game = ?",
        channel_id,
        game,
    )
    if not rows:
        return None
    roster = {row[0]: Person(*row[1:4]) for row in rows if row[0] is not None}
    seed, restarted, recap, ended_hash, broken, language, *columns = rows[0][4:]
    board = (recap or "{}", ended_hash, broken or "[]", language or "en")
    return StoredGame(GameRow(*columns), roster, seed, bool(restarted), *board)


def save(old: GameRow, new: GameRow) -> Statement:
    """Stores `new` only if the row is still `old`."""
    if not old.version:
        return Statement(_INSERT, astuple(new))
    unchanged = (old.channel_id, old.game, old.version, old.log_id)
    return Statement(_UPDATE, astuple(new)[_FIXED:] + unchanged, guard=True)


def none_running(row: GameRow, others: Sequence[str]) -> Statement:
    """Guards against one of those games having opened in the row's channel."""
    return Statement(
        "UPDATE games SET version = version WHERE channel_id = ? AND game = ? AND NOT EXISTS"
        " (SELECT 1 FROM games WHERE channel_id = ? AND deadline IS NOT NULL"
        f" AND game IN ({placeholders(others)}))",
        (row.channel_id, row.game, row.channel_id, *others),
        guard=True,
    )


async def due(db: Reader, shards: Shards, now: float, healthy_for: int) -> list[Address]:
    sql = f"{_ADDRESSES} WHERE deadline <= ? AND grace <= ? AND {shards.condition}"
    return [Address(*row) for row in await db.fetch(sql, now, healthy_for)]


def pull_timers_back(shards: Shards, now: float) -> Statement:
    """Starts afresh each timer that began in what is now the future."""
    began = "CASE WHEN hurried = 1 THEN turn_at ELSE moved_at END"
    return Statement(
        f"UPDATE games SET deadline = deadline - {began} + ?, turn_at = ?, moved_at = ?"
        f" WHERE deadline IS NOT NULL AND (turn_at > ? OR moved_at > ?) AND {shards.condition}",
        (now,) * 5,
    )


async def running_in(db: Reader, realm: int) -> list[Address]:
    sql = f"{_ADDRESSES} WHERE realm = ? AND deadline IS NOT NULL"
    return [Address(*row) for row in await db.fetch(sql, realm)]


async def running_at(db: Reader, channel_id: int) -> list[str]:
    sql = "SELECT game FROM games WHERE channel_id = ? AND deadline IS NOT NULL"
    return [game for (game,) in await db.fetch(sql, channel_id)]


async def running_with(db: Reader, user_id: int) -> list[Address]:
    rows = await db.fetch(
        f"{_ADDRESSES} JOIN logs ON logs.channel_id = games.channel_id AND logs.id = games.log_id"
        " JOIN seats ON seats.log_id = logs.id WHERE user_id = ? AND deadline IS NOT NULL",
        user_id,
    )
    return [Address(*row) for row in rows]


async def played_last(db: Reader, channel_id: int) -> list[str]:
    """In this channel and its threads, the latest first."""
    rows = await db.fetch(
        "SELECT game FROM games WHERE channel_id = ? OR parent_id = ?"
        " GROUP BY game ORDER BY max(moved_at) DESC",
        channel_id,
        channel_id,
    )
    return [game for (game,) in rows]


async def count_running(db: Reader, shards: Shards) -> dict[str, int]:
    rows = await db.fetch(
        f"SELECT game, count(*) FROM games WHERE deadline IS NOT NULL AND {shards.condition}"
        " GROUP BY game"
    )
    return {row[0]: row[1] for row in rows}
