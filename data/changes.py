"""The record of credits that move outside play, and of what admins do."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from data.database import Reader, Statement, placeholders

Reason: TypeAlias = Literal[
    "welcome", "rebuy", "daily", "credits", "topup", "settings", "season", "reset", "bar"
]


class Change(NamedTuple):
    realm: int
    made_at: float
    reason: Reason
    user_id: int | None = None
    admin_id: int | None = None
    amount: int = 0
    detail: str = ""
    interaction_id: int | None = None


def add(change: Change) -> Statement:
    return Statement("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", change)


async def has_change(db: Reader, interaction_id: int | None) -> bool:
    return bool(await db.fetch("SELECT 1 FROM changes WHERE interaction_id = ?", interaction_id))


async def by_admins(db: Reader, realm: int, most: int) -> list[Change]:
    rows = await db.fetch(
        "SELECT * FROM changes WHERE realm = ? AND detail <> '' ORDER BY made_at DESC LIMIT ?",
        realm,
        most,
    )
    return [Change(*row) for row in rows]


async def times_of(db: Reader, like: Change, since: float) -> list[float]:
    """Of that player's changes for the same reason, the latest first."""
    rows = await db.fetch(
        "SELECT made_at FROM changes WHERE user_id = ? AND realm = ? AND reason = ?"
        " AND made_at >= ? ORDER BY made_at DESC",
        like.user_id,
        like.realm,
        like.reason,
        since,
    )
    return [made_at for (made_at,) in rows]


async def count_reached(db: Reader, change: Change) -> int:
    """How many players one admin's change gave credits to."""
    sql = "SELECT count(user_id) FROM changes WHERE realm = ? AND made_at = ? AND reason = ?"
    return int((await db.fetch(sql, *change[:3]))[0][0])


async def rebuys(db: Reader, realm: int, season: int, user_ids: Sequence[int]) -> Counter[int]:
    """In that season, and since an admin last cleared that player's standings in it."""
    counted: Counter[int] = Counter()
    if not user_ids:
        return counted
    sql = "SELECT made_at FROM changes WHERE realm = ? AND reason = 'season' ORDER BY made_at"
    starts = [0.0, *(made_at for (made_at,) in await db.fetch(sql, realm))]
    rows = await db.fetch(
        f"SELECT user_id, reason, made_at FROM changes WHERE user_id IN ({placeholders(user_ids)})"
        " AND realm = ? AND reason IN ('rebuy', 'reset')",
        *user_ids,
        realm,
    )
    for user_id, reason, made_at in sorted(rows, key=lambda row: row[2]):
        if bisect(starts, made_at) == season:
            counted[user_id] = counted[user_id] + 1 if reason == "rebuy" else 0
    return counted
