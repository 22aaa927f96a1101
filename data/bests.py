"""A server's records."""

from typing import NamedTuple

from data.database import Reader, Statement


class Best(NamedTuple):
    measure: str
    user_id: int | None  # None once they have been forgotten.
    value: int
    set_at: float


async def of_realm(db: Reader, realm: int) -> dict[str, Best]:
    sql = "SELECT measure, user_id, value, set_at FROM bests WHERE realm = ?"
    return {row[0]: Best(*row) for row in await db.fetch(sql, realm)}


def improve(realm: int, best: Best, *, lowest_wins: bool) -> Statement:
    """A conflict if the record is by now as good."""
    return Statement(
        "INSERT INTO bests VALUES (?, ?, ?, ?, ?) ON CONFLICT (realm, measure) DO UPDATE"
        " SET user_id = excluded.user_id, value = excluded.value, set_at = excluded.set_at"
        f" WHERE excluded.value {'<' if lowest_wins else '>'} bests.value",
        (realm, *best),
        guard=True,
    )


def remove_those_of(realm: int, user_id: int) -> Statement:
    return Statement("DELETE FROM bests WHERE realm = ? AND user_id = ?", (realm, user_id))
