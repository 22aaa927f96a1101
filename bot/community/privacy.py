"""Removing what is stored about a person, as docs/privacy.md promises."""

import asyncio
import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.community.exclusions import unseat
from bot.engine import AnyOutcome, Engine
from bot.engine.retries import retry_conflicts
from bot.games.catalog import GAMES
from data import outbox, personal, restrictions
from data.database import StorageError
from data.restrictions import Restriction

JOURNAL_RETRY_SECONDS = 2
SCRUB_SECONDS = 30  # After which the outbox takes it that a kill cut the scrubbing short.

log = logging.getLogger(__name__)


async def forget(engine: Engine, user_id: int, left: list[AnyOutcome]) -> None:
    """Adds to `left` what became of each game that they were in, even if it then fails."""
    entry = await restrictions.new(engine.db, user_id, "forgotten", engine.clock.now())
    await carry_out(engine, user_id, entry, left)


async def carry_out(
    engine: Engine, user_id: int, entry: Restriction, left: list[AnyOutcome]
) -> None:
    """First they leave every game, so that none is stranded and no stake is saved."""
    batch = secrets.randbits(62)
    scrub = outbox.Entry("scrub", batch, due_at=engine.clock.now() + SCRUB_SECONDS)

    async def attempt() -> None:
        known = await personal.running_logs(engine.db, user_id)
        for row in await engine.running_with(user_id):
            if outcome := await unseat(engine, row, user_id, GAMES[row.game].forfeit):
                left.append(outcome)
        guard = personal.in_no_other_game(engine.db, user_id, known)
        kept = map(restrictions.add, [entry, *_lost_seats(left, user_id, entry)])
        await engine.db.commit([*guard, *personal.forget(user_id, batch), *kept, outbox.add(scrub)])

    await retry_conflicts(attempt)
    engine.drop_cache()
    with suppress(StorageError):  # They are forgotten by now, and the outbox does the rest.
        await personal.scrub_moves(engine.db, batch)
        await engine.db.commit([outbox.remove(scrub)], synced=False)


async def finish_scrubbing(engine: Engine, entry: outbox.Entry) -> None:
    """The outbox's handler."""
    await personal.scrub_moves(engine.db, entry.subject)
    await clear_journal(engine)


def _lost_seats(
    left: Sequence[AnyOutcome], user_id: int, entry: Restriction
) -> Iterator[Restriction]:
    for current in (outcome.after for outcome in left if outcome.after.is_running):
        seat = current.seat_of(user_id)
        if seat is not None and GAMES[current.row.game].has_lost_seat(current.state, seat):
            yield entry._replace(kind="unseated", log_id=current.row.log_id, seat=seat)


async def clear_journal(engine: Engine) -> None:
    """Apart from `forget`, since it waits for any backup or export, and the answer should not."""
    try:
        while not await engine.db.scrub():
            await asyncio.sleep(JOURNAL_RETRY_SECONDS)
    except StorageError as error:
        log.warning("Could not clear the journal: %s", error)
