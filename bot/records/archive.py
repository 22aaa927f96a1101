"""Finds the games and hands that have ended in a channel."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.engine import Engine
from bot.engine.channel_game import Roster
from bot.records.record import Record
from data import logs


class EndedGame(NamedTuple):
    record: Record
    roster: Roster


async def find(engine: Engine, channel_id: int, log_id: int) -> EndedGame | None:
    log = await logs.read_ended(engine.db, log_id, channel_id)
    return EndedGame(Record.of(log), log.roster) if log else None


async def latest(
    engine: Engine, realm: int, channel_id: int, games: Iterable[str]
) -> EndedGame | None:
    ended = [await logs.last_ended(engine.db, realm, channel_id, game) for game in games]
    last = max(filter(None, ended), default=None)
    return await find(engine, channel_id, last[1]) if last else None
