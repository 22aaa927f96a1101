"""Whose Craps panel shows every bet."""

from data.database import Reader, Statement


async def is_full(db: Reader, user_id: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM full_panels WHERE user_id = ?", user_id))


def make_full(user_id: int, now: float) -> Statement:
    return Statement("INSERT INTO full_panels VALUES (?, ?) ON CONFLICT DO NOTHING", (user_id, now))
