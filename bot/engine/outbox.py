"""Does what commits have left to be done. No kind of work waits for another.

A kill can come between the work and the removal of its entry, so every handler is safe to run
twice. One whose work is itself a change of the data returns that, to be stored with the removal.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from bot.engine.clock import Clock
from bot.engine.retries import CONFLICT_TRIES, MOST_FAILURES, pause_after
from bot.games.contract import Game, S
from bot.games.refusal import Refused
from data import outbox
from data.database import Conflict, Database, Transaction, Unavailable
from data.outbox import Entry, Kind
from data.write_behind import WriteBehind

AFTER_A_BUG_SECONDS = 600

Handler: TypeAlias = Callable[[Entry], Awaitable[Transaction | None]]

log = logging.getLogger(__name__)


class TryLater(Exception):
    """For trouble outside the bot. If it lasts, the entry is given up."""


def follow_up_of(game: Game[S, Any, Any], final: S) -> Kind | None:
    """The work that follows a log's end. A rating takes the judging with it."""
    if game.is_tournament:
        return "wind up"
    return "rate" if game.is_rated(final) else "judge" if game.is_judged(final) else None


class Outbox:
    def __init__(self, db: Database, clock: Clock, behind: WriteBehind) -> None:
        self.handlers: dict[Kind, Handler] = {}
        self.afterwards: dict[Kind, Callable[[Entry], object]] = {}  # Once changes are stored.
        self._db = db
        self._clock = clock
        self._behind = behind
        self._working: set[Kind] = set()

    def add(self, entry: Entry) -> None:
        """For work that follows from no commit."""
        self._behind.put(entry[:3], outbox.add(entry), soon=True)

    def remove(self, entry: Entry, *, soon: bool = False) -> None:
        """For work that was done without waiting for it to be due."""
        self._behind.put(entry[:3], outbox.remove(entry), soon=soon)

    async def kinds_due(self) -> list[Kind]:
        return await outbox.kinds_due(self._db, self._clock.shards, self._clock.now())

    async def work_off(self, kind: Kind) -> None:
        if kind in self._working:
            return
        self._working.add(kind)
        try:
            while page := await outbox.due(self._db, self._clock.shards, kind, self._clock.now()):
                for entry in page:
                    await self._handle(entry)
        finally:
            self._working.remove(kind)

    async def _handle(self, entry: Entry) -> None:
        pause = pause_after(entry.tries + 1)
        try:
            changes = await self.handlers[entry.kind](entry) or ()
            done = [outbox.remove(entry, guard=True), *changes]
            await self._db.commit(done, synced=bool(changes))
            if changes and entry.kind in self.afterwards:
                self.afterwards[entry.kind](entry)
            return
        except TryLater:
            if entry.tries + 1 >= MOST_FAILURES:
                await self._db.commit([outbox.remove(entry)], synced=False)
                return
        except Conflict:  # What it was worked out from has changed.
            pause = 0 if entry.tries < CONFLICT_TRIES else pause
        except Refused:
            pass  # A worker is busy.
        except Unavailable:
            raise  # The rest would fail too, and all are still due.
        except Exception:
            log.exception("Could not do %r for %d", entry.kind, entry.subject)
            pause = AFTER_A_BUG_SECONDS
        await self._db.commit([outbox.postpone(entry, self._clock.now() + pause)], synced=False)
