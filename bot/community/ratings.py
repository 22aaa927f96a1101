"""Rates finished games of Pig."""

from collections.abc import Mapping

from bot.coach.odds import Odds
from bot.coach.review import MOST_BYTES, is_too_long, review
from bot.coach.solutions import SolutionCache
from bot.engine import Engine
from bot.engine.view import decode_state
from bot.games.contract import Seat
from bot.games.pig import PIG
from bot.games.pig.consent import rated_seats
from bot.records import archive
from bot.workers.worker import Worker
from data import logs, standings
from data.database import Statement
from data.logs import Log
from data.outbox import Entry
from data.standings import Skill


class Ratings:
    def __init__(self, engine: Engine, solutions: SolutionCache, worker: Worker) -> None:
        self._engine = engine
        self._solutions = solutions
        self._worker = worker

    async def rate(self, game: Entry) -> list[Statement]:
        """The outbox's handler."""
        log_id, scope = game.subject, standings.Scope(game.realm, game.detail)
        log = await archive.find(self._engine, game.channel_id, log_id, MOST_BYTES)
        if not (log and rated_seats(final := decode_state(PIG, log.closing))):
            return []  # It was pruned just now, or left by a release that listed every game.
        db, users, old = self._engine.db, {}, {}
        for seat in rated_seats(final):
            if user_id := log.roster[seat].id:
                users[seat], old[seat] = user_id, await standings.skill_of(db, scope, user_id)
            else:
                old[seat] = await standings.former_skill(db, log_id, seat, scope.season)
        too_long = is_too_long(final, await archive.dice_in(log))
        odds = None if too_long else await self._solutions.odds(final, None)
        new = await self._worker.run(_new_skills, log, odds, old)
        statements = []
        for seat, user_id in users.items():
            statements.append(logs.still_seated(log_id, user_id))
            statements.append(standings.save_skill(scope, user_id, new[seat]))
        return statements


def _new_skills(log: Log, odds: Odds | None, old: Mapping[Seat, Skill | None]) -> dict[Seat, Skill]:
    """Runs in a worker, which keeps openskill out of the bot's own process."""
    from bot.community import skill

    # A game too long to review adds nothing to anyone's accuracy.
    reviewed = review(log, odds) if odds else None
    return skill.after_game(decode_state(PIG, log.closing), reviewed, old)
