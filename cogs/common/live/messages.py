"""Which message is a game's board. The newest wins, and the one before is tidied away."""

import asyncio
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from cachetools import FIFOCache

from bot.app.client import Dicehall
from bot.app.send_queue import Urgency
from cogs.common.cards.board import Board
from cogs.common.interactions.reply import Posted
from cogs.common.live.channel import Channel
from data.database import StorageError
from data.games import Address, GameRow

Viewer: TypeAlias = int | None
"""A user for whom Discord keeps every answer private, and who so has a board of their own."""

EVERYONE: Viewer = None
KEEPSAKES_REMEMBERED = 3  # For presses that were on their way as a board became one.


class Keepsake(NamedTuple):
    board: Board
    is_new: bool  # Unseen so far, so it is posted if there is no board to turn into it.


class BoardMessages:
    def __init__(self, bot: Dicehall, channel: Channel, address: Address) -> None:
        self.shown: dict[Viewer, Posted] = {}
        self._bot = bot
        self._channel = channel
        self._address = address
        self.version: int | None = None  # The game's, when last seen.
        self._is_over = False
        self._kept: FIFOCache[int, Keepsake] = FIFOCache(KEEPSAKES_REMEMBERED)
        self._editing = asyncio.Lock()  # So that no redraw lands on a keepsake.

    @property
    def public_id(self) -> int | None:
        return self.shown[EVERYONE].id if EVERYONE in self.shown else None

    async def note(self, before: GameRow, after: GameRow) -> None:
        """Follows the game. The first time, it finds the board that an earlier process left."""
        if self._is_over and not before.version:  # The game was erased, and its result stays.
            self.shown.clear()
            self.version = 0
        is_first = self.version is None
        if after.version >= (self.version or 0):
            self.version, self._is_over = after.version, after.deadline is None
        if is_first and before.version:
            with suppress(StorageError):
                if stored := await self._bot.engine.board_message(self._address, before.version):
                    self.adopt(Posted(stored), EVERYONE)

    def is_kept(self, message_id: int) -> bool:
        return message_id in self._kept

    def adopt(self, posted: Posted, viewer: Viewer, keepsake: Keepsake | None = None) -> None:
        if kept := self._kept.get(posted.id):  # A slow answer has landed on it.
            self._retire(posted, kept)
            return
        old = self.shown.get(viewer)
        if old and old.id > posted.id:
            old, posted = posted, old
        self.shown[viewer] = posted
        self._retire(None if old and old.id == posted.id else old, keepsake)

    def keep(self, keepsake: Keepsake) -> None:
        """Makes the board a keepsake although no new one could be shown."""
        self._retire(self.shown.pop(EVERYONE, None), keepsake)

    async def rewrite(self, board: Board) -> bool:
        """Edits each board in place. False if there is none that could be."""
        async with self._editing:
            edits = [
                await self._channel.edit(posted, board, Urgency.REDRAW)
                for posted in list(self.shown.values())
            ]
        return any(edits)

    def _retire(self, old: Posted | None, keepsake: Keepsake | None) -> None:
        if old and keepsake:
            self._kept[old.id] = keepsake
        if old or keepsake:
            self._bot.spawn(self._tidy(old, keepsake))

    async def _tidy(self, old: Posted | None, keepsake: Keepsake | None) -> None:
        if keepsake and old:
            async with self._editing:
                if await self._channel.edit(old, keepsake.board, Urgency.REDRAW):
                    return
        if keepsake and not keepsake.is_new:
            return
        if keepsake:
            await self._channel.post_keepsake(keepsake.board)
        if old:
            await self._channel.delete(old)
