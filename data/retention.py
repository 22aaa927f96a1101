"""Deleting what is no longer wanted."""

from data.database import Database, Reader, Statement, placeholders
from data.games import Shards
from data.outbox import NOT_YET_RATED
from data.portions import Portions
from data.standings import KEY, RESULT_KEY, SUMS, adding_to


def _delete_games(condition: str) -> tuple[str, str]:
    games = f"FROM games WHERE {condition}"
    return f"DELETE FROM places WHERE game_id IN (SELECT id {games})", f"DELETE {games}"


async def spent(db: Reader, now: float) -> list[Statement]:
    """Deletes the short-lived rows that have served their purpose, if there are any."""
    sources = {
        "challenges WHERE lapses_at <= ?": (now,),
        f"former_skills WHERE NOT {NOT_YET_RATED}": (),
        "restrictions WHERE kind = 'unseated' AND log_id NOT IN (SELECT log_id FROM seeds)": (),
    }
    return [
        Statement(f"DELETE FROM {source}", parameters)
        for source, parameters in sources.items()
        if await db.fetch(f"SELECT 1 FROM {source} LIMIT 1", *parameters)
    ]


async def old_logs(db: Reader, shards: Shards, ended_before: float, most: int) -> list[int]:
    sql = f"SELECT id FROM logs WHERE ended_at < ? AND {shards.condition} LIMIT ?"
    return [row[0] for row in await db.fetch(sql, ended_before, most)]


async def ended_logs_of(db: Reader, realm: int, most: int) -> list[int]:
    sql = "SELECT id FROM logs WHERE realm = ? AND ended_at IS NOT NULL LIMIT ?"
    return [row[0] for row in await db.fetch(sql, realm, most)]


async def prune(db: Database, log_ids: list[int], *guards: Statement) -> None:
    """A log without its seed is shown to nobody, so its moves can then go a portion at a time."""
    these = f"IN ({placeholders(log_ids)})"
    withdraw = f"UPDATE logs SET seed = NULL WHERE id {these}"
    its_game = f"(id, log_id) IN (SELECT game_id, id FROM logs WHERE id {these})"
    first = (withdraw, *_delete_games(its_game))
    await db.commit([*guards, *(Statement(sql, log_ids) for sql in first)])
    portions = Portions(db)
    for log_id in log_ids:
        await portions.add_for_moves(log_id, "DELETE FROM moves WHERE TRUE")
    await portions.flush()
    last = (
        withdraw,  # To lock the logs: two processes must not both carry the results forward.
        f"INSERT INTO results SELECT 0, {KEY}, parent_id, {SUMS} FROM results WHERE log_id {these}"
        f" GROUP BY {KEY}, parent_id {adding_to('results', RESULT_KEY)}",
        *(
            f"DELETE FROM {table} WHERE log_id {these}"
            for table in ("mistakes", "restarts", "results", "seats")
        ),
        f"DELETE FROM outbox WHERE kind = 'rate' AND subject {these}",
        f"DELETE FROM logs WHERE id {these}",
    )
    await db.commit([Statement(sql, log_ids) for sql in last])


async def missing_since(db: Reader, shards: Shards) -> dict[int, float | None]:
    """For each server, when the bot first found that it was not in it."""
    sql = f"SELECT realm, missing_since FROM realms WHERE realm <> 0 AND {shards.condition}"
    return {row[0]: row[1] for row in await db.fetch(sql)}


def mark_missing(realm: int, since: float | None) -> Statement:
    return Statement("UPDATE realms SET missing_since = ? WHERE realm = ?", (since, realm))


_DORMANT = (
    "missing_since < ? AND played_at < ? AND NOT EXISTS"
    " (SELECT 1 FROM games WHERE games.realm = realms.realm AND moved_at >= ?)"
)


async def dormant_realms(db: Reader, shards: Shards, since: float) -> list[int]:
    sql = f"SELECT realm FROM realms WHERE {_DORMANT} AND {shards.condition}"
    return [row[0] for row in await db.fetch(sql, since, since, since)]


def still_dormant(realm: int, since: float) -> Statement:
    sql = f"UPDATE realms SET played_at = played_at WHERE {_DORMANT} AND realm = ?"
    return Statement(sql, (since, since, since, realm), guard=True)


async def purge_past_games(db: Database, realm: int, since: float) -> None:
    """A server can have too many for one commit."""
    portions = Portions(db, still_dormant(realm, since))
    its_members = "realm = ? AND user_id IN (SELECT user_id FROM members WHERE realm = ?)"
    for table, key in {
        "meetings": "user_id, opponent_id, realm, ended_at, log_id",
        "past_seats": "log_id, seat",
        "rivalries": "user_id, realm, opponent_id, computer",
    }.items():
        await portions.delete(table, key, its_members, realm, realm)
    await portions.delete("past_games", "log_id", "realm = ?", realm)


_BY_REALM = (
    *("standings", "skills", "bests", "champions", "season_ends", "outbox"),
    *("bars", "restrictions", "titles"),
    *("changes", "logs", "members", "realms"),
)


def purge(realm: int, since: float) -> list[Statement]:
    its_logs = "log_id IN (SELECT id FROM logs WHERE realm = ?)"
    its_members = "(user_id, realm) IN (SELECT user_id, realm FROM members WHERE realm = ?)"
    statements = (
        *(
            f"DELETE FROM {table} WHERE {its_logs}"
            for table in ("moves", "restarts", "seats", "seeds")
        ),
        *(
            f"DELETE FROM {table} WHERE {its_members}"
            for table in ("wallets", "results", "puzzle_scores")
        ),
        *_delete_games("realm = ?"),
        *(f"DELETE FROM {table} WHERE realm = ?" for table in _BY_REALM),
    )
    return [still_dormant(realm, since), *(Statement(sql, (realm,)) for sql in statements)]
