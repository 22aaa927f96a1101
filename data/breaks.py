"""The breaks that people have taken from betting, for the streaks that those keep."""

from data.database import Reader, Statement


def add(user_id: int, began_at: float, ends_at: float) -> Statement:
    sql = "INSERT INTO breaks VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    return Statement(sql, (user_id, began_at, ends_at))


async def of(db: Reader, user_id: int) -> list[tuple[float, float]]:
    """When each began, and when it ends."""
    rows = await db.fetch("SELECT began_at, ends_at FROM breaks WHERE user_id = ?", user_id)
    return [(began_at, ends_at) for began_at, ends_at in rows]
