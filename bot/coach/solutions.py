"""Solutions on demand, from a bounded queue and a bounded cache."""

import asyncio
import logging
from operator import attrgetter
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from bot.coach.odds import Odds
from bot.coach.solution import Family, Model, Solution
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.text.messages import say
from bot.workers.worker import Worker

QUEUE_LENGTH = 32  # Of quick solves, and as many again of slow ones.
QUICK_SIZE = 100
USUAL = Model.of(Pig()).family
CACHE_BYTES = 48 * 2**20  # Ten or more of the largest solutions.
RETRY_SECONDS = 60

log = logging.getLogger(__name__)


class _Asked(NamedTuple):
    by: int | None
    solved: asyncio.Event


class SolutionCache:
    """Quick solves go before slow ones. A person has at most one of each waiting."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._solved: LRUCache[Family, Solution] = LRUCache(CACHE_BYTES, attrgetter("bytes"))
        self._quick: dict[Model, _Asked] = {}
        self._slow: dict[Model, _Asked] = {}
        self._failed: TTLCache[Model, bool] = TTLCache(QUEUE_LENGTH * 4, RETRY_SECONDS)
        self._solving: asyncio.Task[None] | None = None

    def at_hand(self, game: Pig) -> Odds | None:
        return self._cached(Model.of(game))

    def ask(self, game: Pig, user_id: int | None) -> asyncio.Event | None:
        """Queues the odds if they are lacking and there is room. The event is for their solve."""
        model = Model.of(game)
        queue = self._quick if model.size <= QUICK_SIZE else self._slow
        if model not in queue:
            is_full = len(queue) == QUEUE_LENGTH or any(user_id == by for by, _ in queue.values())
            if is_full or model in self._failed or self._cached(model):
                return None
            queue[model] = _Asked(user_id, asyncio.Event())
        if not self._solving or self._solving.done():
            self._solving = asyncio.create_task(self._solve_all())
        return queue[model].solved

    async def odds(self, game: Pig, user_id: int | None) -> Odds:
        if not self.at_hand(game) and (solved := self.ask(game, user_id)):
            await solved.wait()
        if odds := self.at_hand(game):
            return odds
        raise Refused(
            say("The coach is busy, perhaps with another game of yours. Try again in a minute.")
        )

    def close(self) -> None:
        if self._solving:
            self._solving.cancel()

    def _cached(self, model: Model) -> Odds | None:
        solution = self._solved.get(model.family)
        return Odds(model, solution) if solution and solution.size >= model.size else None

    async def _solve_all(self) -> None:
        while queue := self._quick or self._slow:
            model = next(iter(queue))
            try:
                if not self._cached(model):
                    solution = await self._worker.run(_solve, model)
                    self._solved.get(USUAL)  # So that odd games never push it out.
                    self._solved[model.family] = solution
            except Exception:
                log.exception("Could not solve Pig: %s", model)
                self._failed[model] = True
            queue.pop(model).solved.set()


def _solve(model: Model) -> Solution:
    """Runs in a worker, which keeps NumPy out of the bot's own process."""
    from bot.coach import solver

    return solver.solve(model)
