"""Rates finished games. A log stays marked until its rating is stored, so none is lost."""

import asyncio
import logging
from collections.abc import Mapping

from bot.coach.odds import Odds
from bot.coach.review import review
from bot.coach.solutions import SolutionCache
from bot.engine import Engine
from bot.games.contract import Seat
from bot.games.pig import PIG
from bot.records.record import Record
from bot.workers.worker import Worker
from data import logs, standings
from data.database import Conflict, Unavailable
from data.standings import Skill

log = logging.getLogger(__name__)


class Ratings:
    def __init__(self, engine: Engine, solutions: SolutionCache, worker: Worker) -> None:
        self._engine = engine
        self._solutions = solutions
        self._worker = worker
        self._one_at_a_time = asyncio.Lock()
        self._asked = False

    async def catch_up(self) -> None:
        self._asked = True
        if self._one_at_a_time.locked():
            return
        async with self._one_at_a_time:
            while self._asked:
                self._asked, after = False, 0
                while page := await logs.unrated(self._engine.db, self._engine.clock.shards, after):
                    for after, channel_id in page:
                        await self._try(after, channel_id)

    async def _try(self, log_id: int, channel_id: int) -> None:
        try:
            if stored := await logs.read_ended(self._engine.db, log_id, channel_id):
                await self._rate(stored)
        except Conflict:
            pass  # Another process was first, or a player was forgotten. It is marked if still due.
        except Unavailable:
            raise  # The rest would fail too. They all stay marked for the next pass.
        except Exception:
            log.exception("Could not rate game %d", log_id)

    async def _rate(self, stored: logs.Log) -> None:
        if stored.rate_in_season is None:
            return
        db, scope = self._engine.db, standings.Scope(stored.realm, stored.rate_in_season)
        record = Record.of(stored)
        final = record.read_state(PIG, record.closing)
        users = {seat: id_ for seat in final.contestants if (id_ := stored.roster[seat].id)}
        old = {seat: await standings.skill_of(db, scope, id_) for seat, id_ in users.items()}
        new = await self._worker.run(_new_skills, record, await self._solutions.odds(final), old)
        transaction = [logs.mark_rated(stored.id)]
        for seat, user_id in users.items():
            transaction.append(logs.still_seated(stored.id, user_id))
            transaction.append(standings.save_skill(scope, user_id, new[seat]))
        await db.commit(transaction)


def _new_skills(record: Record, odds: Odds, old: Mapping[Seat, Skill | None]) -> dict[Seat, Skill]:
    """Runs in a worker, which keeps openskill out of the bot's own process."""
    from bot.community import skill

    return skill.after_game(review(record, odds), old)
