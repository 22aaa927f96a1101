"""Removing what is stored about a person, as docs/privacy.md promises."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.engine import Engine
from bot.engine.channel_game import Unreadable
from bot.engine.request import Outcome, Request
from bot.games.catalog import GAMES
from data import personal
from data.database import Conflict, StorageError
from data.games import Address

ATTEMPTS = 8
JOURNAL_RETRY_SECONDS = 2

log = logging.getLogger(__name__)


async def forget(
    engine: Engine, user_id: int, announce: Callable[[Outcome[Any, Any]], None]
) -> None:
    batch = secrets.randbits(62)
    await _unseat_and_unname(engine, user_id, batch, announce)
    with suppress(StorageError):  # They are forgotten by now, and `finish` does the rest.
        await personal.scrub_moves(engine.db, batch)


async def finish(engine: Engine) -> None:
    """Completes any forgetting that a kill or an outage cut short."""
    for batch in await personal.unscrubbed_batches(engine.db):
        await personal.scrub_moves(engine.db, batch)
        await clear_journal(engine)


async def _unseat_and_unname(
    engine: Engine, user_id: int, batch: int, announce: Callable[[Outcome[Any, Any]], None]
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
                await engine.db.commit([guard, *personal.forget(user_id, batch)])
                engine.drop_cache()
                return
        raise Conflict("They kept being seated.")
    finally:  # Not sooner, or a redraw could still find their name.
        for outcome in filter(None, left):
            announce(outcome.without_person(user_id))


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
