"""Finds the games and hands that have ended in a channel, or in one game there."""

import asyncio
from typing import Any

from bot.engine import Engine
from bot.engine.view import decode_state
from bot.games.catalog import GAMES
from bot.games.contract import Game, S
from bot.records.record import moves_of
from data import logs, sittings
from data.games import Address
from data.logs import Log
from data.sittings import ReadLimits, TableLogs

LOOK_BACK = 3
CLOSINGS_READ = 100


async def find(engine: Engine, channel_id: int, log_id: int, most_bytes: int) -> Log | None:
    return await logs.read_ended(engine.db, log_id, channel_id, most_bytes)


async def latest(
    engine: Engine, address: Address, game_id: int | None, most_bytes: int
) -> Log | None:
    """A table that closed between hands, or a match between games, means the one before."""
    log, game = None, GAMES[address.game]
    for log_id in await logs.last_ended(engine.db, address, LOOK_BACK, game_id):
        if log := await find(engine, address.channel_id, log_id, most_bytes):
            opening = decode_state(game, log.opening)
            if not game.is_between_hands(opening) or await _was_rolled(log):
                break
    return log


async def closing_states(
    engine: Engine, game: Game[S, Any, Any], address: Address, game_id: int | None
) -> dict[int, S]:
    """By the log's id, the latest first. A restore under 1.1.0 could leave one with no game."""
    closings = {}
    for log_id, states in (
        await logs.last_ended(engine.db, address, CLOSINGS_READ, game_id)
    ).items():
        opening, closing = (decode_state(game, state) for state in states)
        if opening != closing or not game.is_between_hands(opening):
            closings[log_id] = closing
    return closings


async def sitting(
    engine: Engine, user_id: int, address: Address, game_id: int | None, most: ReadLimits
) -> TableLogs:
    """One person's time at a table, with any hand that is still running."""
    return await sittings.read(engine.db, user_id, address, game_id, most)


async def has_any(engine: Engine, address: Address) -> bool:
    return bool(await logs.last_ended(engine.db, address, 1))


async def dice_in(log: Log) -> int | None:
    """None if its moves were too many to read."""
    if log.moves is None:
        return None
    return await asyncio.to_thread(sum, (len(move.dice) for move in moves_of(log)))


async def _was_rolled(log: Log) -> bool:
    return log.moves is None or await asyncio.to_thread(any, (move.dice for move in moves_of(log)))


def was_cut_short(log: Log) -> bool:
    """By a restore under 1.1.0 or earlier, after which play went on in another log."""
    game = GAMES[log.game]
    closing = decode_state(game, log.closing)
    return not (game.is_over(closing) or game.is_between_hands(closing))
