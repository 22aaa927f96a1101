"""Matches that have been offered and not yet answered, or that were declined lately."""

from typing import NamedTuple

from data.database import Reader, Statement, placeholders

ANYONE = 0  # The opponent in an open challenge.

_DECLINED = "FROM challenges WHERE user_id = ? AND opponent_id = ? AND declined = 1"


class Challenge(NamedTuple):
    id: int
    realm: int
    channel_id: int
    user_id: int  # The challenger.
    opponent_id: int
    options: str
    lapses_at: float
    language: str
    opponent_name: str | None  # Format 10 and earlier kept neither name.
    opponent_username: str | None
    declined: int = 0  # Then it lapses when its maker may ask again.


def add(challenge: Challenge) -> Statement:
    sql = f"INSERT INTO challenges VALUES ({placeholders(challenge)}) ON CONFLICT (id) DO NOTHING"
    return Statement(sql, challenge)


async def unanswered_in(db: Reader, channel_id: int) -> list[Challenge]:
    sql = "SELECT * FROM challenges WHERE channel_id = ? AND declined = 0"
    return [Challenge(*row) for row in await db.fetch(sql, channel_id)]


async def open_to_anyone(db: Reader, realm: int, user_id: int) -> list[Challenge]:
    """An index allows one."""
    sql = f"SELECT * FROM challenges WHERE user_id = ? AND realm = ? AND opponent_id = {ANYONE}"
    return [Challenge(*row) for row in await db.fetch(sql, user_id, realm)]


async def unanswered(db: Reader, challenge_id: int) -> Challenge | None:
    rows = await db.fetch("SELECT * FROM challenges WHERE id = ? AND declined = 0", challenge_id)
    return Challenge(*rows[0]) if rows else None


async def may_ask_again_at(db: Reader, user_id: int, opponent_id: int) -> float:
    rows = await db.fetch(f"SELECT max(lapses_at) {_DECLINED}", user_id, opponent_id)
    return float(rows[0][0] or 0)


def decline(challenge_id: int, until: float) -> Statement:
    sql = "UPDATE challenges SET declined = 1, lapses_at = ? WHERE id = ? AND declined = 0"
    return Statement(sql, (until, challenge_id), guard=True)


def remove_declined(user_id: int, opponent_id: int) -> Statement:
    return Statement(f"DELETE {_DECLINED}", (user_id, opponent_id))


def still_open(challenge_id: int) -> Statement:
    sql = "UPDATE challenges SET declined = 0 WHERE id = ? AND declined = 0"
    return Statement(sql, (challenge_id,), guard=True)


def remove(challenge_id: int, *, guard: bool = True) -> Statement:
    """With the guard, a challenge is answered only once."""
    return Statement("DELETE FROM challenges WHERE id = ? AND declined = 0", (challenge_id,), guard)
