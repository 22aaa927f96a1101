"""Deleting what is no longer needed. docs/privacy.md promises these periods."""

from collections.abc import Callable
from contextlib import suppress

from bot.community.days import day_of
from bot.engine import Engine
from bot.text.durations import DAY
from data import puzzles, retention
from data.database import Conflict

DEPARTED_DAYS = 30
LOGS_AT_ONCE = 20  # Few, because moves wait for the same writer.


async def prune(engine: Engine, keep_days: int) -> None:
    if spent := await retention.spent(engine.db, engine.clock.now()):
        await engine.db.commit(spent)
    cutoff = engine.clock.now() - keep_days * DAY
    while old := await retention.old_logs(engine.db, engine.clock.shards, cutoff, LOGS_AT_ONCE):
        await retention.prune(engine.db, old)
    await puzzles.prune(engine.db, day_of(cutoff))


async def purge(engine: Engine, is_member: Callable[[int], bool]) -> None:
    cutoff = engine.clock.now() - DEPARTED_DAYS * DAY
    for realm in await retention.dormant_realms(engine.db, engine.clock.shards, cutoff):
        if not is_member(realm):
            with suppress(Conflict):  # Someone has just played there.
                while ended := await retention.ended_logs_of(engine.db, realm, LOGS_AT_ONCE):
                    await retention.prune(engine.db, ended, retention.still_dormant(realm, cutoff))
                await engine.db.commit(retention.purge(realm, cutoff))
                engine.drop_cache()
