"""Solutions on demand, from a bounded queue and a bounded cache."""

import asyncio
import logging
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from bot.coach import jobs
from bot.coach.odds import Model, Odds, Solution
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.text.messages import say
from bot.workers.worker import Worker

QUEUE_LENGTH = 32  # Of quick solves, and as many again of slow ones.
QUICK_SIZE = 100
USUAL_SIDES = 6
CACHE_BYTES = 48 * 2**20  # Over twenty of the largest tables.
RETRY_SECONDS = 60

log = logging.getLogger(__name__)


class _Asked(NamedTuple):
    by: int | None
    solved: asyncio.Event


class SolutionCache:
    """Quick solves go before slow ones. A person has at most one of each waiting."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._by_die: LRUCache[int, Solution] = LRUCache(
            CACHE_BYTES, getsizeof=lambda solution: len(solution.wins) * solution.wins.itemsize
        )
        self._quick: dict[Model, _Asked] = {}
        self._slow: dict[Model, _Asked] = {}
        self._failed: TTLCache[Model, bool] = TTLCache(QUEUE_LENGTH * 4, RETRY_SECONDS)
        self._solving: asyncio.Task[None] | None = None

    def at_hand(self, game: Pig) -> Odds | None:
        return self._cached(Model.of(game.target, game.sides))

    def ask(self, game: Pig, user_id: int | None) -> asyncio.Event | None:
        """Queues the odds if they are lacking and there is room. The event is for their solve."""
        model = Model.of(game.target, game.sides)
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
        solution = self._by_die.get(model.sides)
        return Odds(model, solution) if solution and solution.size >= model.size else None

    async def _solve_all(self) -> None:
        while queue := self._quick or self._slow:
            model = next(iter(queue))
            try:
                if not self._cached(model):
                    solution = await self._worker.run(jobs.solve, model.size, model.sides)
                    self._by_die.get(USUAL_SIDES)  # So that odd dice never push it out.
                    self._by_die[model.sides] = solution
            except Exception:
                log.exception("Could not solve Pig to %d on %d sides", model.size, model.sides)
                self._failed[model] = True
            queue.pop(model).solved.set()
