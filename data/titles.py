"""The champions of tournaments, and the roles that they hold for it."""

from collections.abc import Sequence
from typing import NamedTuple

from data.database import Reader, Statement, placeholders


class Title(NamedTuple):
    log_id: int
    seat: int
    user_id: int | None  # None once they have been forgotten.
    realm: int
    game: str
    won_at: float
    entrants: int
    role_id: int | None = None


def add(title: Title) -> Statement:
    return Statement(f"INSERT INTO titles VALUES ({placeholders(title)})", title)


async def latest(db: Reader, realm: int, games: Sequence[str], most: int) -> list[Title]:
    """Of that many tournaments, the latest first."""
    rows = await db.fetch(
        "SELECT * FROM titles WHERE log_id IN (SELECT log_id FROM titles WHERE realm = ?"
        f" AND game IN ({placeholders(games)}) GROUP BY won_at, log_id"
        " ORDER BY won_at DESC LIMIT ?) ORDER BY won_at DESC, seat",
        realm,
        *games,
        most,
    )
    return [Title(*row) for row in rows]


async def most_won(db: Reader, realm: int, games: Sequence[str], most: int) -> dict[int, int]:
    """How many each person has. Among equals, whoever got there first leads."""
    rows = await db.fetch(
        "SELECT user_id, count(*) FROM titles WHERE realm = ? AND user_id IS NOT NULL"
        f" AND game IN ({placeholders(games)}) GROUP BY user_id"
        " ORDER BY count(*) DESC, max(won_at), user_id LIMIT ?",
        realm,
        *games,
        most,
    )
    return {row[0]: row[1] for row in rows}


async def won_by(db: Reader, realm: int, user_id: int) -> dict[str, int]:
    sql = "SELECT game, count(*) FROM titles WHERE user_id = ? AND realm = ? GROUP BY game"
    return {row[0]: row[1] for row in await db.fetch(sql, user_id, realm)}


async def holding(db: Reader, realm: int, role_id: int) -> list[Title]:
    sql = "SELECT * FROM titles WHERE realm = ? AND role_id = ?"
    return [Title(*row) for row in await db.fetch(sql, realm, role_id)]


async def with_a_role(db: Reader, user_id: int) -> list[Title]:
    sql = "SELECT * FROM titles WHERE user_id = ? AND role_id IS NOT NULL"
    return [Title(*row) for row in await db.fetch(sql, user_id)]


def note_role(log_id: int, seat: int, role_id: int | None) -> Statement:
    sql = "UPDATE titles SET role_id = ? WHERE log_id = ? AND seat = ?"
    return Statement(sql, (role_id, log_id, seat))
