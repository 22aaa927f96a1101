"""The logs of one person's time at one table, whether it is running or has closed."""

from typing import NamedTuple

from data.database import Database, Session
from data.games import Address

_THEIRS = (
    "SELECT id, game_id, seat FROM logs JOIN seats ON log_id = id"
    " WHERE realm = ? AND channel_id = ? AND game = ? AND user_id = ?"
    " AND (ended_at IS NULL OR seed IS NOT NULL)"  # Pruning clears the seed first.
    " AND (? OR game_id = ? OR game_id IS NULL) ORDER BY id DESC LIMIT ?"
)


class ReadLimits(NamedTuple):
    rolls: int
    size: int  # In bytes.


class HandLog(NamedTuple):
    seat: int
    opening: str
    moves: list[str]


class TableLogs(NamedTuple):
    hands: list[HandLog]  # The earliest first.
    is_cut: bool  # A limit kept earlier hands from being read.


async def read(
    db: Database, user_id: int, place: Address, table_id: int | None, most: ReadLimits
) -> TableLogs:
    """By default at their latest table there."""
    (rolls_left, bytes_left), hands = most, list[HandLog]()
    where = (place.realm, place.channel_id, place.game, user_id, table_id is None, table_id or 0)
    async with db.session(write=False) as session:
        for log_id, game_id, seat in (logs := await session.fetch(_THEIRS, *where, rolls_left)):
            sql = "SELECT opening, closing FROM logs WHERE id = ?"
            [(opening, closing)] = await session.fetch(sql, log_id)
            table_id = table_id if hands or table_id else game_id
            # A log that ended before format 12 names no table, but its end is the next one's start.
            leads_on = closing == hands[-1].opening if hands else not table_id
            if not (game_id == table_id if game_id else leads_on):
                return TableLogs(hands[::-1], is_cut=False)
            moves = await _moves(session, log_id, bytes_left) if rolls_left > 0 else None
            if moves is None:
                return TableLogs(hands[::-1], is_cut=True)
            hands.append(HandLog(seat, opening, moves))
            rolls_left -= sum('"dice":' in move for move in moves)
            bytes_left -= len(opening) + sum(map(len, moves))
    return TableLogs(hands[::-1], is_cut=len(logs) == most.rolls)


async def _moves(session: Session, log_id: int, most_bytes: int) -> list[str] | None:
    moves = []
    sql = "SELECT move FROM moves WHERE log_id = ? ORDER BY number"
    async for rows in session.stream(sql, log_id):
        moves += [move for (move,) in rows]
        if (most_bytes := most_bytes - sum(len(move) for (move,) in rows)) < 0:
            return None
    return moves
