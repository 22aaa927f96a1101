"""Keeps one game's board true with nobody asking: it is redrawn, or posted with a ping or news.

Requests can reach Discord in any order. So a write that another has overlapped is followed by a
redraw, from the stored game.
"""

from typing import Any, Generic

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, may_pass
from bot.app.send_queue import Urgency
from bot.engine.request import Outcome
from bot.games.contract import E, Game, S
from cogs.common.cards.board import Board
from cogs.common.interactions.reply import Posted
from cogs.common.live.channel import Channel
from cogs.common.live.messages import EVERYONE, BoardMessages, Keepsake, Viewer
from cogs.common.live.news import News
from cogs.common.live.pings import Pings
from cogs.common.live.presenter import Presenter
from data.boards import BoardMessage
from data.database import StorageError
from data.games import Address

LATE_SECONDS = 5  # A board that took longer to post is redrawn, with the turn's real deadline.


class BoardUpkeep(Generic[S, E]):
    def __init__(
        self, bot: Dicehall, game: Game[S, Any, E], view: Presenter[S, E], address: Address
    ) -> None:
        self._bot = bot
        self._game = game
        self._view = view
        self._address = address
        self._channel = Channel(bot, address.channel_id)
        self._messages = BoardMessages(bot, self._channel, address)
        self._pings = Pings()
        self.news = News(bot, game, self._channel)
        self._writes = 0
        self._is_behind = self._is_redrawing = self._was_redrawn_lately = False
        self._is_retelling = False
        self._owed_keepsake: Keepsake | None = None  # It goes with the news that is pending.
        self._true_until: float | None = None
        self.saved: BoardMessage | None = None
        self.used_at = bot.clock.now()

    async def announce(self, outcome: Outcome[S, E]) -> None:
        """Posts what happened while nobody was asking."""
        write = await self._begin(outcome)
        await self._post_news(outcome, self._view.board(outcome), write, self._or_owed(None))

    def redraw(self) -> None:
        """At once, or at the next tick if it has just been, so that close changes share an edit."""
        self._is_behind = True
        if not self._is_redrawing and not (self._was_redrawn_lately and self._bot.clock_runs):
            self._is_redrawing = self._was_redrawn_lately = True
            self._bot.spawn(self._redraw())

    def resume(self, was_pinged: bool) -> None:
        if not self._writes:
            self._pings.is_sent = was_pinged
            self.redraw()

    def tick(self, now: float) -> None:
        self._was_redrawn_lately = False
        self._channel.tick(now)
        if (retry_at := self.news.retries.due_at) and retry_at <= now and not self._is_retelling:
            self._is_retelling = True
            self._bot.spawn(self._retell())
        has_expired = self._true_until is not None and self._true_until <= now
        if self._is_behind or has_expired or (self._may_post and self._pings.is_due(now)):
            self.redraw()

    def unsaved(self) -> BoardMessage | None:
        message_id, version = self._messages.public_id, self._messages.version
        if not (message_id and version):
            return None
        is_pinging = self._channel.is_open and self._pings.due_at is not None
        unsettled = (
            self._is_behind or self._is_redrawing or is_pinging or self._true_until is not None
        )
        message = BoardMessage(self._address, version, message_id, unsettled, self._pings.is_sent)
        return None if message == self.saved else message

    @property
    def _may_post(self) -> bool:
        return self._channel.is_open and not self.news.is_pending

    async def _begin(self, outcome: Outcome[S, E], *, writing: bool = True) -> int:
        """Takes note of the game as it now stands, and numbers the write that will show it."""
        write = self._writes = self._writes + writing
        self.used_at = outcome.now
        self._channel.reach = outcome.after.row.reach
        if outcome.played and outcome.after.row.untold is None:
            self.news.retries.reset()  # An interaction has brought it.
        if writing:
            self._pings.watch(outcome, self._view.awaited(outcome), self._view.ends_turn(outcome))
            seconds = self._view.seconds_true(outcome)
            self._true_until = outcome.now + seconds if seconds else None
        await self._messages.note(outcome.before.row, outcome.after.row)
        return write

    def _end(
        self,
        write: int,
        outcome: Outcome[S, E],
        shown: Posted,
        viewer: Viewer,
        keepsake: Keepsake | None,
    ) -> None:
        self._messages.adopt(shown, viewer, keepsake)
        is_latest = (write, outcome.after.row.version) == (self._writes, self._messages.version)
        if not is_latest or [*self._messages.shown.values()] != [shown]:
            self.redraw()

    async def _redraw(self) -> None:
        self._is_behind = False
        self._pings.due_at = self._true_until = None  # A failure below is not tried at each tick.
        try:
            outcome = await self._bot.engine.look(self._game, self._address)
            if not outcome.after.row.version:
                return
            write, board = await self._begin(outcome), self._view.board(outcome)
            is_pinged = self._may_post and await self._ping(outcome, board)
            is_shown = is_pinged or await self._messages.rewrite(board)
            if not is_shown and self._may_post:
                await self._post_anew(outcome, board)
            self._is_behind |= write != self._writes
        except StorageError:
            self._is_behind = True  # For the next tick.
            return
        finally:
            self._is_redrawing = False
        if self._is_behind:
            self.redraw()

    async def _ping(self, outcome: Outcome[S, E], board: Board) -> bool:
        if not self._pings.is_due(outcome.now):
            return False
        board, nonce = self._pings.add_to(board, outcome, None), self._pings.retries.nonce
        try:
            self._messages.adopt(await self._channel.post(board, Urgency.PING, nonce), EVERYONE)
        except DISCORD_FAILURES as error:
            if may_pass(error):
                self._pings.try_again(self._bot.clock.now())
            return False
        self._is_behind |= bool(self._pings.retries.failures)  # An earlier try may be what shows.
        self._pings.retries.reset()
        return True

    async def _post_anew(self, outcome: Outcome[S, E], board: Board) -> None:
        if shown := await self.news.post(outcome, board, Urgency.REDRAW):
            self._messages.adopt(shown, EVERYONE)
            await self._mark_told(outcome)

    async def _post_news(
        self, outcome: Outcome[S, E], board: Board, write: int, keepsake: Keepsake | None
    ) -> None:
        if shown := await self.news.post(outcome, board, Urgency.DEADLINE):
            self._end(write, outcome, shown, EVERYONE, keepsake)
            await self._mark_told(outcome)
            return
        if self.news.is_pending:
            self._owed_keepsake = keepsake
        elif keepsake:
            self._messages.keep(keepsake)
        self.redraw()  # A token may still reach the old board.

    async def _retell(self) -> None:
        try:
            outcome = await self._bot.engine.recall_untold(self._game, self._address)
            if outcome.played:
                await self.announce(outcome)
            else:
                self.news.retries.reset()
        except StorageError:
            pass  # It is still due at the next tick.
        finally:
            self._is_retelling = False

    async def _mark_told(self, seen: Outcome[S, E]) -> None:
        was_retried = bool(self.news.retries.failures)
        self.news.retries.reset()
        if seen.after.row.untold is None:
            return
        told = await self._bot.engine.mark_told(self._game, seen)
        await self._begin(told, writing=False)
        self._pings.watch(told, self._view.awaited(told), is_new_turn=False)
        if was_retried or told.now - seen.now >= LATE_SECONDS:
            self.redraw()

    def _or_owed(self, keepsake: Keepsake | None) -> Keepsake | None:
        owed, self._owed_keepsake = self._owed_keepsake, None
        return keepsake or owed
