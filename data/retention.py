"""Finding everything about a player, and deleting what is no longer wanted."""

from collections.abc import Sequence
from typing import Any

from data.database import Reader, Statement, placeholders
from data.games import Shards
from data.standings import KEY, SUMS, Skill, Totals, adding_to

_TOTALS = ", ".join(Totals._fields)
_PERSONAL = {
    "members": "realm, name",
    "usernames": "realm, username",
    "challenges": "realm, channel_id, terms, lapses_at",
    "wallets": "realm, free, in_play, rebuys, daily_at",
    "standings": f"realm, season, channel_id, game, {_TOTALS}",
    "results": f"log_id, realm, season, channel_id, game, {_TOTALS}",
    "skills": f"realm, season, {', '.join(Skill._fields)}",
    "changes": "realm, made_at, reason, amount, detail, interaction_id",
}
_THEIR_GAMES = (
    "(channel_id, game, log_id) IN (SELECT channel_id, game, id FROM logs"
    " JOIN seats ON seats.log_id = logs.id WHERE user_id = ?)"
)
_NOT_YET_RATED = "(log_id IN (SELECT log_id FROM seeds) OR log_id IN (SELECT log_id FROM finished))"


def _delete_games(condition: str) -> tuple[str, str]:
    games = f"FROM games WHERE {condition}"
    boards = f"FROM boards WHERE (channel_id, game) IN (SELECT channel_id, game {games})"
    return f"DELETE {boards}", f"DELETE {games}"


async def export(db: Reader, user_id: int) -> dict[str, list[dict[str, Any]]]:
    sources = {
        table: (columns, f"{table} WHERE user_id = ?") for table, columns in _PERSONAL.items()
    }
    sources["changes_made_as_admin"] = (_PERSONAL["changes"], "changes WHERE admin_id = ?")
    sources["challenges_received"] = (_PERSONAL["challenges"], "challenges WHERE opponent_id = ?")
    sources["games"] = (
        "realm, channel_id, game, log_id, state, recap",
        f"games LEFT JOIN boards USING (channel_id, game) WHERE {_THEIR_GAMES}",
    )
    sources["seats"] = (
        "log_id, realm, channel_id, game, seat, name, ended_at",
        "seats JOIN logs ON logs.id = log_id WHERE user_id = ?",
    )
    sources["moves"] = (
        "log_id, number, interaction_id, move, phrase",
        "seats JOIN moves USING (log_id, seat) WHERE user_id = ? ORDER BY log_id, number",
    )
    return {
        section: [
            dict(zip(columns.split(", "), row, strict=True))
            for row in await db.fetch(f"SELECT {columns} FROM {source}", user_id)
        ]
        for section, (columns, source) in sources.items()
    }


_RUNNING_LOGS = "SELECT log_id FROM seats JOIN seeds USING (log_id) WHERE user_id = ?"


async def running_logs(db: Reader, user_id: int) -> list[int]:
    return [log_id for (log_id,) in await db.fetch(_RUNNING_LOGS, user_id)]


def in_no_other_game(user_id: int, log_ids: Sequence[int]) -> Statement:
    """Guards against a rematch or a challenge that has seated them meanwhile."""
    known = (0, *log_ids)
    others = f"{_RUNNING_LOGS} AND log_id NOT IN ({placeholders(known)})"
    sql = f"UPDATE meta SET value = value WHERE NOT EXISTS ({others})"
    return Statement(sql, (user_id, *known), guard=True)


def forget(user_id: int) -> list[Statement]:
    statements = (
        # A new version, so that no process writes their name back from memory.
        f"UPDATE games SET version = version + 1 WHERE {_THEIR_GAMES}",
        # Their opponents are still to be rated against them, and not against a newcomer.
        "INSERT INTO former_skills SELECT log_id, seat, season, mu, sigma FROM seats"
        " JOIN logs ON id = log_id JOIN skills USING (user_id, realm)"
        f" WHERE user_id = ? AND game = 'pig' AND {_NOT_YET_RATED}",
        "DELETE FROM challenges WHERE opponent_id = ?",
        "UPDATE moves SET phrase = NULL, interaction_id = NULL"
        " WHERE (log_id, seat) IN (SELECT log_id, seat FROM seats WHERE user_id = ?)",
        "UPDATE seats SET user_id = NULL, name = NULL WHERE user_id = ?",
        "UPDATE changes SET admin_id = NULL, interaction_id = NULL WHERE admin_id = ?",
        *(f"DELETE FROM {table} WHERE user_id = ?" for table in _PERSONAL),
    )
    return [Statement(sql, (user_id,)) for sql in statements]


async def spent(db: Reader, now: float) -> list[Statement]:
    """Deletes the short-lived rows that have served their purpose, if there are any."""
    sources = {
        "challenges WHERE lapses_at <= ?": (now,),
        f"former_skills WHERE NOT {_NOT_YET_RATED}": (),
    }
    return [
        Statement(f"DELETE FROM {source}", parameters)
        for source, parameters in sources.items()
        if await db.fetch(f"SELECT 1 FROM {source} LIMIT 1", *parameters)
    ]


async def old_logs(db: Reader, shards: Shards, ended_before: float, most: int) -> list[int]:
    sql = f"SELECT id FROM logs WHERE ended_at < ? AND {shards.condition} LIMIT ?"
    return [row[0] for row in await db.fetch(sql, ended_before, most)]


def prune(log_ids: list[int]) -> list[Statement]:
    these = f"IN ({placeholders(log_ids)})"
    statements = (
        # First, to lock the logs: two processes must not both carry the results forward.
        f"UPDATE logs SET seed = NULL WHERE id {these}",
        f"INSERT INTO results SELECT 0, {KEY}, {SUMS} FROM results WHERE log_id {these}"
        f" GROUP BY {KEY} {adding_to('results', f'log_id, {KEY}')}",
        *_delete_games(
            "(channel_id, game, log_id) IN"
            f" (SELECT channel_id, game, id FROM logs WHERE id {these})"
        ),
        *(
            f"DELETE FROM {table} WHERE log_id {these}"
            for table in ("finished", "results", "moves", "seats")
        ),
        f"DELETE FROM logs WHERE id {these}",
    )
    return [Statement(sql, log_ids) for sql in statements]


_DORMANT = (
    "played_at < ? AND realm <> 0 AND NOT EXISTS"
    " (SELECT 1 FROM games WHERE games.realm = realms.realm AND moved_at >= ?)"
)


async def dormant_realms(db: Reader, shards: Shards, since: float) -> list[int]:
    sql = f"SELECT realm FROM realms WHERE {_DORMANT} AND {shards.condition}"
    return [row[0] for row in await db.fetch(sql, since, since)]


def purge(realm: int, since: float) -> list[Statement]:
    its_logs = "log_id IN (SELECT id FROM logs WHERE realm = ?)"
    its_members = "(user_id, realm) IN (SELECT user_id, realm FROM members WHERE realm = ?)"
    statements = (
        *(
            f"DELETE FROM {table} WHERE {its_logs}"
            for table in ("finished", "moves", "seats", "seeds")
        ),
        *(f"DELETE FROM {table} WHERE {its_members}" for table in ("wallets", "results")),
        *_delete_games("realm = ?"),
        *(
            f"DELETE FROM {table} WHERE realm = ?"
            for table in ("standings", "skills", "changes", "logs", "members", "usernames")
        ),
    )
    return [
        Statement(
            f"DELETE FROM realms WHERE {_DORMANT} AND realm = ?", (since, since, realm), True
        ),
        *(Statement(sql, (realm,)) for sql in statements),
    ]
