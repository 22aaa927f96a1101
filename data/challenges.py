"""Matches that have been offered and not yet answered."""

from typing import NamedTuple

from data.database import Reader, Statement
from data.games import Shards


class Challenge(NamedTuple):
    id: int
    realm: int
    channel_id: int
    user_id: int  # The challenger.
    opponent_id: int
    terms: str
    lapses_at: float
    message_id: int | None
    language: str


def add(challenge: Challenge) -> Statement:
    sql = "INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING"
    return Statement(sql, challenge)


async def open_in(db: Reader, channel_id: int, now: float) -> list[Challenge]:
    sql = "SELECT * FROM challenges WHERE channel_id = ? AND lapses_at > ?"
    return [Challenge(*row) for row in await db.fetch(sql, channel_id, now)]


def save_message(challenge_id: int, message_id: int) -> Statement:
    sql = "UPDATE challenges SET message_id = ? WHERE id = ?"
    return Statement(sql, (message_id, challenge_id))


async def with_messages(db: Reader, shards: Shards) -> list[Challenge]:
    sql = f"SELECT * FROM challenges WHERE message_id IS NOT NULL AND {shards.condition}"
    return [Challenge(*row) for row in await db.fetch(sql)]


def remove(challenge_id: int, *, guard: bool = True) -> Statement:
    """With the guard, a challenge is answered only once."""
    return Statement("DELETE FROM challenges WHERE id = ?", (challenge_id,), guard)
