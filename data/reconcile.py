"""Totals that disagree with the records behind them."""

from collections.abc import AsyncIterator

from data import backfill
from data.database import Session
from data.seasons import CHAMPION, leaders_among
from data.standings import KEY, Totals

_FIELDS = ", ".join(Totals._fields)
_NEGATED = ", ".join(f"-{field}" for field in Totals._fields)
_UNEVEN = " OR ".join(f"sum({field}) <> 0" for field in Totals._fields)
_PAST_SEASONS = (
    "(SELECT realm, count(*) AS ended FROM changes WHERE reason = 'season' GROUP BY realm) AS past"
)
_RIVALS_FOR_TITLES = (  # A forgotten champion has no standings, and keeps the title.
    f"SELECT {CHAMPION} FROM standings JOIN"
    f" {_PAST_SEASONS} USING (realm) WHERE channel_id = 0 AND season <= ended"
    " UNION ALL SELECT * FROM champions WHERE user_id IS NULL"
)

_CHECKS = {
    "The credits of user {} in server {} differ from their records by {} hundredths.": (
        "SELECT user_id, realm, sum(amount) FROM ("
        " SELECT user_id, realm, free + in_play AS amount FROM wallets"
        " UNION ALL SELECT user_id, realm, -amount FROM changes WHERE user_id IS NOT NULL"
        " UNION ALL SELECT user_id, realm, -net FROM results"
        ") AS entries GROUP BY user_id, realm HAVING sum(amount) <> 0"
    ),
    "The standings of user {} in server {} (season {}, channel {}, {}) differ from the results.": (
        f"SELECT {KEY} FROM (SELECT {KEY}, {_FIELDS} FROM standings"
        f" UNION ALL SELECT {KEY}, {_NEGATED} FROM results"
        f" UNION ALL SELECT user_id, realm, season, 0, game, {_NEGATED} FROM results"
        f" UNION ALL SELECT user_id, realm, season, parent_id, game, {_NEGATED} FROM results"
        f" WHERE parent_id <> 0) AS entries GROUP BY {KEY} HAVING {_UNEVEN}"
    ),
    "In server {}, the champions of season {} at {} are not those who top its leaderboard.": (
        f"SELECT DISTINCT realm, season, game FROM (SELECT *, 1 AS side FROM champions"
        f" UNION ALL SELECT *, -1 FROM ({leaders_among(_RIVALS_FOR_TITLES)}) AS leaders"
        f") AS entries GROUP BY {CHAMPION} HAVING sum(side) <> 0"
    ),
    "Server {} has shut {} seasons to new results, but {} have ended.": (
        f"SELECT realm, seasons_ended, coalesce(ended, 0) FROM realms LEFT JOIN {_PAST_SEASONS}"
        " USING (realm) WHERE seasons_ended <> coalesce(ended, 0)"
    ),
    "The history of user {} lacks game {}, which their standings count.": (
        "SELECT user_id, log_id FROM results JOIN logs ON id = log_id"
        " WHERE logs.game <> 'craps' AND ended_at IS NOT NULL AND NOT EXISTS"
        " (SELECT 1 FROM past_seats WHERE log_id = results.log_id AND user_id = results.user_id)"
        f" AND NOT EXISTS (SELECT 1 FROM meta WHERE key = '{backfill.MARK}')"
    ),
    "Users {} and {} disagree on their head-to-head in server {}.": (
        "SELECT user_id, opponent_id, realm FROM rivalries AS own WHERE opponent_id <> 0"
        " AND NOT EXISTS (SELECT 1 FROM rivalries WHERE user_id = own.opponent_id"
        " AND realm = own.realm AND opponent_id = own.user_id AND lost = own.won)"
    ),
    "The {} game in channel {} has lost its log or its seed.": (
        "SELECT game, channel_id FROM games"
        " WHERE NOT EXISTS (SELECT 1 FROM logs WHERE logs.id = log_id AND game_id = games.id)"
        " OR deadline IS NOT NULL AND log_id NOT IN (SELECT log_id FROM seeds)"
    ),
    "The {} game in channel {} has lost its place there.": (
        "SELECT game, games.channel_id FROM games LEFT JOIN places ON game_id = id"
        " WHERE game_id IS NULL OR deadline IS NOT NULL AND slot IS NULL"
    ),
}


async def discrepancies(session: Session) -> list[str]:
    return [
        message.format(*row) for message, sql in _CHECKS.items() for row in await session.fetch(sql)
    ]


async def in_play(session: Session) -> dict[tuple[int, int], int]:
    """By user and realm."""
    rows = await session.fetch("SELECT user_id, realm, in_play FROM wallets WHERE in_play <> 0")
    return {(user_id, realm): amount for user_id, realm, amount in rows}


async def every_game(session: Session) -> AsyncIterator[int]:
    async for rows in session.stream("SELECT id FROM games"):
        for (game_id,) in rows:
            yield game_id
