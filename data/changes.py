"""The record of credits that move outside play, and of what admins do."""

from typing import Literal, NamedTuple, TypeAlias

from data.database import Reader, Statement

Reason: TypeAlias = Literal["welcome", "rebuy", "daily", "credits", "settings", "season", "reset"]


class Change(NamedTuple):
    realm: int
    made_at: float
    reason: Reason
    user_id: int | None = None
    admin_id: int | None = None
    amount: int = 0
    detail: str = ""
    interaction_id: int | None = None


def record(change: Change) -> Statement:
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
