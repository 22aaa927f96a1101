"""Games by id: those that are running, and the results that no later game has replaced."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from data.database import Reader, Statement, placeholders


class Address(NamedTuple):
    """A kind of game in a channel. Results are filed under it, and settings allow it or not."""

    channel_id: int
    game: str
    realm: int
    parent_id: int | None = None  # A thread's channel.


class GameRow(Struct, frozen=True, gc=False):
    """All but the state, and so nothing that is secret."""

    id: int  # 0 for a game that nobody has opened.
    channel_id: int
    game: str
    realm: int
    parent_id: int | None = None
    language: str = "en"  # That it was opened in.
    owner_id: int | None = None  # Of the knockout whose match it is.
    pairing: int | None = None  # Its number there.
    turn_seconds: int = 0  # That it began with. 0 if format 10 or earlier stored it last.
    version: int = 0
    log_id: int = 0
    turn: int = 0  # Counts the times that play moved on. Buttons carry it.
    dice_rolled: int = 0
    mix: str = ""
    moved_at: float = 0
    turn_at: float = 0  # When its timer began, or when it ended.
    allowance: int = 0  # The seconds that its timer gives.
    grace: int = 0  # Healthy seconds that must pass before the timer can run out.
    on_the_clock: int = 0  # The timer is a turn's, and not a limit on idleness.
    deadline: float | None = None  # The earliest that it can run out. None once the game is over.
    ended_hash: str | None = None  # Of the game or hand that has just ended, until the next roll.
    is_slow: int = 0  # It is running, and a restart adds only its downtime to the allowance.

    @property
    def address(self) -> Address:
        return Address(self.channel_id, self.game, self.realm, self.parent_id)


class Contents(NamedTuple):
    """As JSON."""

    state: str
    recap: str
    new_bests: str


class Person(NamedTuple):
    """Every field is None in the seat of someone who was forgotten."""

    id: int | None
    name: str | None
    username: str | None = None  # Unknown if they last played under release 1.0.0.


class RawGame(NamedTuple):
    row: GameRow
    contents: Contents
    roster: dict[int, Person]
    seed: str | None
    restarted: bool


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


ROW_LENGTH = len(GameRow.__struct_fields__)
ROW_COLUMNS = ", ".join(f"games.{field}" for field in GameRow.__struct_fields__)
_FIELDS = (*GameRow.__struct_fields__, *Contents._fields)
_FIXED = _FIELDS.index("turn_seconds")
_INSERT = f"INSERT INTO games ({', '.join(_FIELDS)}) VALUES ({placeholders(_FIELDS)})"
_UPDATE = (
    f"UPDATE games SET {', '.join(f'{field} = ?' for field in _FIELDS[_FIXED:])}"
    " WHERE id = ? AND version = ? AND log_id = ? AND allowance = ?"
)
_STATE_ONCE = (  # With the first seat, since a contest's is large and it has fifty.
    "CASE WHEN seat > (SELECT min(seat) FROM seats WHERE log_id = games.log_id) THEN ''"
    " ELSE state END"
)
_RUNNING_WITH = (
    "FROM seats JOIN logs ON logs.id = seats.log_id"
    " JOIN games ON games.id = logs.game_id AND games.log_id = logs.id"
    " WHERE user_id = ? AND deadline IS NOT NULL"
)


async def load(db: Reader, game_id: int) -> RawGame | None:
    rows = await db.fetch(
        "SELECT seat, seats.user_id, seats.name, username, seed,"
        " EXISTS (SELECT 1 FROM restarts WHERE restarts.log_id = games.log_id),"
        f" {ROW_COLUMNS}, {_STATE_ONCE}, recap, new_bests"
        " FROM games LEFT JOIN seeds ON seeds.log_id = games.log_id"
        " LEFT JOIN seats ON seats.log_id = games.log_id"
        " LEFT JOIN members ON members.user_id = seats.user_id AND members.realm = games.realm"
        " WHERE id = ? ORDER BY seat",
        game_id,
    )
    if not rows:
        return None
    roster = {row[0]: Person(*row[1:4]) for row in rows if row[0] is not None}
    seed, restarted, *columns = rows[0][4:]
    row, contents = GameRow(*columns[:ROW_LENGTH]), Contents(*columns[ROW_LENGTH:])
    return RawGame(row, contents, roster, seed, bool(restarted))


def save(old: GameRow, new: GameRow, contents: Contents) -> Statement:
    """A conflict unless the row is still `old`, or the game is a new one."""
    if new.id != old.id:
        return Statement(_INSERT, astuple(new) + contents)
    unchanged = (old.id, old.version, old.log_id, old.allowance)  # Downtime adds to the last.
    return Statement(_UPDATE, astuple(new)[_FIXED:] + contents + unchanged, guard=True)


def remove(row: GameRow) -> Statement:
    sql = "DELETE FROM games WHERE id = ? AND version = ?"
    return Statement(sql, (row.id, row.version), guard=True)


def unchanged(row: GameRow) -> Statement:
    sql = "UPDATE games SET version = version WHERE id = ? AND version = ?"
    return Statement(sql, (row.id, row.version), guard=True)


def relocate(row: GameRow, to: Address, now: float) -> list[Statement]:
    """Its turn begins again there. A conflict if the game has changed."""
    return [
        Statement(
            "UPDATE games SET channel_id = ?, parent_id = ?, version = version + 1,"
            " turn = turn + 1, turn_at = ?, deadline = allowance + ? WHERE id = ? AND version = ?",
            (to.channel_id, to.parent_id, now, now, row.id, row.version),
            guard=True,
        ),
        Statement(
            "UPDATE logs SET channel_id = ? WHERE realm = ? AND channel_id = ? AND game_id = ?",
            (to.channel_id, row.realm, row.channel_id, row.id),
        ),
    ]


def pull_timers_back(shards: Shards, now: float) -> Statement:
    """Starts afresh each timer that began in what is now the future."""
    return Statement(
        "UPDATE games SET deadline = allowance + ?, turn_at = ?, moved_at = ?"
        f" WHERE deadline IS NOT NULL AND (turn_at > ? OR moved_at > ?) AND {shards.condition}",
        (now,) * 5,
    )


async def running_in(db: Reader, realm: int) -> list[GameRow]:
    sql = f"SELECT {ROW_COLUMNS} FROM games WHERE realm = ? AND deadline IS NOT NULL"
    return [GameRow(*row) for row in await db.fetch(sql, realm)]


async def running_of(db: Reader, shards: Shards, game: str) -> list[GameRow]:
    running = f"game = ? AND deadline IS NOT NULL AND {shards.condition}"
    rows = await db.fetch(f"SELECT {ROW_COLUMNS} FROM games WHERE {running}", game)
    return [GameRow(*row) for row in rows]


async def running_with(db: Reader, user_id: int) -> list[GameRow]:
    rows = await db.fetch(f"SELECT {ROW_COLUMNS} {_RUNNING_WITH}", user_id)
    return [GameRow(*row) for row in rows]


def slow_ones_at_most(user_id: int, most: int) -> Statement:
    """A guard, to follow the statements that seat them in one more."""
    count = f"SELECT count(*) {_RUNNING_WITH} AND is_slow = 1"
    sql = f"UPDATE meta SET value = value WHERE ({count}) <= ?"
    return Statement(sql, (user_id, most), guard=True)


async def count_running(db: Reader, shards: Shards) -> dict[str, int]:
    rows = await db.fetch(
        f"SELECT game, count(*) FROM games WHERE deadline IS NOT NULL AND {shards.condition}"
        " GROUP BY game"
    )
    return {row[0]: row[1] for row in rows}
