"""Servers: their settings, and their members' last known names."""

from data.database import Reader, Statement
from data.games import Person


async def settings(db: Reader, realm: int) -> str:
    rows = await db.fetch("SELECT settings FROM realms WHERE realm = ?", realm)
    return str(rows[0][0]) if rows else "{}"


def swap_settings(realm: int, old: str, new: str) -> Statement:
    sql = "UPDATE realms SET settings = ? WHERE realm = ? AND settings = ?"
    return Statement(sql, (new, realm, old), guard=True)


def touch(realm: int, played_at: float) -> Statement:
    return Statement(
        "INSERT INTO realms (realm, played_at) VALUES (?, ?) ON CONFLICT (realm) DO UPDATE"
        " SET played_at = excluded.played_at WHERE realms.played_at < excluded.played_at",
        (realm, played_at),
    )


def remember(realm: int, person: Person) -> Statement:
    return Statement(
        "INSERT INTO members VALUES (?, ?, ?)"
        " ON CONFLICT (user_id, realm) DO UPDATE SET name = excluded.name",
        (person.id, realm, person.name),
    )
