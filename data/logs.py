"""The logs of games and hands: their seeds, seats and moves."""

from typing import NamedTuple

from data.database import Reader, Statement
from data.games import Address, GameRow, Person

RETIRE_SEEDS = Statement("UPDATE seeds SET retired = 1")


class Log(NamedTuple):
    game: str
    seed: str
    seed_hash: str
    opening: str
    closing: str
    ended_at: float
    roster: dict[int, Person]
    moves: list[tuple[str, str | None]]  # Each with the text of its phrase, if it has one.


def begin(row: GameRow, opening: str, seed: str, seed_hash: str) -> list[Statement]:
    return [
        Statement(
            "INSERT INTO logs (id, realm, channel_id, game, seed_hash, opening)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (row.log_id, row.realm, row.channel_id, row.game, seed_hash, opening),
        ),
        Statement("INSERT INTO seeds (log_id, seed) VALUES (?, ?)", (row.log_id, seed)),
    ]


def end(row: GameRow, seed: str, now: float) -> list[Statement]:
    return [
        Statement(
            "UPDATE logs SET closing = ?, seed = ?, ended_at = ? WHERE id = ?",
            (row.state, seed, now, row.log_id),
        ),
        Statement("DELETE FROM seeds WHERE log_id = ?", (row.log_id,)),
    ]


def seat(log_id: int, number: int, person: Person) -> Statement:
    return Statement(
        "INSERT INTO seats VALUES (?, ?, ?, ?)"
        " ON CONFLICT (log_id, seat) DO UPDATE SET name = excluded.name",
        (log_id, number, person.id, person.name),
    )


def append(
    row: GameRow, interaction_id: int | None, seat: int, move: str, phrase: str | None
) -> Statement:
    return Statement(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        (row.log_id, row.version, interaction_id, seat, move, phrase),
    )


async def has_move(db: Reader, interaction_id: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM moves WHERE interaction_id = ?", interaction_id))


async def last_ended(db: Reader, address: Address, most: int) -> list[int]:
    """Ids, the latest first."""
    rows = await db.fetch(
        "SELECT id FROM logs WHERE realm = ? AND channel_id = ? AND game = ?"
        " AND ended_at IS NOT NULL ORDER BY ended_at DESC LIMIT ?",
        address.realm,
        address.channel_id,
        address.game,
        most,
    )
    return [row[0] for row in rows]


async def read_ended(db: Reader, log_id: int, channel_id: int) -> Log | None:
    seats = await db.fetch(
        "SELECT seat, user_id, name, username FROM seats JOIN logs ON id = log_id"
        " LEFT JOIN usernames USING (user_id, realm) WHERE log_id = ?",
        log_id,
    )
    moves = await db.fetch(
        "SELECT move, phrase FROM moves WHERE log_id = ? ORDER BY number", log_id
    )
    # Read last, so that a log pruned meanwhile is missing rather than partial.
    rows = await db.fetch(
        "SELECT game, seed, seed_hash, opening, closing, ended_at FROM logs"
        " WHERE id = ? AND channel_id = ? AND ended_at IS NOT NULL",
        log_id,
        channel_id,
    )
    if not rows:
        return None
    roster = {number: Person(*who) for number, *who in seats}
    return Log._make((*rows[0], roster, [tuple(move) for move in moves]))


def still_seated(log_id: int, user_id: int) -> Statement:
    """Guards against writing about someone who has just been forgotten."""
    sql = "UPDATE seats SET name = name WHERE log_id = ? AND user_id = ?"
    return Statement(sql, (log_id, user_id), guard=True)
