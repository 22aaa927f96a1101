"""When seasons end, and their champions."""

from typing import NamedTuple

from data import bars
from data.database import Reader, Statement, placeholders
from data.games import Shards
from data.standings import BY_NET, BY_WINS_AGAINST_PEOPLE, WHOLE_REALM, Totals

_TOTALS = ", ".join(Totals._fields)
CHAMPION = f"realm, season, game, user_id, {_TOTALS}"


class Champion(NamedTuple):
    season: int
    game: str
    user_id: int | None  # None once they have been forgotten.
    totals: Totals


def schedule(realm: int, ends_at: float | None) -> Statement:
    if ends_at is None:
        return Statement("DELETE FROM season_ends WHERE realm = ?", (realm,))
    return Statement(
        "INSERT INTO season_ends VALUES (?, ?)"
        " ON CONFLICT (realm) DO UPDATE SET ends_at = excluded.ends_at",
        (realm, ends_at),
    )


def still_ends_at(realm: int, ends_at: float) -> Statement:
    """A conflict if another process has ended that season, or an admin has put its end off."""
    sql = "UPDATE season_ends SET ends_at = ends_at WHERE realm = ? AND ends_at = ?"
    return Statement(sql, (realm, ends_at), guard=True)


async def end_of(db: Reader, realm: int) -> float | None:
    rows = await db.fetch("SELECT ends_at FROM season_ends WHERE realm = ?", realm)
    return rows[0][0] if rows else None


async def due(db: Reader, shards: Shards, now: float) -> list[int]:
    sql = f"SELECT realm FROM season_ends WHERE ends_at <= ? AND {shards.condition}"
    return [realm for (realm,) in await db.fetch(sql, now)]


def still_open(realm: int, season: int, now: float) -> Statement:
    """For whatever changes a season's standings. A conflict if it has ended, or is due to."""
    return Statement(
        "UPDATE realms SET seasons_ended = seasons_ended WHERE realm = ? AND seasons_ended < ?"
        " AND NOT EXISTS (SELECT 1 FROM season_ends WHERE realm = ? AND ends_at <= ?)",
        (realm, season, realm, now),
        guard=True,
    )


def leaders_among(rows: str) -> str:
    """SQL for whoever tops each of the leaderboards in these rows, if they have won anything."""
    by_people, by_net = ("', '".join(games) for games in (BY_WINS_AGAINST_PEOPLE, BY_NET))
    first = f"CASE WHEN game IN ('{by_people}') THEN contested ELSE 0 END"
    winnings = f"CASE WHEN game IN ('{by_net}') THEN net ELSE won END"
    return (
        f"SELECT {CHAMPION} FROM (SELECT *, rank() OVER (PARTITION BY realm, season, game"
        f" ORDER BY {first} DESC, {winnings} DESC) AS place FROM ({rows}) AS rivals"
        f" WHERE {winnings} > 0 AND {bars.is_ranked('rivals')}) AS ranked WHERE place = 1"
    )


def crown(realm: int, season: int) -> list[Statement]:
    """It first shuts the season, which waits for any result that is still being stored."""
    rows = "SELECT * FROM standings WHERE realm = ? AND season = ? AND channel_id = ?"
    return [
        Statement("UPDATE realms SET seasons_ended = ? WHERE realm = ?", (season, realm)),
        Statement(f"INSERT INTO champions {leaders_among(rows)}", (realm, season, WHOLE_REALM)),
    ]


def carry_ratings(realm: int, season: int) -> list[Statement]:
    """Into the next season, where accuracy starts afresh. Games yet to be rated go with them."""
    return [
        # First, so that a rating which another process is storing comes wholly before or after.
        Statement(
            "UPDATE outbox SET detail = detail + 1"
            " WHERE kind = 'rate' AND detail = ? AND realm = ?",
            (season, realm),
        ),
        Statement(
            "UPDATE former_skills SET season = season + 1"
            " WHERE season = ? AND EXISTS (SELECT 1 FROM logs WHERE id = log_id AND realm = ?)",
            (season, realm),
        ),
        Statement(
            "INSERT INTO skills SELECT user_id, realm, season + 1, games, mu, sigma, rating,"
            " 0, 0, 0, 0 FROM skills WHERE season = ? AND realm = ?",
            (season, realm),
        ),
    ]


async def with_champions(db: Reader, realm: int) -> list[tuple[int, str]]:
    """Each season and game that has any, the latest first."""
    sql = "SELECT DISTINCT season, game FROM champions WHERE realm = ? ORDER BY season DESC"
    return [(season, game) for season, game in await db.fetch(sql, realm)]


async def champions(db: Reader, realm: int, seasons: list[int]) -> list[Champion]:
    if not seasons:
        return []
    rows = await db.fetch(
        f"SELECT season, game, user_id, {_TOTALS} FROM champions"
        f" WHERE realm = ? AND season IN ({placeholders(seasons)})"
        " ORDER BY season DESC, user_id IS NULL, user_id",
        realm,
        *seasons,
    )
    return [Champion(season, game, user_id, Totals(*rest)) for season, game, user_id, *rest in rows]


async def busiest_channels(db: Reader, realm: int, season: int) -> list[int]:
    """Those with the most players first."""
    rows = await db.fetch(
        "SELECT channel_id FROM standings WHERE realm = ? AND season = ? AND channel_id > ?"
        " GROUP BY channel_id ORDER BY count(DISTINCT user_id) DESC, channel_id",
        realm,
        season,
        WHOLE_REALM,
    )
    return [channel_id for (channel_id,) in rows]
