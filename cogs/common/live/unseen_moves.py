"""A command that seems to have failed gets typed again. If it did count, that must move nothing."""

from collections.abc import Callable
from dataclasses import dataclass

from cogs.common.interactions.reply import Interaction, Reply, reply_to
from data.games import GameRow

FAILED_SECONDS = 2  # A little before Discord tells a player that their command failed.
NOTICED_SECONDS = 60  # After which a board that shows the move is taken to have told them.


class LastMoveUnseen(Exception):
    def __init__(self, row: GameRow) -> None:
        self.row = row


@dataclass(slots=True)
class _Move:
    row: GameRow
    failed_at: float  # If it is still unseen by then.
    reply: Reply | None  # Which is to show it. None if that went with the last process.

    @property
    def is_unseen(self) -> bool:
        return self.reply is None or self.reply.is_owed


class UnseenMoves:
    """Each person's last move in each game, until its answer has reached them."""

    def __init__(self) -> None:
        self._moves: dict[int, dict[int, _Move]] = {}  # By the person, and then by the game.

    def add(self, interaction: Interaction, row: GameRow, now: float) -> None:
        reply = reply_to(interaction)
        reply.is_owed = True
        move = _Move(row, now + FAILED_SECONDS, reply)
        self._moves.setdefault(interaction.user.id, {})[row.id] = move

    def add_from_the_last_process(self, user_id: int, row: GameRow, now: float) -> None:
        self._moves.setdefault(user_id, {})[row.id] = _Move(row, now, None)

    def require_none(self, interaction: Interaction, now: float) -> None:
        for move in self._moves.get(interaction.user.id, {}).values():
            is_here = move.row.channel_id == interaction.channel_id
            if is_here and move.is_unseen and move.failed_at <= now:
                move.reply = reply_to(interaction)
                move.reply.is_owed = True
                raise LastMoveUnseen(move.row)

    def drop_from_memory(self, user_id: int) -> None:
        self._moves.pop(user_id, None)

    def tick(self, now: float, is_behind: Callable[[GameRow], bool]) -> None:
        def is_kept(move: _Move) -> bool:
            is_recent = now - move.failed_at < NOTICED_SECONDS
            return move.is_unseen and (is_recent or is_behind(move.row))

        self._moves = {
            user_id: kept
            for user_id, moves in self._moves.items()
            if (kept := {game_id: move for game_id, move in moves.items() if is_kept(move)})
        }
