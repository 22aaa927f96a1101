"""What a channel shows of one game: which message is its board, and which version that has."""

from collections.abc import Awaitable
from copy import copy
from dataclasses import dataclass
from typing import TypeAlias

from cogs.common.interactions.reply import Posted
from cogs.common.live.messages import Keepsake, Messages
from data.games import GameRow
from data.places import BoardRow

Viewer: TypeAlias = int | None
"""A user for whom Discord keeps every answer private, and who so has a board of their own."""

EVERYONE: Viewer = None


@dataclass(slots=True, eq=False)
class Write:
    """A request that is on its way."""

    row: GameRow  # The oldest that its message may be left showing.
    edits: int | None  # A message's id, or None for a new message.
    started_at: float


class Shown:
    def __init__(self, messages: Messages, saved: BoardRow) -> None:
        self.posted = {EVERYONE: Posted(saved.message_id)} if saved.message_id else {}
        self.version = saved.shown_version
        self.writes: list[Write] = []
        self.keepsake: Keepsake | None = None  # For the board, once another replaces it.
        self._messages = messages
        self._retired: list[tuple[Posted | None, Keepsake | None]] = []

    @property
    def public_id(self) -> int:
        return self.posted[EVERYONE].id if EVERYONE in self.posted else 0

    async def make(self, write: Write, request: Awaitable[Posted | None]) -> Posted | None:
        """Requests can reach Discord in any order, so an edit may undo any that it overlaps."""
        self.writes.append(write)
        try:
            return await request
        finally:
            self.writes.remove(write)
            for other in self.writes:
                if (
                    write.edits
                    and other.edits == write.edits
                    and write.row.version < other.row.version
                ):
                    other.row = write.row

    def adopt(self, posted: Posted, viewer: Viewer) -> bool:
        """The newest message is the board, and any other is retired. True if this one is it."""
        viewer = viewer if posted.private else EVERYONE
        old = self.posted.get(viewer)
        if old and old.id > posted.id:
            if posted.id not in self._messages.kept_ids:
                self._retired.append((posted, None))
            return False
        self.posted[viewer] = posted
        if not old or old.id < posted.id:
            self._messages.own_ids[posted.id] = None
            self._retire(old)
        return True

    def retire_all(self, result: Keepsake) -> None:
        self._retired += [(posted, copy(result)) for posted in self.posted.values()]
        self.posted = {}

    def tidy(self, realm: int, channel_id: int) -> None:
        """An edit that is on its way must still find its message, and not land on a keepsake."""
        if not self._retired:
            return
        retired, self._retired = self._retired, []
        is_clear = not any(write.edits for write in self.writes)
        for old, keepsake in retired:
            if keepsake:
                self._messages.reserve(realm, channel_id, old, keepsake)
                if is_clear:
                    self._messages.make(keepsake)
                else:
                    self._retired.append((old, keepsake))
            elif old:
                self._messages.discard(realm, channel_id, old, at_once=is_clear)

    def _retire(self, old: Posted | None) -> None:
        keepsake, self.keepsake = self.keepsake, None
        if old or keepsake:
            self._retired.append((old, keepsake))
