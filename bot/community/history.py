"""Someone's finished games in one server, a page at a time."""

from typing import NamedTuple

from bot.engine import Engine
from bot.engine.results import PastGame
from bot.engine.view import Roster
from bot.games.contract import Seat
from data import past_games, rivalries
from data.past_games import Bookmark, Found
from data.rivalries import Rivalry, Score

PAGE_LENGTH = 5


class Entry(NamedTuple):
    game: str
    ended_at: float
    past: PastGame
    roster: Roster
    seat: Seat  # The asker's.
    has_moves: bool


class Page(NamedTuple):
    entries: list[Entry]  # The latest first.
    has_newer: bool
    has_older: bool
    head_to_head: Score  # If it is of the games against one person.


async def page(
    engine: Engine, realm: int, user_id: int, opponent_id: int, bookmark: Bookmark | None = None
) -> Page:
    """The opponent 0 is anybody."""
    db = engine.db
    nearest = await past_games.logs_of(db, realm, user_id, opponent_id, bookmark, PAGE_LENGTH + 1)
    has_more, goes_newer = len(nearest) > PAGE_LENGTH, bool(bookmark and bookmark.is_for_newer)
    if bookmark and (not nearest or (goes_newer and not has_more)):
        return await page(engine, realm, user_id, opponent_id)  # So that the first page is full.
    found = await past_games.of_logs(db, nearest[:PAGE_LENGTH])
    entries = [entry for each in reversed(found) if (entry := _entry(each, user_id))]
    score = (
        await rivalries.score_in(db, Rivalry(user_id, realm, opponent_id))
        if opponent_id
        else Score()
    )
    return Page(entries, bookmark is not None, has_more or goes_newer, score)


def _entry(found: Found, user_id: int) -> Entry | None:
    """None if they have been forgotten just now."""
    for seat in (seat for seat, who in found.roster.items() if who.id == user_id):
        row, past = found.row, PastGame.decode(found)
        return Entry(row.game, row.ended_at, past, found.roster, seat, found.has_moves)
    return None


async def channel_of_own(engine: Engine, user_id: int, log_id: int) -> int | None:
    """Moves are shown outside their channel only to someone who played them there."""
    return await past_games.channel_of_own(engine.db, user_id, log_id)
