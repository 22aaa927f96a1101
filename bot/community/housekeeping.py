"""Deleting what is no longer needed. docs/privacy.md promises these periods."""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.engine import Engine
from bot.engine.days import day_of
from bot.text.durations import DAY
from data import puzzles, realms, retention
from data.database import Conflict
from data.portions import Portions

DEPARTED_DAYS = 30
LOGS_AT_ONCE = 20  # Few, because moves wait for the same writer.

log = logging.getLogger(__name__)


async def prune(engine: Engine, keep_days: int) -> None:
    if spent := await retention.spent(engine.db, engine.clock.now()):
        await engine.db.commit(spent)
    cutoff = engine.clock.now() - keep_days * DAY
    pruned = 0
    while old := await retention.old_logs(engine.db, engine.clock.shards, cutoff, LOGS_AT_ONCE):
        await retention.prune(engine.db, old)
        pruned += len(old)
    if pruned:
        log.info("Deleted the moves of games that ended over %d days ago: %d", keep_days, pruned)
    await puzzles.prune(engine.db, day_of(cutoff))


async def has_been_played_in(engine: Engine, realm: int) -> bool:
    return await realms.has_been_played_in(engine.db, realm)


async def note_membership(engine: Engine, realm: int, *, is_member: bool) -> None:
    since = None if is_member else engine.clock.now()
    await engine.db.commit([retention.mark_missing(realm, since)])


async def purge(engine: Engine, is_member: Callable[[int], bool]) -> None:
    db, shards, now = engine.db, engine.clock.shards, engine.clock.now()
    marks = Portions(db)
    for realm, since in (await retention.missing_since(db, shards)).items():
        if is_member(realm) == (since is not None):
            await marks.add(retention.mark_missing(realm, None if since else now))
    await marks.flush()
    cutoff = now - DEPARTED_DAYS * DAY
    for realm in await retention.dormant_realms(db, shards, cutoff):
        with suppress(Conflict):  # Someone has just played there, or invited the bot back.
            while ended := await retention.ended_logs_of(db, realm, LOGS_AT_ONCE):
                await retention.prune(db, ended, retention.still_dormant(realm, cutoff))
            await retention.purge_past_games(db, realm, cutoff)
            await db.commit(retention.purge(realm, cutoff))
            engine.drop_cache()
            log.warning(
                "Deleted the data of server %d, after %d days without the bot and without play",
                realm,
                DEPARTED_DAYS,
            )
