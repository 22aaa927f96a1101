"""The running bot's part in its backups: the daily one, and the list of who has been forgotten."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.community import privacy
from bot.engine import Engine
from bot.engine.days import day_of
from bot.text.durations import DAY
from data import restrictions
from data.backups import UPGRADE_DAYS, BackupFolder
from data.database import BackupFailed

RETRY_SECONDS = 3600

log = logging.getLogger(__name__)


class Backups:
    """With no folder, as on PostgreSQL, there is only the sweeping to do."""

    def __init__(
        self, engine: Engine, folder: BackupFolder | None, on_failure: Callable[[Exception], None]
    ) -> None:
        self._engine = engine
        self._folder = folder
        self._on_failure = on_failure
        self._list_turn = asyncio.Lock()
        self._retry_at = 0.0

    @property
    def newest_at(self) -> float:
        dailies = self._folder.listed("daily") if self._folder else []
        return dailies[0].made_at if dailies else 0

    async def update_file(self) -> None:
        """For a host whose own backup is a plain copy of it."""
        await self._engine.db.checkpoint()

    async def tend(self) -> None:
        now, folder = self._engine.clock.now(), self._folder
        if folder and now >= self._retry_at and folder.is_due(now):
            self._retry_at = now + RETRY_SECONDS
            with self._reporting("The daily backup failed"):
                log.info("Backed up to %s", await folder.add("daily", now))
        with self._reporting("Could not tidy the backups"):
            if folder:
                await asyncio.to_thread(folder.tidy, now)
            if sweep := await restrictions.sweep(self._engine.db, self._needed_since(now)):
                await self._engine.db.commit(sweep)
        await self.match_forgotten()

    async def match_forgotten(self) -> None:
        """Afterwards the database and the folder know of the same forgettings."""
        if folder := self._folder:
            async with self._list_turn:
                with self._reporting("Could not keep the list of the forgotten"):
                    listed = await asyncio.to_thread(folder.forgotten)
                    if people := await privacy.forget_again(self._engine, listed):
                        log.info("People forgotten again, whom a copy had brought back: %d", people)
                    entries = await restrictions.forgettings(self._engine.db)
                    await asyncio.to_thread(folder.save_forgotten, entries)

    def _needed_since(self, now: float) -> float:
        """A forgetting serves on its own day, and while a backup from before it may be restored."""
        if not self._folder:
            return day_of(now) * DAY
        oldest = self._folder.oldest()
        return min(now - UPGRADE_DAYS * DAY, now if oldest is None else oldest - DAY)

    @contextmanager
    def _reporting(self, what: str) -> Iterator[None]:
        try:
            yield
        except BackupFailed as error:
            self._on_failure(error)
            log.error("%s. %s", what, error)
