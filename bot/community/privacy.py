"""Seeing and removing what is stored about a person. docs/privacy.md promises both."""

import asyncio
import gzip
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from bot.community import history
from bot.engine import Engine
from bot.engine.channel_game import Unreadable
from bot.engine.request import Outcome, Request
from bot.games.catalog import GAMES
from bot.games.refusal import Refused
from bot.records.record import MAX_BYTES
from bot.text.messages import say
from data import retention
from data.database import Conflict, StorageError
from data.games import Address

ATTEMPTS = 8
EXPORT_NAME = "dicehall-export.json"
UNITS = "A realm is a server's id, or 0 outside servers. Credits are hundredths. Times are Unix."

log = logging.getLogger(__name__)


async def export(engine: Engine, user_id: int) -> tuple[str, bytes]:
    """A file's name and content."""
    stored = await retention.export(engine.db, user_id)
    for change in (*stored["changes"], *stored["changes_made_as_admin"]):
        change["detail"] = history.exported(change["reason"], change["detail"])
    document = {"user_id": user_id, "units": UNITS, **stored}
    name, content = EXPORT_NAME, msgspec.json.format(msgspec.json.encode(document))
    if len(content) > MAX_BYTES:
        name, content = f"{name}.gz", await asyncio.to_thread(gzip.compress, content)
    if len(content) > MAX_BYTES:
        raise Refused(
            say("Your data is too large for Discord to carry. Ask the bot's host for it.")
        )
    return name, content


async def forget(
    engine: Engine, user_id: int, announce: Callable[[Outcome[Any, Any]], None]
) -> None:
    """First they leave every game, so that none is stranded and no stake is saved."""
    left = []
    try:
        for _ in range(ATTEMPTS):
            known = await retention.running_logs(engine.db, user_id)
            for address in await engine.running_with(user_id):
                left.append(await _forfeit(engine, address, user_id))
            with suppress(Conflict):
                guard = retention.in_no_other_game(user_id, known)
                await engine.db.commit([guard, *retention.forget(user_id)])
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
    """Apart from `forget`, since it can wait for a backup and the answer should not."""
    try:
        await engine.db.scrub()
    except StorageError as error:
        log.warning("Could not clear the journal: %s", error)
