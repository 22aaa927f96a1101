"""What each game's board remembers, and which message it is."""

from typing import NamedTuple

from data.database import Reader, Statement
from data.games import Address, GameRow, Shards


class BoardMessage(NamedTuple):
    address: Address
    version: int  # The game's, while this is its board.
    id: int
    unsettled: bool
    pinged: bool


def save(
    row: GameRow, recap: str, ended_hash: str | None, broken: str | None, language: str
) -> Statement:
    return Statement(
        "INSERT INTO boards (channel_id, game, recap, ended_hash, broken, language)"
        " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (channel_id, game) DO UPDATE"
        " SET recap = excluded.recap, ended_hash = excluded.ended_hash, broken = excluded.broken,"
        " language = excluded.language",
        (row.channel_id, row.game, recap, ended_hash, broken, language),
    )


def save_message(message: BoardMessage) -> Statement:
    address, version, message_id, unsettled, pinged = message
    return Statement(
        "UPDATE boards SET message_id = ?, message_version = ?, unsettled = ?, pinged = ?"
        " WHERE channel_id = ? AND game = ?",
        (message_id, version, int(unsettled), int(pinged), address.channel_id, address.game),
    )


async def message_at(db: Reader, address: Address, version: int) -> int | None:
    """None if play has moved on since it was saved: by now that message may be a kept result."""
    rows = await db.fetch(
        "SELECT message_id FROM boards WHERE channel_id = ? AND game = ? AND message_version = ?",
        address.channel_id,
        address.game,
        version,
    )
    return rows[0][0] if rows else None


async def last_language(db: Reader, realm: int, channel_id: int) -> str:
    """Of that channel's latest game, or else of the server's."""
    rows = await db.fetch(
        "SELECT language FROM boards JOIN games USING (channel_id, game) WHERE realm = ?"
        " ORDER BY channel_id = ? DESC, moved_at DESC LIMIT 1",
        realm,
        channel_id,
    )
    return str(rows[0][0]) if rows else "en"


async def unsettled(db: Reader, shards: Shards, game: str) -> dict[Address, bool]:
    """Each with whether its player has had their ping."""
    rows = await db.fetch(
        "SELECT pinged, channel_id, game, realm, parent_id"
        " FROM boards JOIN games USING (channel_id, game)"
        f" WHERE unsettled = 1 AND game = ? AND message_version = version AND {shards.condition}",
        game,
    )
    return {Address(*row[1:]): bool(row[0]) for row in rows}
