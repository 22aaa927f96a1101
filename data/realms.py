"""Servers: their settings, and their members' last known names."""

from collections.abc import Sequence

from data.database import Reader, Statement, placeholders
from data.games import Person, Shards


async def settings(db: Reader, realm: int) -> str:
    rows = await db.fetch("SELECT settings FROM realms WHERE realm = ?", realm)
    return str(rows[0][0]) if rows else "{}"


async def with_channel_lists(db: Reader, shards: Shards) -> list[int]:
    """Those that allow games only in some channels."""
    listing = "settings LIKE ? AND settings NOT LIKE ?"
    sql = f"SELECT realm FROM realms WHERE {listing} AND {shards.condition}"
    return [realm for (realm,) in await db.fetch(sql, '%"channels":[%', '%"channels":[]%')]


def swap_settings(realm: int, old: str, new: str) -> Statement:
    sql = "UPDATE realms SET settings = ? WHERE realm = ? AND settings = ?"
    return Statement(sql, (new, realm, old), guard=True)


def touch(realm: int, played_at: float) -> Statement:
    return Statement(
        "INSERT INTO realms (realm, played_at) VALUES (?, ?) ON CONFLICT (realm) DO UPDATE"
        " SET played_at = excluded.played_at WHERE realms.played_at < excluded.played_at",
        (realm, played_at),
    )


async def has_been_played_in(db: Reader, realm: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM realms WHERE realm = ? AND played_at > 0", realm))


def remember(realm: int, person: Person) -> Statement:
    return Statement(
        "INSERT INTO members VALUES (?, ?, ?, ?) ON CONFLICT (user_id, realm) DO UPDATE"
        " SET name = excluded.name, username = coalesce(excluded.username, members.username)",
        (person.id, realm, person.name, person.username),
    )


async def people(db: Reader, realm: int, user_ids: Sequence[int]) -> dict[int, Person]:
    """Those of them whose names are known."""
    if not user_ids:
        return {}
    rows = await db.fetch(
        "SELECT user_id, name, username FROM members"
        f" WHERE realm = ? AND user_id IN ({placeholders(user_ids)})",
        realm,
        *user_ids,
    )
    return {row[0]: Person(*row) for row in rows}
