"""People whom a server's admins have barred, as its rankings know them."""

from data.database import Reader, Statement


def is_ranked(row: str) -> str:
    """SQL, of a row with a user, a realm and a season. A bar changes no season that had ended."""
    return (
        f"NOT EXISTS (SELECT 1 FROM bars WHERE bars.user_id = {row}.user_id"
        f" AND bars.realm = {row}.realm AND first_season <= {row}.season"
        f" AND (lifted_in_season IS NULL OR {row}.season < lifted_in_season))"
    )


def add(realm: int, user_id: int, season: int) -> Statement:
    return Statement(
        "INSERT INTO bars VALUES (?, ?, ?, NULL)"
        " ON CONFLICT (user_id, realm, first_season) DO UPDATE SET lifted_in_season = NULL",
        (user_id, realm, season),
    )


def lift(realm: int, user_id: int, season: int) -> Statement:
    return Statement(
        "UPDATE bars SET lifted_in_season = ?"
        " WHERE user_id = ? AND realm = ? AND lifted_in_season IS NULL",
        (season, user_id, realm),
    )


async def people_in(db: Reader, realm: int) -> list[int]:
    """Apart from those of people who have been forgotten."""
    sql = "SELECT user_id FROM bars WHERE realm = ? AND lifted_in_season IS NULL ORDER BY user_id"
    return [user_id for (user_id,) in await db.fetch(sql, realm)]
