"""Finds the games and hands that have ended in a channel."""

from typing import NamedTuple

from bot.engine import Engine
from bot.engine.channel_game import Roster
from bot.games.catalog import GAMES
from bot.records.record import Record
from data import logs
from data.games import Address

LOOK_BACK = 3


class EndedGame(NamedTuple):
    record: Record
    roster: Roster
    ended_at: float

    @property
    def was_cut_short(self) -> bool:
        """By a restore, after which play went on under another seed."""
        game = GAMES[self.record.game]
        closing = self.record.read_state(game, self.record.closing)
        return not (game.is_over(closing) or game.is_between_hands(closing))


async def find(engine: Engine, channel_id: int, log_id: int) -> EndedGame | None:
    log = await logs.read_ended(engine.db, log_id, channel_id)
    return EndedGame(Record.of(log), log.roster, log.ended_at) if log else None


async def latest(engine: Engine, address: Address) -> EndedGame | None:
    """A table that closed between hands, or a match between games, means the one before."""
    found, game = None, GAMES[address.game]
    for log_id in await logs.last_ended(engine.db, address, LOOK_BACK):
        if found := await find(engine, address.channel_id, log_id):
            record = found.record
            was_rolled = any(move.dice for move in record.moves)
            if was_rolled or not game.is_between_hands(record.read_state(game, record.opening)):
                break
    return found
