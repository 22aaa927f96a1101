"""Removing what is stored about a person, as docs/privacy.md promises."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from bot.engine import Engine
from bot.engine.channel_game import Unreadable
from bot.engine.request import Outcome, Request
from bot.games.catalog import GAMES
from data import personal, restrictions
from data.database import Conflict, StorageError
from data.games import Address
from data.restrictions import Restriction

ATTEMPTS = 8
JOURNAL_RETRY_SECONDS = 2

Announce: TypeAlias = Callable[[Outcome[Any, Any]], None]

log = logging.getLogger(__name__)


async def forget(engine: Engine, user_id: int, announce: Announce) -> None:
    entry = await restrictions.forgetting(engine.db, user_id, engine.clock.now())
    await _forget(engine, user_id, entry, announce)


async def forget_again(engine: Engine, listed: Sequence[Restriction]) -> int:
    """Repeats the forgettings that this database, being a copy, has missed. Returns the people."""
    if not listed:
        return 0
    async with engine.db.session(write=False) as session:
        if not (missed := await restrictions.missed(session, listed)):
            return 0
        people = restrictions.identify(missed, await personal.everyone(session))
    for entry, user_id in people.items():
        await _forget(engine, user_id, entry, lambda _: None)  # The news waits as untold.
    await engine.db.commit([restrictions.add(entry) for entry in missed])
    await engine.db.scrub()
    return len({*people.values()})


async def _forget(engine: Engine, user_id: int, entry: Restriction, announce: Announce) -> None:
    batch = secrets.randbits(62)
    await _unseat_and_unname(engine, user_id, entry, batch, announce)
    with suppress(StorageError):  # They are forgotten by now, and `finish` does the rest.
        await personal.scrub_moves(engine.db, batch)


async def finish(engine: Engine) -> None:
    """Completes any forgetting that a kill or an outage cut short."""
    for batch in await personal.unscrubbed_batches(engine.db):
        await personal.scrub_moves(engine.db, batch)
        await clear_journal(engine)


async def _unseat_and_unname(
    engine: Engine, user_id: int, entry: Restriction, batch: int, announce: Announce
) -> None:
    """First they leave every game, so that none is stranded and no stake is saved."""
    left = []
    try:
        for _ in range(ATTEMPTS):
            known = await personal.running_logs(engine.db, user_id)
            for address in await engine.running_with(user_id):
                left.append(await _forfeit(engine, address, user_id))
            with suppress(Conflict):
                guard = personal.in_no_other_game(user_id, known)
                kept = map(restrictions.add, [entry, *_lost_seats(left, user_id, entry)])
                await engine.db.commit([guard, *personal.forget(user_id, batch), *kept])
                engine.drop_cache()
                return
        raise Conflict("They kept being seated.")
    finally:  # Not sooner, or a redraw could still find their name.
        for outcome in filter(None, left):
            announce(outcome.without_person(user_id))


def _lost_seats(
    left: Sequence[Outcome[Any, Any] | None], user_id: int, entry: Restriction
) -> Iterator[Restriction]:
    for current in (outcome.after for outcome in left if outcome and outcome.after.is_running):
        seat = current.seat_of(user_id)
        if seat is not None and GAMES[current.row.game].has_lost_seat(current.state, seat):
            yield entry._replace(kind="unseated", log_id=current.row.log_id, seat=seat)


async def _forfeit(engine: Engine, address: Address, user_id: int) -> Outcome[Any, Any] | None:
    game = GAMES[address.game]
    try:
        current = await engine.peek(game, address, fresh=True)
    except Unreadable as error:
        log.error("%s", error)
        return None
    if (seat := current.seat_of(user_id)) is None:
        return None
    return await engine.force(game, Request(address, current.roster[seat]), game.forfeit)


async def clear_journal(engine: Engine) -> None:
    """Apart from `forget`, since it waits for any backup or export, and the answer should not."""
    try:
        while not await engine.db.scrub():
            await asyncio.sleep(JOURNAL_RETRY_SECONDS)
    except StorageError as error:
        log.warning("Could not clear the journal: %s", error)
