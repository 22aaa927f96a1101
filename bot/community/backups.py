"""The running bot's part in its backups: the daily one, and the list that outlasts a restore."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from bot.community import exclusions, privacy
from bot.engine import Engine
from bot.engine.days import day_of
from bot.text.durations import DAY
from data import personal, restrictions
from data.backups import UPGRADE_DAYS, BackupFolder
from data.database import BackupFailed
from data.restrictions import Restriction

RETRY_SECONDS = 3600

log = logging.getLogger(__name__)


async def repeat_missed(engine: Engine, listed: Sequence[Restriction]) -> int:
    """What this database has missed, being a copy. Returns how many people it forgot again."""
    if not listed:
        return 0
    async with engine.db.session(write=False) as session:
        if not (missed := await restrictions.missed(session, listed)):
            return 0
        people = restrictions.identify(missed, await personal.everyone(session))
    forgotten = {entry: id_ for entry, id_ in people.items() if entry.kind == "forgotten"}
    # Their boards are then behind, and so get redrawn. Breaks come first, as they store an id.
    for entry in people.keys() - forgotten.keys():
        await exclusions.begin_break(engine, people[entry], entry, [])
    for entry, user_id in forgotten.items():
        await privacy.carry_out(engine, user_id, entry, [])
    await engine.db.commit([restrictions.add(entry) for entry in missed])
    await engine.db.scrub()
    return len({*forgotten.values()})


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

    @property
    def keeps_a_list(self) -> bool:
        """Of what a restore must not undo."""
        return self._folder is not None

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
        await self.match_list()

    async def match_list(self) -> None:
        """Afterwards the database and the folder know of the same forgettings and breaks."""
        if folder := self._folder:
            async with self._list_turn:
                with self._reporting("Could not keep the list of forgettings and breaks"):
                    listed = await asyncio.to_thread(folder.restrictions)
                    if people := await repeat_missed(self._engine, listed):
                        log.info("People forgotten again, whom a copy had brought back: %d", people)
                    entries = await restrictions.for_the_list(self._engine.db)
                    await asyncio.to_thread(folder.save_restrictions, entries)

    def _needed_since(self, now: float) -> float:
        """An entry serves on its last day, and while a backup from before it may be restored."""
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
