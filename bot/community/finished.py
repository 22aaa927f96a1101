"""What follows from a finished game, such as its ratings.

A game leaves a mark in the transaction that ends it. The mark goes in the transaction that stores
what follows, so that happens exactly once, whenever the bot is killed.
"""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any, Protocol

from bot.engine import Engine
from bot.engine.channel_game import decode_state
from bot.games.catalog import GAMES
from bot.games.refusal import Refused
from data import finished
from data.database import Conflict, Statement, Unavailable
from data.finished import Finished

log = logging.getLogger(__name__)


class Consumer(Protocol):
    def wants(self, closing_state: Any) -> bool: ...

    async def statements(self, game: Finished) -> list[Statement]: ...


class FinishedGames:
    def __init__(self, engine: Engine, consumers: Sequence[Consumer]) -> None:
        self._engine = engine
        self._consumers = consumers
        self._one_at_a_time = asyncio.Lock()
        self._asked = False

    def wanting(self, closing_state: object) -> list[Consumer]:
        return [consumer for consumer in self._consumers if consumer.wants(closing_state)]

    async def catch_up(self) -> None:
        self._asked = True
        if self._one_at_a_time.locked():
            return
        db, clock = self._engine.db, self._engine.clock
        async with self._one_at_a_time:
            while self._asked:
                self._asked, after = False, 0
                while page := await finished.waiting(db, clock.shards, after):
                    await self._consume(page)
                    after = page[-1].log_id

    async def _consume(self, page: Sequence[Finished]) -> None:
        db, unwanted = self._engine.db, []
        for game in page:
            try:
                state = decode_state(GAMES[game.game], game.closing)
                if not (consumers := self.wanting(state)):
                    unwanted.append(game.log_id)
                    continue
                transaction = [finished.consume(game)]
                for consumer in consumers:
                    transaction += await consumer.statements(game)
                await db.commit(transaction)
            except Conflict:
                pass  # Another process was first, or a player was forgotten. If due, it is marked.
            except Refused:
                pass  # The coach is busy. It stays marked for the next pass.
            except Unavailable:
                raise  # The rest would fail too. They all stay marked for the next pass.
            except Exception:
                log.exception("Could not count finished game %d", game.log_id)
        if unwanted:
            await db.commit([finished.discard(unwanted)])
