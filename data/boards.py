"""What each game's board remembers, and which message it is."""

from data.database import Reader, Statement
from data.games import Address, GameRow


def save(row: GameRow, recap: str, ended_hash: str | None) -> Statement:
    return Statement(
        "INSERT INTO boards (channel_id, game, recap, ended_hash) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (channel_id, game)"
        " DO UPDATE SET recap = excluded.recap, ended_hash = excluded.ended_hash",
        (row.channel_id, row.game, recap, ended_hash),
    )


def save_message(address: Address, version: int, message_id: int | None) -> Statement:
    return Statement(
        "UPDATE boards SET message_id = ?, message_version = ? WHERE channel_id = ? AND game = ?",
        (message_id, version, address.channel_id, address.game),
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
