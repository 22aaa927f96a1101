"""The marks that finished games and hands leave, for what has to follow from them."""

from collections.abc import Sequence
from typing import NamedTuple

from data.database import Reader, Statement, placeholders
from data.games import Shards

PAGE = 200
NOT_YET_RATED = "(log_id IN (SELECT log_id FROM seeds) OR log_id IN (SELECT log_id FROM finished))"


class Finished(NamedTuple):
    log_id: int
    realm: int
    channel_id: int
    game: str
    season: int  # The one in which it ended, or a later one that carried the ratings over.
    closing: str


def mark(log_id: int, season: int) -> Statement:
    return Statement("INSERT INTO finished VALUES (?, ?)", (log_id, season))


async def waiting(db: Reader, shards: Shards, after: int) -> list[Finished]:
    """The next page, oldest first."""
    rows = await db.fetch(
        "SELECT log_id, realm, channel_id, game, season, closing FROM finished"
        f" JOIN logs ON id = log_id WHERE log_id > ? AND {shards.condition}"
        " ORDER BY log_id LIMIT ?",
        after,
        PAGE,
    )
    return [Finished(*row) for row in rows]


def consume(game: Finished) -> Statement:
    """A conflict if another process was first, or if the game has passed to the next season."""
    sql = "DELETE FROM finished WHERE log_id = ? AND season = ?"
    return Statement(sql, (game.log_id, game.season), guard=True)


def discard(log_ids: Sequence[int]) -> Statement:
    return Statement(f"DELETE FROM finished WHERE log_id IN ({placeholders(log_ids)})", log_ids)
