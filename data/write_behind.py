"""Writes for which nobody waits, and which cost no sync.

They outlast a kill. A power cut may lose the latest, so they hold nothing that a player was told.
"""

import asyncio
from collections.abc import Hashable
from contextlib import suppress

from data.database import Conflict, Database, Statement, StorageError


class WriteBehind:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._pending: dict[Hashable, Statement] = {}
        self._is_flush_coming = False
        self._flushes: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Lock()

    def put(self, key: Hashable, statement: Statement, *, soon: bool) -> None:
        """In place of any that waits under that key. Unless it is `soon`, it waits for a flush."""
        self._pending[key] = statement
        if soon and not self._is_flush_coming:
            self._is_flush_coming = True
            self._flushes.add(task := asyncio.create_task(self.flush()))
            task.add_done_callback(self._flushes.discard)

    async def flush(self) -> None:
        """What cannot be stored now waits for the next."""
        async with self._turn:
            taken, self._pending, self._is_flush_coming = self._pending, {}, False
            with suppress(StorageError, Conflict):
                if taken:
                    await self._db.commit([*taken.values()], synced=False)
                return
            self._pending = taken | self._pending
