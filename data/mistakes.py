"""Positions in which someone made the worse move, kept for them to practise."""

from collections.abc import Sequence
from typing import Any

from data.database import Reader, Row, Statement, placeholders

_POSITION = "score, rival_score, turn_total, by_rolling, by_holding, holds_at, target"
_KEY = "user_id, realm, target, score, rival_score, turn_total"
_THEIRS = "FROM mistakes WHERE user_id = ? AND realm = ?"


def add(realm: int, user_id: int, log_id: int, position: Sequence[Any]) -> Statement:
    """One that they make again is to be practised again."""
    return Statement(
        f"INSERT INTO mistakes (user_id, realm, log_id, put_right, {_POSITION})"
        f" VALUES (?, ?, ?, 0, {placeholders(position)})"
        f" ON CONFLICT ({_KEY}) DO UPDATE SET log_id = excluded.log_id, put_right = 0",
        (user_id, realm, log_id, *position),
    )


async def recent(db: Reader, realm: int, user_id: int, games: int) -> list[tuple[Row, bool]]:
    """From the latest games that had any, each with whether they have put it right since."""
    latest = f"SELECT DISTINCT log_id {_THEIRS} ORDER BY log_id DESC LIMIT {games:d}"
    sql = f"SELECT put_right, {_POSITION} {_THEIRS} AND log_id IN ({latest})"
    rows = await db.fetch(sql, *(user_id, realm) * 2)
    return [(position, bool(put_right)) for put_right, *position in rows]


def put_right(realm: int, user_id: int, target: int, *points: int) -> Statement:
    """`points` are the two scores and the turn total."""
    sql = f"UPDATE mistakes SET put_right = 1 WHERE ({_KEY}) = (?, ?, ?, ?, ?, ?)"
    return Statement(sql, (user_id, realm, target, *points))
