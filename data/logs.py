"""The logs of games and hands: their seeds, seats and moves."""

from bisect import bisect_left
from typing import NamedTuple, TypeAlias

from data.database import Database, Reader, Session, Statement
from data.games import Address, GameRow, Person

StoredMove: TypeAlias = tuple[str, str | None]
"""With the text of its phrase, if it has one."""


class Log(NamedTuple):
    game: str
    seed: str  # Its last.
    seed_hash: str
    opening: str
    closing: str
    ended_at: float
    roster: dict[int, Person]
    moves: list[StoredMove] | None  # None if there are more than were wanted.
    earlier_seeds: list[tuple[str, int]]  # Each with how many moves had been made when it went.


def begin(row: GameRow, opening: str, seed: str, seed_hash: str) -> list[Statement]:
    return [
        Statement(
            "INSERT INTO logs (id, game_id, realm, channel_id, game, seed_hash, opening, hinted)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
            (row.log_id, row.id, row.realm, row.channel_id, row.game, seed_hash, opening),
        ),
        Statement("INSERT INTO seeds (log_id, seed) VALUES (?, ?)", (row.log_id, seed)),
    ]


def restart(row: GameRow, old_seed: str, seed: str, seed_hash: str) -> list[Statement]:
    """The log goes on under a new seed, from the move of the row's version."""
    return [
        Statement("INSERT INTO restarts VALUES (?, ?, ?)", (row.log_id, row.version, old_seed)),
        Statement("UPDATE seeds SET seed = ? WHERE log_id = ?", (seed, row.log_id)),
        Statement("UPDATE logs SET seed_hash = ? WHERE id = ?", (seed_hash, row.log_id)),
    ]


def end(row: GameRow, closing: str, seed: str, now: float) -> list[Statement]:
    return [
        Statement(
            "UPDATE logs SET closing = ?, seed = ?, ended_at = ? WHERE id = ?",
            (closing, seed, now, row.log_id),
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


def note_hint(log_id: int) -> Statement:
    return Statement("UPDATE logs SET hinted = 1 WHERE id = ?", (log_id,))


async def had_no_hint(db: Reader, log_id: int) -> bool:
    """False if that is not known."""
    return bool(await db.fetch("SELECT 1 FROM logs WHERE id = ? AND hinted = 0", log_id))


async def has_move(db: Reader, interaction_id: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM moves WHERE interaction_id = ?", interaction_id))


async def movers_since(db: Reader, log_id: int, version: int) -> list[int]:
    """The people who made moves of their own after this version of the game."""
    rows = await db.fetch(
        "SELECT DISTINCT user_id FROM moves JOIN seats USING (log_id, seat) WHERE log_id = ?"
        " AND number > ? AND interaction_id IS NOT NULL AND user_id IS NOT NULL",
        log_id,
        version,
    )
    return [user_id for (user_id,) in rows]


async def last_ended(
    db: Reader, address: Address, most: int, game_id: int | None = None
) -> dict[int, tuple[str, str]]:
    """Opening and closing states by the log's id, the latest first. A game's id narrows it."""
    rows = await db.fetch(
        "SELECT id, opening, closing FROM logs WHERE realm = ? AND channel_id = ? AND game = ?"
        " AND ended_at IS NOT NULL AND (? OR game_id = ? OR game_id IS NULL)"
        " ORDER BY ended_at DESC LIMIT ?",
        address.realm,
        address.channel_id,
        address.game,
        game_id is None,
        game_id or 0,
        most,
    )
    return {row[0]: (row[1], row[2]) for row in rows}


async def ended_since(db: Reader, address: Address, since: float) -> list[int]:
    """The latest first."""
    rows = await db.fetch(
        "SELECT id FROM logs WHERE realm = ? AND channel_id = ? AND game = ? AND ended_at > ?"
        " ORDER BY ended_at DESC",
        address.realm,
        address.channel_id,
        address.game,
        since,
    )
    return [log_id for (log_id,) in rows]


async def read_ended(db: Database, log_id: int, channel_id: int, most_bytes: int) -> Log | None:
    async with db.session(write=False) as session:
        rows = await session.fetch(
            "SELECT game, seed, seed_hash, opening, closing, ended_at FROM logs"
            " WHERE id = ? AND channel_id = ? AND seed IS NOT NULL",  # Pruning clears it first.
            log_id,
            channel_id,
        )
        if not rows:
            return None
        seats = await session.fetch(
            "SELECT seat, user_id, seats.name, username FROM seats JOIN logs ON id = log_id"
            " LEFT JOIN members USING (user_id, realm) WHERE log_id = ?",
            log_id,
        )
        roster = {number: Person(*who) for number, *who in seats}
        moves, numbers = await _moves(session, log_id, most_bytes)
        restarts = await session.fetch(
            "SELECT seed, number FROM restarts WHERE log_id = ? ORDER BY number", log_id
        )
        earlier_seeds = [(seed, bisect_left(numbers, number)) for seed, number in restarts]
        return Log._make((*rows[0], roster, moves, earlier_seeds))


async def _moves(
    session: Session, log_id: int, most_bytes: int
) -> tuple[list[StoredMove] | None, list[int]]:
    """With their numbers, which have gaps."""
    moves: list[StoredMove] = []
    numbers: list[int] = []
    sql = "SELECT number, move, phrase FROM moves WHERE log_id = ? ORDER BY number"
    async for rows in session.stream(sql, log_id):
        most_bytes -= sum(len(move) for _, move, _ in rows)
        if most_bytes < 0:
            return None, []
        moves += [(move, phrase) for _, move, phrase in rows]
        numbers += [row[0] for row in rows]
    return moves, numbers


def still_seated(log_id: int, user_id: int) -> Statement:
    """Guards against writing about someone who has just been forgotten."""
    sql = "UPDATE seats SET name = name WHERE log_id = ? AND user_id = ?"
    return Statement(sql, (log_id, user_id), guard=True)
