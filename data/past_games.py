"""Finished games as their players look back on them. These rows outlast the moves."""

from collections.abc import Mapping, Sequence
from itertools import chain, permutations
from typing import Any, NamedTuple, TypeAlias

from data.database import Reader, Row, Statement, placeholders
from data.games import Person

MOST_WITH_MEETINGS = 10  # People. A party of fifty would have 2,450 meetings.
_NOT_YET_ASSESSED = (None,) * 5  # The columns from the season on.

Rows: TypeAlias = dict[str, list[Row]]
"""By table."""


class PastRow(NamedTuple):
    log_id: int
    game_id: int
    realm: int
    game: str
    ended_at: float
    result: str


class RatingChange(NamedTuple):
    before: float
    after: float


class Found(NamedTuple):
    row: PastRow
    roster: dict[int, Person]  # Without those who were forgotten.
    ratings: dict[int, RatingChange]  # By seat.
    has_moves: bool


class Bookmark(NamedTuple):
    """The games on one side of this one."""

    log_id: int
    is_for_newer: bool = False


def rows_for(past: PastRow, users: Mapping[int, int]) -> Rows:
    """`users` has the id of each seat's person."""
    log_id, realm, ended_at = past.log_id, past.realm, past.ended_at
    is_a_crowd = len(users) > MOST_WITH_MEETINGS
    pairs = () if is_a_crowd else permutations(users.values(), 2)
    return {
        "past_games": [past],
        "past_seats": [
            (log_id, seat, user_id, realm, ended_at, int(is_a_crowd), *_NOT_YET_ASSESSED)
            for seat, user_id in users.items()
        ],
        "meetings": [(*pair, realm, ended_at, log_id) for pair in pairs],
    }


def add(past: PastRow, users: Mapping[int, int]) -> list[Statement]:
    return [
        Statement(
            f"INSERT INTO {table} VALUES {', '.join(f'({placeholders(row)})' for row in rows)}",
            [*chain(*rows)],
        )
        for table, rows in rows_for(past, users).items()
        if rows
    ]


def note_rating(log_id: int, seat: int, season: int, now: float, change: RatingChange) -> Statement:
    return Statement(
        "UPDATE past_seats SET season = ?, rated_at = ?, rating_before = ?, rating_after = ?"
        " WHERE log_id = ? AND seat = ?",
        (season, now, *change, log_id, seat),
    )


def note_given_away(log_id: int, seat: int, chance: float) -> Statement:
    sql = "UPDATE past_seats SET given_away = ? WHERE log_id = ? AND seat = ?"
    return Statement(sql, (chance, log_id, seat))


async def of_game(db: Reader, game_id: int) -> list[Found]:
    """In the order that they were played."""
    return await _where(db, "past_games.game_id = ?", game_id)


async def of_logs(db: Reader, log_ids: Sequence[int]) -> list[Found]:
    """In the order that they ended."""
    if not log_ids:
        return []
    return await _where(db, f"past_games.log_id IN ({placeholders(log_ids)})", *log_ids)


async def _where(db: Reader, condition: str, *parameters: Any) -> list[Found]:
    columns = ", ".join(f"past_games.{field}" for field in PastRow._fields)
    rows = await db.fetch(
        "SELECT seat, past_seats.user_id, name, username, rating_before, rating_after,"
        " EXISTS (SELECT 1 FROM logs WHERE id = past_games.log_id AND seed IS NOT NULL),"
        f" {columns} FROM past_games LEFT JOIN past_seats ON past_seats.log_id = past_games.log_id"
        " LEFT JOIN members"
        " ON members.user_id = past_seats.user_id AND members.realm = past_seats.realm"
        f" WHERE {condition} ORDER BY past_games.ended_at, past_games.log_id",
        *parameters,
    )
    found: dict[int, Found] = {}
    for seat, user_id, name, username, before, after, has_moves, *past in rows:
        game = found.setdefault(past[0], Found(PastRow(*past), {}, {}, bool(has_moves)))
        if user_id:
            game.roster[seat] = Person(user_id, name, username)
        if after is not None:
            game.ratings[seat] = RatingChange(before, after)
    return [*found.values()]


async def logs_of(
    db: Reader, realm: int, user_id: int, opponent_id: int, bookmark: Bookmark | None, most: int
) -> list[int]:
    """The latest first, or else the nearest to the bookmark. The opponent 0 is anybody."""
    sign, way = (">", "ASC") if bookmark and bookmark.is_for_newer else ("<", "DESC")
    order = f"ORDER BY ended_at {way}, log_id {way} LIMIT {most:d}"
    theirs = "user_id = ? AND realm = ?"
    parameters: tuple[float, ...] = (user_id, realm)
    if bookmark:
        mark = "SELECT ended_at, log_id FROM past_games WHERE log_id = ?"
        theirs += f" AND (ended_at, log_id) {sign} (?, ?)"
        parameters += tuple(next(iter(await db.fetch(mark, bookmark.log_id)), (0, 0)))
    sql = f"SELECT log_id FROM past_seats WHERE {theirs} {order}"
    if opponent_id:
        met = f"meetings WHERE {theirs} AND opponent_id = ?"
        in_crowds = (
            f"past_seats AS own WHERE {theirs} AND in_a_crowd = 1 AND EXISTS (SELECT 1"
            " FROM past_seats AS other WHERE other.user_id = ? AND other.realm = own.realm"
            " AND other.ended_at = own.ended_at AND other.log_id = own.log_id)"
        )
        both = " UNION ALL ".join(
            f"SELECT * FROM (SELECT ended_at, log_id FROM {source} {order}) AS nearest"
            for source in (met, in_crowds)
        )
        sql = f"SELECT log_id FROM ({both}) AS shared {order}"
        parameters = (*parameters, opponent_id) * 2
    return [log_id for (log_id,) in await db.fetch(sql, *parameters)]


async def channel_of_own(db: Reader, user_id: int, log_id: int) -> int | None:
    """None unless they played in that game, and its log is still kept."""
    rows = await db.fetch(
        "SELECT channel_id FROM past_seats JOIN logs ON id = log_id"
        " WHERE log_id = ? AND user_id = ?",
        log_id,
        user_id,
    )
    return rows[0][0] if rows else None


async def ratings_of(
    db: Reader, realm: int, user_id: int, season: int, most: int
) -> list[tuple[float, RatingChange]]:
    """Up to that season's end, the latest first, each with when its game ended."""
    rows = await db.fetch(
        "SELECT ended_at, rating_before, rating_after FROM past_seats"
        " WHERE user_id = ? AND realm = ? AND season <= ? AND rated_at IS NOT NULL"
        " ORDER BY season DESC, rated_at DESC LIMIT ?",
        user_id,
        realm,
        season,
        most,
    )
    return [(ended_at, RatingChange(*change)) for ended_at, *change in rows]


async def given_away_by(db: Reader, realm: int, user_id: int, most: int) -> list[float]:
    """In each game that was judged, the latest first."""
    rows = await db.fetch(
        "SELECT given_away FROM past_seats WHERE user_id = ? AND realm = ?"
        " AND given_away IS NOT NULL ORDER BY ended_at DESC LIMIT ?",
        user_id,
        realm,
        most,
    )
    return [chance for (chance,) in rows]
