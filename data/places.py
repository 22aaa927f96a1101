"""Which games a channel has, and what it has been shown of each."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from data.database import Reader, Statement, placeholders
from data.games import ROW_COLUMNS, ROW_LENGTH, GameRow, Shards

Posting: TypeAlias = Literal["open", "blocked", "quiet"]
"""Whether the bot can post unasked: yes; no, and nobody has been told why; no."""


class BoardRow(NamedTuple):
    posting: Posting = "open"
    message_id: int | None = None
    ping_id: int | None = None
    missed: str | None = None  # Events that no board has told.
    nonce: str | None = None  # Of a post that may have arrived although its answer did not.
    pinged: int = 0  # 1 once the player who is up has had their ping, and 2 after a reminder.
    unsettled: int = 0  # Something is still to come, such as a ping, so the next process must look.
    shown_version: int = 0
    unanswered: int | None = None  # The oldest version whose mover has had no answer.
    ping_turn: int = 0  # That `ping_id` and `pinged` are about. A kill can leave them behind.
    shown_turn_at: float = 0  # Of a slow turn that was shown, even if not in its latest version.

    @property
    def seen_version(self) -> int:
        """Up to this one, whoever moved knows of it."""
        shown = self.shown_version
        return min(shown, self.unanswered - 1) if self.unanswered else shown


class Place(NamedTuple):
    slot: str | None  # A channel has one game in each.
    row: GameRow
    board: BoardRow


_JOINED = "places JOIN games ON id = game_id"
_SAVE = f"UPDATE places SET {', '.join(f'{f} = ?' for f in BoardRow._fields)} WHERE game_id = ?"


async def _where(db: Reader, condition: str, *parameters: Any) -> list[Place]:
    columns = f"slot, {ROW_COLUMNS}, {', '.join(BoardRow._fields)}"
    rows = await db.fetch(f"SELECT {columns} FROM {_JOINED} WHERE {condition}", *parameters)
    return [
        Place(slot, GameRow(*rest[:ROW_LENGTH]), BoardRow(*rest[ROW_LENGTH:]))
        for slot, *rest in rows
    ]


async def in_channel(db: Reader, channel_id: int) -> list[Place]:
    return await _where(db, "places.channel_id = ? AND slot IS NOT NULL", channel_id)


async def of_game(db: Reader, game_id: int) -> Place | None:
    return next(iter(await _where(db, "game_id = ?", game_id)), None)


async def of_log(db: Reader, log_id: int) -> Place | None:
    found = await _where(db, "game_id = (SELECT logs.game_id FROM logs WHERE logs.id = ?)", log_id)
    return next(iter(found), None)


async def owned_by(db: Reader, owner_id: int) -> list[Place]:
    return await _where(db, "owner_id = ?", owner_id)


async def due(
    db: Reader, shards: Shards, now: float, healthy_for: int, abandoned_before: float
) -> list[Place]:
    """Where the bot cannot post, the end of a turn waits for an interaction."""
    may_end = "(on_the_clock = 0 OR posting = 'open' OR turn_at <= ?)"
    condition = f"deadline <= ? AND grace <= ? AND {may_end} AND {shards.condition}"
    return await _where(db, condition, now, healthy_for, abandoned_before)


async def unsettled(db: Reader, shards: Shards) -> list[Place]:
    """The bot can bring their boards up to date, or someone may not have seen their move."""
    is_behind = "(unsettled = 1 OR shown_version < version)"
    matters = (
        "(posting = 'open' OR EXISTS (SELECT 1 FROM moves WHERE moves.log_id = games.log_id"
        " AND number > shown_version AND interaction_id IS NOT NULL))"
    )
    return await _where(
        db, f"(unanswered IS NOT NULL OR ({is_behind} AND {matters})) AND {shards.condition}"
    )


def add(row: GameRow, slot: str, board: BoardRow) -> Statement:
    """A conflict if the slot is taken."""
    values = (row.id, row.channel_id, slot, *board)
    return Statement(f"INSERT INTO places VALUES ({placeholders(values)})", values)


def remove(game_id: int) -> Statement:
    return Statement("DELETE FROM places WHERE game_id = ?", (game_id,))


def give_up_slot(game_id: int) -> Statement:
    return Statement("UPDATE places SET slot = NULL WHERE game_id = ?", (game_id,))


def none_running(row: GameRow, slots: Sequence[str]) -> Statement:
    """Guards against a game having opened in one of these slots of the row's channel."""
    return Statement(
        "UPDATE places SET pinged = pinged WHERE game_id = ? AND NOT EXISTS"
        f" (SELECT 1 FROM {_JOINED} WHERE places.channel_id = ? AND deadline IS NOT NULL"
        f" AND slot IN ({placeholders(slots)}))",
        (row.id, row.channel_id, *slots),
        guard=True,
    )


def save_board(game_id: int, board: BoardRow) -> Statement:
    return Statement(_SAVE, (*board, game_id))


def outdate_board_of(log_id: int) -> list[Statement]:
    """For a change in what it shows that is no move. It is then edited, and not posted again."""
    its_game = "(SELECT logs.game_id FROM logs WHERE logs.id = ?)"
    return [
        Statement(f"UPDATE games SET version = version + 1 WHERE id = {its_game}", (log_id,)),
        Statement(
            "UPDATE places SET shown_version = shown_version + 1, unsettled = 1"
            f" WHERE game_id = {its_game}",
            (log_id,),
        ),
    ]


async def played_last(db: Reader, channel_id: int) -> list[str]:
    """In this channel and its threads, the latest first."""
    rows = await db.fetch(
        f"SELECT game FROM (SELECT game, moved_at FROM {_JOINED}"
        " WHERE places.channel_id = ? AND slot IS NOT NULL"
        " UNION ALL SELECT game, moved_at FROM games WHERE parent_id = ?) AS played"
        " GROUP BY game ORDER BY max(moved_at) DESC",
        channel_id,
        channel_id,
    )
    return [game for (game,) in rows]


async def last_language(db: Reader, realm: int, channel_id: int) -> str:
    """Of that channel's latest game, or else of the server's."""
    rows = await db.fetch(
        "SELECT language FROM games WHERE realm = ?"
        " ORDER BY channel_id = ? DESC, moved_at DESC LIMIT 1",
        realm,
        channel_id,
    )
    return str(rows[0][0]) if rows else "en"
