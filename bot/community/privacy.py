"""Removing what is stored about a person, as docs/privacy.md promises."""

import asyncio
import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.engine import AnyOutcome, Engine
from bot.engine.request import Gone, Unreadable
from bot.engine.retries import retry_conflicts
from bot.games.catalog import GAMES
from data import outbox, personal, restrictions
from data.database import StorageError
from data.games import GameRow
from data.restrictions import Restriction

JOURNAL_RETRY_SECONDS = 2
SCRUB_SECONDS = 30  # After which the outbox takes it that a kill cut the scrubbing short.

log = logging.getLogger(__name__)


async def forget(engine: Engine, user_id: int, left: list[AnyOutcome]) -> None:
    """Adds to `left` what became of each game that they were in, even if it then fails."""
    entry = await restrictions.forgetting(engine.db, user_id, engine.clock.now())
    await _forget(engine, user_id, entry, left)


async def forget_again(engine: Engine, listed: Sequence[Restriction]) -> int:
    """Repeats the forgettings that this database, being a copy, has missed. Returns the people."""
    if not listed:
        return 0
    async with engine.db.session(write=False) as session:
        if not (missed := await restrictions.missed(session, listed)):
            return 0
        people = restrictions.identify(missed, await personal.everyone(session))
    for entry, user_id in people.items():
        await _forget(engine, user_id, entry, [])  # Their boards are behind, and so get redrawn.
    await engine.db.commit([restrictions.add(entry) for entry in missed])
    await engine.db.scrub()
    return len({*people.values()})


async def _forget(engine: Engine, user_id: int, entry: Restriction, left: list[AnyOutcome]) -> None:
    """First they leave every game, so that none is stranded and no stake is saved."""
    batch = secrets.randbits(62)
    scrub = outbox.Entry("scrub", batch, due_at=engine.clock.now() + SCRUB_SECONDS)

    async def attempt() -> None:
        known = await personal.running_logs(engine.db, user_id)
        for row in await engine.running_with(user_id):
            if outcome := await _forfeit(engine, row, user_id):
                left.append(outcome)
        guard = personal.in_no_other_game(user_id, known)
        kept = map(restrictions.add, [entry, *_lost_seats(left, user_id, entry)])
        await engine.db.commit([guard, *personal.forget(user_id, batch), *kept, outbox.add(scrub)])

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


async def _forfeit(engine: Engine, row: GameRow, user_id: int) -> AnyOutcome | None:
    try:
        view = await engine.view(row.id, fresh=True)
        if (seat := view.seat_of(user_id)) is not None:
            return await engine.force(row, GAMES[row.game].forfeit, view.roster[seat])
    except Gone:
        pass
    except Unreadable as error:
        log.error("%s", error)
    return None


async def clear_journal(engine: Engine) -> None:
    """Apart from `forget`, since it waits for any backup or export, and the answer should not."""
    try:
        while not await engine.db.scrub():
            await asyncio.sleep(JOURNAL_RETRY_SECONDS)
    except StorageError as error:
        log.warning("Could not clear the journal: %s", error)
