"""A command that seems to have failed gets typed again. If it did count, that must move nothing."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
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
    version: int  # That it made. If it was the last process's, the oldest that it may have made.
    failed_at: float  # If it is still unseen by then.
    reply: Reply | None  # Which is to show it. None if that went with the last process.

    @property
    def is_unseen(self) -> bool:
        return self.reply is None or self.reply.is_owed


class UnseenMoves:
    """Each person's last move in each game, until its answer has reached them."""

    def __init__(self) -> None:
        # By the channel, and then by the person and the game.
        self._moves: dict[int, dict[tuple[int, int], _Move]] = {}

    def add(self, interaction: Interaction, row: GameRow, now: float) -> None:
        reply = reply_to(interaction)
        reply.is_owed = True
        self._add(interaction.user.id, _Move(row, row.version, now + FAILED_SECONDS, reply))

    def add_from_the_last_process(
        self, user_id: int, row: GameRow, version: int, now: float
    ) -> None:
        self._add(user_id, _Move(row, version, now, None))

    async def require_none(self, interaction: Interaction) -> None:
        """It waits to learn the fate of an answer that is still on its way."""
        here = self._moves.get(interaction.channel_id or 0, {})
        for move in [move for (user_id, _), move in here.items() if user_id == interaction.user.id]:
            if move.reply and move.is_unseen:
                with suppress(TimeoutError):
                    async with asyncio.timeout(move.failed_at - interaction.client.clock.now()):
                        await move.reply.closed.wait()
            if move.is_unseen:
                move.reply = reply_to(interaction)
                move.reply.is_owed = True
                raise LastMoveUnseen(move.row)

    def oldest_version_in(self, row: GameRow) -> int | None:
        here = self._moves.get(row.channel_id, {}).values()
        unseen = (move.version for move in here if move.row.id == row.id and move.is_unseen)
        return min(unseen, default=None)

    def drop_from_memory(self, user_id: int) -> None:
        self._keep(lambda mover, _: mover != user_id)

    def tick(self, now: float, is_behind: Callable[[GameRow], bool]) -> None:
        def is_kept(_: int, move: _Move) -> bool:
            is_recent = now - move.failed_at < NOTICED_SECONDS
            return move.is_unseen and (is_recent or is_behind(move.row))

        self._keep(is_kept)

    def _add(self, user_id: int, move: _Move) -> None:
        self._moves.setdefault(move.row.channel_id, {})[user_id, move.row.id] = move

    def _keep(self, is_kept: Callable[[int, _Move], bool]) -> None:
        self._moves = {
            channel_id: kept
            for channel_id, moves in self._moves.items()
            if (kept := {key: move for key, move in moves.items() if is_kept(key[0], move)})
        }
