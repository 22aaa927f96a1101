"""Solutions on demand, from a bounded queue and a bounded cache."""

import asyncio
import logging

from cachetools import LRUCache, TTLCache

from bot.coach import jobs
from bot.coach.odds import Model, Odds, Solution
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.text.messages import say
from bot.workers.worker import Worker

QUEUE_LENGTH = 32
CACHE_BYTES = 128 * 2**20  # Over sixty of the largest tables.
RETRY_SECONDS = 60

log = logging.getLogger(__name__)


class SolutionCache:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._by_die: LRUCache[int, Solution] = LRUCache(
            CACHE_BYTES, getsizeof=lambda solution: len(solution.wins) * solution.wins.itemsize
        )
        self._queue: dict[Model, asyncio.Event] = {}
        self._failed: TTLCache[Model, bool] = TTLCache(QUEUE_LENGTH * 4, RETRY_SECONDS)
        self._solving: asyncio.Task[None] | None = None

    def ready(self, game: Pig) -> Odds | None:
        """The odds if they are at hand. If not, they are queued when there is room."""
        model = Model.of(game.target, game.sides)
        if odds := self._cached(model):
            return odds
        if model not in self._failed and len(self._queue) < QUEUE_LENGTH:
            self._queue.setdefault(model, asyncio.Event())
            if not self._solving or self._solving.done():
                self._solving = asyncio.create_task(self._solve_all())
        return None

    async def odds(self, game: Pig) -> Odds:
        model = Model.of(game.target, game.sides)
        if not self.ready(game) and model in self._queue:
            await self._queue[model].wait()
        if odds := self._cached(model):
            return odds
        raise Refused(say("The coach cannot take this game on right now. Try again in a minute."))

    def close(self) -> None:
        if self._solving:
            self._solving.cancel()

    def _cached(self, model: Model) -> Odds | None:
        solution = self._by_die.get(model.sides)
        return Odds(model, solution) if solution and solution.size >= model.size else None

    async def _solve_all(self) -> None:
        while self._queue:
            model = min(self._queue)  # The quickest first.
            try:
                if not self._cached(model):
                    solution = await self._worker.run(jobs.solve, model.size, model.sides)
                    self._by_die[model.sides] = solution
            except Exception:
                log.exception("Could not solve Pig to %d on %d sides", model.size, model.sides)
                self._failed[model] = True
            self._queue.pop(model).set()
