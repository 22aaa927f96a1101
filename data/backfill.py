"""Reads the logs that ended before format 14, which had no past games."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from data import schema
from data.database import ROWS_AT_ONCE, Reader, Statement, placeholders
from data.games import Person

MARK = "past games"
DONE = Statement("DELETE FROM meta WHERE key = ?", (MARK,))


class OldLog(NamedTuple):
    id: int
    game_id: int | None
    realm: int
    channel_id: int
    game: str
    opening: str
    closing: str | None
    ended_at: float
    roster: dict[int, Person]


async def is_owed(db: Reader) -> bool:
    return await schema.read_meta(db, MARK) is not None


async def pages(db: Reader) -> AsyncIterator[list[OldLog]]:
    """The latest first. A restore may have ended a game since, which then has its row."""
    sql = (
        f"SELECT {', '.join(OldLog._fields[:-1])} FROM logs WHERE id < ? AND game <> 'craps'"
        " AND NOT EXISTS (SELECT 1 FROM past_games WHERE log_id = id) ORDER BY id DESC LIMIT ?"
    )
    below = 2**63 - 1
    while rows := await db.fetch(sql, below, ROWS_AT_ONCE):
        page = {row[0]: OldLog._make((*row, {})) for row in rows}
        seats = f"SELECT log_id, seat, user_id FROM seats WHERE log_id IN ({placeholders(rows)})"
        for log_id, seat, user_id in await db.fetch(seats, *page):
            page[log_id].roster[seat] = Person(user_id, None)
        yield [*page.values()]
        below = min(page)
