"""Whose Craps panel shows every bet: whoever has asked for that, or has bet without its help."""

from contextlib import suppress

from cachetools import LRUCache

from bot.engine import Engine
from data import panels
from data.database import StorageError

PEOPLE_REMEMBERED = 8192


class FullPanels:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._known: LRUCache[int, bool] = LRUCache(PEOPLE_REMEMBERED)  # None turns small again.

    async def has(self, user_id: int) -> bool:
        if not self._known.get(user_id) and await panels.is_full(self._engine.db, user_id):
            self._known[user_id] = True
        return user_id in self._known

    async def give(self, user_id: int) -> None:
        if not self._known.get(user_id):
            with suppress(StorageError):  # Then they only have to ask again.
                given = panels.make_full(user_id, self._engine.clock.now())
                await self._engine.db.commit([given], synced=False)
                self._known[user_id] = True

    def drop_from_memory(self, user_id: int) -> None:
        self._known.pop(user_id, None)
