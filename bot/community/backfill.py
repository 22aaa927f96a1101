"""Gives the logs of an upgraded database their past games. It runs once, before any play."""

import logging
from collections import defaultdict
from operator import add

from msgspec import DecodeError

from bot.engine import results
from bot.engine.view import decode_state
from bot.games.catalog import GAMES
from data import backfill, past_games, rivalries, schema
from data.backfill import OldLog
from data.database import Database, to_json
from data.past_games import PastRow, Rows
from data.rivalries import Rivalry, Score

log = logging.getLogger(__name__)


async def fill_in_past_games(db: Database) -> None:
    if not await backfill.is_owed(db):
        return
    async with db.session(write=True) as session:
        if not await backfill.is_owed(session):  # Another process was first.
            return
        filling = _Filling()
        async for page in backfill.pages(session):
            for table, rows in filling.rows_for(page).items():
                if rows:
                    await session.insert(table, rows)
        for rivalry, score in filling.scores.items():
            await schema.run(session, rivalries.add(rivalry, score))
        await schema.run(session, backfill.DONE)
    log.info("Filled in the history of earlier games: %d", filling.games)


class _Filling:
    """Goes back in time."""

    def __init__(self) -> None:
        self.games = 0
        self.scores: dict[Rivalry, Score] = defaultdict(Score)
        # Under 1.1.0 a log named no game, but in a match each opened as the one before had closed.
        self._continued: dict[tuple[int, str], int] = {}

    def rows_for(self, page: list[OldLog]) -> Rows:
        rows: Rows = defaultdict(list)
        for old in page:
            game = GAMES[old.game]
            try:
                opening = decode_state(game, old.opening)
                result = game.result(decode_state(game, old.closing)) if old.closing else None
            except DecodeError:  # One unreadable game must not stop the start.
                continue
            later = self._continued.pop((old.channel_id, old.closing or ""), None)
            game_id = old.game_id or later or old.id
            if game.is_between_hands(opening):
                self._continued[old.channel_id, old.opening] = game_id
            if not (result and (users := results.users_in(result, old.roster))):
                continue
            past = PastRow(old.id, game_id, old.realm, old.game, old.ended_at, to_json(result))
            for table, more in past_games.rows_for(past, users).items():
                rows[table] += more
            for rivalry, score in results.scores_in(result, old.realm, users).items():
                self.scores[rivalry] = Score(*map(add, self.scores[rivalry], score))
            self.games += 1
        return rows
