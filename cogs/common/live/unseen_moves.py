"""A command that seems to have failed gets typed again. If it did count, that must move nothing."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from cogs.common.interactions.reply import Interaction, Reply, reply_to
from data.games import GameRow

FAILED_SECONDS = 2  # A little before Discord tells a player that their command failed.
NOTICED_SECONDS = 60  # After which a board that shows the move is taken to have told them.


class LastMoveUnseen(Exception):
    def __init__(self, row: GameRow) -> None:
        self.row = row


class _Move(Struct, frozen=True):
    row: GameRow
    made_at: float
    reply: Reply


class UnseenMoves:
    """Each person's last move in each channel, until its answer has reached them."""

    def __init__(self) -> None:
        self._moves: dict[tuple[int | None, int], _Move] = {}

    def add(self, interaction: Interaction, row: GameRow, now: float) -> None:
        self._moves[row.channel_id, interaction.user.id] = _Move(row, now, reply_to(interaction))

    def require_none(self, interaction: Interaction, now: float) -> None:
        move = self._moves.get(key := (interaction.channel_id, interaction.user.id))
        if move and not move.reply.has_arrived and now - move.made_at >= FAILED_SECONDS:
            self._moves[key] = replace(move, reply=reply_to(interaction))  # Which is to show it.
            raise LastMoveUnseen(move.row)

    def drop_from_memory(self, user_id: int) -> None:
        self._moves = {key: move for key, move in self._moves.items() if key[1] != user_id}

    def tick(self, now: float, is_behind: Callable[[GameRow], bool]) -> None:
        self._moves = {
            key: move
            for key, move in self._moves.items()
            if not move.reply.has_arrived
            and (now - move.made_at < NOTICED_SECONDS or is_behind(move.row))
        }
