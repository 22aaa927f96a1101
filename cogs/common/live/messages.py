"""Which message is a game's board. The newest wins, and the one before is tidied away."""

import asyncio
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from bot.app.client import Dicehall
from bot.app.publish import DISCORD_FAILURES
from bot.app.send_queue import Urgency
from cogs.common.board import Board
from cogs.common.live.channel import Channel
from cogs.common.posted import Posted
from data.database import StorageError
from data.games import Address

Viewer: TypeAlias = int | None
"""A user for whom Discord keeps every answer private, and who so has a board of their own."""

EVERYONE: Viewer = None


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
        self._editing = asyncio.Lock()  # So that no redraw lands on a keepsake.

    @property
    def public_id(self) -> int | None:
        return self.shown[EVERYONE].id if EVERYONE in self.shown else None

    async def note_versions(self, before: int, after: int) -> None:
        """The first time, this finds the board that an earlier process left."""
        is_first, self.version = self.version is None, max(self.version or 0, after)
        if is_first and before:
            with suppress(StorageError):
                if stored := await self._bot.engine.board_message(self._address, before):
                    self.adopt(Posted(stored), EVERYONE)

    def adopt(self, posted: Posted, viewer: Viewer, keepsake: Keepsake | None = None) -> None:
        old = self.shown.get(viewer)
        if old and old.id > posted.id:
            old, posted = posted, old
        self.shown[viewer] = posted
        if old and old.id == posted.id:
            old = None
        if old or keepsake:
            self._bot.spawn(self._retire(old, keepsake))

    async def rewrite(self, board: Board) -> bool:
        """Edits each board in place. False if there is none that could be."""
        async with self._editing:
            edits = [
                await self._channel.edit(posted, board, Urgency.REDRAW)
                for posted in list(self.shown.values())
            ]
        return any(edits)

    async def _retire(self, old: Posted | None, keepsake: Keepsake | None) -> None:
        if keepsake and old:
            async with self._editing:
                if await self._channel.edit(old, keepsake.board, Urgency.REDRAW):
                    return
        if keepsake and not keepsake.is_new:
            return
        if keepsake and self._channel.is_open:
            with suppress(*DISCORD_FAILURES):
                await self._channel.post(keepsake.board, Urgency.REDRAW)
        if old:
            await self._channel.delete(old)
