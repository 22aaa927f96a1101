"""People whom a server's admins have barred, as its rankings know them."""

from data.database import Reader, Statement


def is_shown(row: str) -> str:
    """SQL, of a row with a user, a realm and a season. A bar that stands hides every season."""
    return _has_none(row, f"lifted_in_season IS NULL OR {_ended_under_it(row)}")


def may_win(row: str) -> str:
    """The same for a title, which a later bar does not take away."""
    return _has_none(row, _ended_under_it(row))


def _ended_under_it(row: str) -> str:
    lasted = f"(lifted_in_season IS NULL OR {row}.season < lifted_in_season)"
    return f"first_season <= {row}.season AND {lasted}"


def _has_none(row: str, condition: str) -> str:
    theirs = f"bars.user_id = {row}.user_id AND bars.realm = {row}.realm"
    return f"NOT EXISTS (SELECT 1 FROM bars WHERE {theirs} AND ({condition}))"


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
