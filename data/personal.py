"""Finding everything about a player, and removing it."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from data import restrictions
from data.database import ROWS_AT_ONCE, Database, Reader, Row, Session, Statement, placeholders
from data.outbox import NOT_YET_RATED
from data.portions import Portions
from data.standings import Skill, Totals

_TOTALS = ", ".join(Totals._fields)
_PERSONAL = {
    "members": "realm, name",
    "challenges": "realm, channel_id, terms, lapses_at, language, declined",
    "wallets": "realm, free, in_play, rebuys, daily_at",
    "standings": f"realm, season, channel_id, game, {_TOTALS}",
    "results": f"log_id, realm, season, channel_id, parent_id, game, {_TOTALS}",
    "skills": f"realm, season, {', '.join(Skill._fields)}",
    "changes": "realm, made_at, reason, amount, detail, interaction_id",
    "puzzle_tries": "day, marks",
    "puzzle_streaks": "day, days",
    "puzzle_scores": "realm, day, score",
    "full_panels": "opened_at",
    "breaks": "began_at, ends_at",
    "bars": "realm, first_season, lifted_in_season",
    "past_seats": "log_id, realm, seat, season, rated_at, rating_before, rating_after, given_away",
    "meetings": "realm, ended_at, log_id",
    "rivalries": "realm, computer, won, lost, won_in_full",  # It names nobody else.
    "mistakes": (
        "realm, log_id, target, score, rival_score, turn_total, by_rolling, by_holding, holds_at, "
        "put_right"
    ),
}
_HONOURS = {  # These outlast the id, or someone else would seem to have earned them.
    "bests": "realm, measure, value, set_at",
    "champions": f"realm, season, game, {_TOTALS}",
    "titles": "log_id, realm, game, won_at, entrants, role_id",
}
_RESTRICTION = ["kind", "made_at", "log_id", "realm", "ends_at"]
_THEIR_GAMES = (
    "(id, log_id) IN (SELECT game_id, log_id FROM seats"
    " JOIN logs ON logs.id = seats.log_id WHERE user_id = ?)"
)
_THEIR_PAST_GAMES = "log_id IN (SELECT log_id FROM past_seats WHERE user_id = ?)"


class Section(NamedTuple):
    name: str
    columns: list[str]
    pages: AsyncIterator[Sequence[Row]]


def sections(session: Session, user_id: int) -> list[Section]:
    """Nothing is read until a section's pages are."""
    sources = {
        table: (columns, f"{table} WHERE user_id = ?")
        for table, columns in (_PERSONAL | _HONOURS).items()
    }
    sources["usernames"] = ("realm, username", "members WHERE user_id = ? AND username IS NOT NULL")
    sources["changes_made_as_admin"] = (_PERSONAL["changes"], "changes WHERE admin_id = ?")
    sources["challenges_received"] = (
        f"{_PERSONAL['challenges']}, opponent_name, opponent_username",
        "challenges WHERE opponent_id = ?",
    )
    sources["games"] = (
        "realm, channel_id, game, log_id, state, recap, language",
        f"games WHERE {_THEIR_GAMES}",
    )
    sources["past_games"] = (
        "log_id, game_id, realm, game, ended_at, result",
        f"past_games WHERE {_THEIR_PAST_GAMES}",
    )
    sources["seats"] = (
        "log_id, realm, channel_id, game, seat, name, ended_at, hinted",
        "seats JOIN logs ON logs.id = log_id WHERE user_id = ?",
    )
    sources["moves"] = (
        "log_id, number, interaction_id, move, phrase",
        "seats JOIN moves USING (log_id, seat) WHERE user_id = ? ORDER BY log_id, number",
    )
    found = [
        Section(
            name, columns.split(", "), session.stream(f"SELECT {columns} FROM {source}", user_id)
        )
        for name, (columns, source) in sources.items()
    ]

    async def restricted() -> AsyncIterator[Sequence[Row]]:
        if entries := await restrictions.of(session, user_id):
            yield [[getattr(each, name) for name in _RESTRICTION] for each in entries]

    return [*found, Section("restrictions", _RESTRICTION, restricted())]


async def everyone(session: Session) -> set[int]:
    """Every id that is stored, whatever the database's format."""
    return {
        user_id
        for table, columns in (await session.columns()).items()
        for column in {"user_id", "admin_id", "opponent_id"}.intersection(columns)
        for (user_id,) in await session.fetch(f"SELECT DISTINCT {column} FROM {table}")
        if user_id
    }


_RUNNING_LOGS = "SELECT log_id FROM seats JOIN seeds USING (log_id) WHERE user_id = ?"


async def running_logs(db: Reader, user_id: int) -> list[int]:
    return [log_id for (log_id,) in await db.fetch(_RUNNING_LOGS, user_id)]


def in_no_other_game(db: Database, user_id: int, log_ids: Sequence[int]) -> list[Statement]:
    """Guards against a move that has seated them meanwhile, in any process."""
    known = (0, *log_ids)
    others = f"{_RUNNING_LOGS} AND log_id NOT IN ({placeholders(known)})"
    sql = f"UPDATE meta SET value = value WHERE NOT EXISTS ({others})"
    return [*db.lock_for(user_id), Statement(sql, (user_id, *known), guard=True)]


def forget(user_id: int, batch: int) -> list[Statement]:
    """All but their moves, which `scrub_moves` then finds by the batch."""
    statements = (
        # A new version, so that no process writes their name back from memory.
        f"UPDATE games SET version = version + 1 WHERE {_THEIR_GAMES}",
        # A result that was shown is not to be posted again for that.
        "UPDATE places SET shown_version = shown_version + 1"
        f" WHERE game_id IN (SELECT id FROM games WHERE deadline IS NULL AND {_THEIR_GAMES})",
        # Their opponents are still to be rated against them, and not against a newcomer.
        "INSERT INTO former_skills SELECT log_id, seat, season, mu, sigma FROM seats"
        " JOIN logs ON id = log_id JOIN skills USING (user_id, realm)"
        f" WHERE user_id = ? AND game = 'pig' AND {NOT_YET_RATED}",
        "DELETE FROM challenges WHERE opponent_id = ?",
        f"INSERT INTO forgotten_seats SELECT {batch:d}, log_id, seat FROM seats WHERE user_id = ?",
        "UPDATE seats SET user_id = NULL, name = NULL WHERE user_id = ?",
        "UPDATE changes SET admin_id = NULL, interaction_id = NULL WHERE admin_id = ?",
        "UPDATE changes SET user_id = NULL WHERE user_id = ? AND reason = 'bar'",
        f"DELETE FROM past_games WHERE {_THEIR_PAST_GAMES} AND"
        " (SELECT count(*) FROM past_seats WHERE past_seats.log_id = past_games.log_id) = 1",
        *(
            f"DELETE FROM {table} WHERE (user_id, realm, opponent_id)"
            f" IN (SELECT opponent_id, realm, user_id FROM {table} WHERE user_id = ?)"
            for table in ("meetings", "rivalries")
        ),
        *(f"UPDATE {table} SET user_id = NULL WHERE user_id = ?" for table in _HONOURS),
        *(f"DELETE FROM {table} WHERE user_id = ?" for table in _PERSONAL),
    )
    return [Statement(sql, (user_id,)) for sql in statements]


async def scrub_moves(db: Database, batch: int) -> None:
    """Takes a forgotten person's phrases and interaction ids out of their moves."""
    portions = Portions(db)
    scrub = (
        "UPDATE moves SET phrase = NULL, interaction_id = NULL"
        " WHERE seat = ? AND (phrase IS NOT NULL OR interaction_id IS NOT NULL)"
    )
    theirs = "FROM forgotten_seats WHERE batch = ?"
    while seats := await db.fetch(f"SELECT log_id, seat {theirs} LIMIT {ROWS_AT_ONCE}", batch):
        for log_id, seat in seats:
            await portions.add_for_moves(log_id, scrub, seat)
            done = f"DELETE {theirs} AND log_id = ? AND seat = ?"
            await portions.add(Statement(done, (batch, log_id, seat)))
        await portions.flush()
