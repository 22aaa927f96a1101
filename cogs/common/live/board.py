"""One game's board: answering with it, posting it, and redrawing it when it falls behind.

Requests can reach Discord in any order. So a write that another has overlapped is followed by a
redraw, from the stored game.
"""

from typing import Any, Generic

from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, may_pass
from bot.app.presses import Press, press_of
from bot.app.send_queue import Urgency
from bot.engine.request import Outcome
from bot.games.contract import E, Game, S
from bot.text.markup import lines
from bot.text.messages import Text
from cogs.common import permissions
from cogs.common.board import Board
from cogs.common.game_view import GameView
from cogs.common.live.channel import Channel
from cogs.common.live.messages import EVERYONE, BoardMessages, Keepsake, Viewer
from cogs.common.live.news import News
from cogs.common.live.pings import Pings
from cogs.common.posted import Posted
from cogs.common.reply import Interaction, reply_to
from data.boards import BoardMessage
from data.database import StorageError
from data.games import Address

LATE_SECONDS = 5  # A board that took longer to post is redrawn, with the turn's real deadline.


class LiveBoard(Generic[S, E]):
    def __init__(
        self, bot: Dicehall, game: Game[S, Any, E], view: GameView[S, E], address: Address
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

    async def answer(
        self, interaction: Interaction, outcome: Outcome[S, E], pressed: Press | None
    ) -> None:
        """Shows the outcome to everyone: on the board that was pressed, or else on a new one."""
        write, reply = await self._begin(outcome), reply_to(interaction)
        self._was_redrawn_lately = False
        board = self._board_for(interaction, outcome)
        keepsake = self._or_owed(self._keepsake(outcome))
        old = self._as_board(interaction, pressed)
        if (
            pressed
            and old
            and not (board.ping or keepsake or self._moves_down(interaction, outcome, pressed))
        ):
            shown = await reply.update(board)
        else:
            if old and not self._channel.can_reach(old):
                old = await reply.hold_pressed() or old
            shown = await reply.send(board)
        if old and not (shown and shown.id == old.id):
            self._messages.adopt(old, _viewer(interaction, old))
        if not shown:
            if outcome.played:
                await self._post_news(outcome, board, write, keepsake)
            return
        viewer = _viewer(interaction, shown)
        needs_telling = shown.private and not old and viewer not in self._messages.shown
        self._end(write, outcome, shown, viewer, keepsake)
        if needs_telling:
            await reply.tell(permissions.ONLY_YOU)

    async def follow(
        self, interaction: Interaction, outcome: Outcome[S, E], pressed: Press | None
    ) -> None:
        """Brings the board up to date after a private answer."""
        if not outcome.after.row.version or not (pressed or outcome.played or outcome.caught_up):
            return
        await self._begin(outcome, writing=False)
        old = self._as_board(interaction, pressed)
        if old and old not in self._messages.shown.values():
            self._messages.adopt(old, _viewer(interaction, old))
            self.redraw()
        in_reach = any(map(self._channel.can_reach, self._messages.shown.values()))
        stays = in_reach and outcome.before.is_running and not self._is_spent(interaction, outcome)
        if outcome.caught_up or (outcome.played and not stays):
            await self.answer(interaction, outcome, None)
        elif outcome.played:
            self._pings.watch(outcome, self._view.awaited(outcome), self._view.ends_turn(outcome))
            self.redraw()

    async def remind(
        self,
        interaction: Interaction,
        outcome: Outcome[S, E],
        pressed: Press | None,
        reason: Text,
    ) -> None:
        """Refuses in private, with the game as it stands."""
        await self._begin(outcome, writing=False)
        reply, board = reply_to(interaction), replace(self._view.board(outcome), notice=reason)
        if not outcome.after.row.version:
            await reply.tell(reason)
        elif pressed and pressed.is_private:
            await reply.update(board)
        elif pressed and self.is_shown_by(pressed):
            await reply.tell(lines(reason, self._view.status(outcome)))
            self.redraw()  # In case it is the edit that went missing.
        else:
            await reply.send(board, private=True)
            await self.follow(interaction, outcome, pressed)

    async def announce(self, outcome: Outcome[S, E]) -> None:
        """Posts what happened while nobody was asking."""
        write = await self._begin(outcome)
        await self._post_news(outcome, self._view.board(outcome), write, self._or_owed(None))

    def is_shown_by(self, pressed: Press) -> bool:
        return pressed.message_id == self._messages.public_id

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

    def _board_for(self, interaction: Interaction, outcome: Outcome[S, E]) -> Board:
        board = self._view.board(outcome)
        if self._pings.due_at and self._view.ends_turn(outcome):
            can_ping_later = self._channel.is_open and not permissions.missing(interaction)
            if not can_ping_later:
                board = self._pings.add_to(board, outcome, interaction.user.id)
        if outcome.was_blocked:
            why = permissions.explain(interaction)
            board = replace(board, notice=lines(board.notice, why) if board.notice else why)
        return board

    def _keepsake(self, outcome: Outcome[S, E]) -> Keepsake | None:
        if not (board := self._view.keepsake(outcome)):
            return None
        games = (outcome.before, *(move.after for move in outcome.played))
        return Keepsake(board, is_new=all(game.is_running for game in games))

    def _or_owed(self, keepsake: Keepsake | None) -> Keepsake | None:
        owed, self._owed_keepsake = self._owed_keepsake, None
        return keepsake or owed

    def _as_board(self, interaction: Interaction, pressed: Press | None) -> Posted | None:
        """The pressed message, unless it is a keepsake by now, or only a private copy."""
        if not pressed or self._messages.is_kept(pressed.message_id):
            return None
        posted = Posted(pressed.message_id, pressed.is_private)
        known = self._messages.shown.get(_viewer(interaction, posted))
        if known and known.id == posted.id:
            return known
        return None if posted.private and not permissions.forces_private(interaction) else posted

    def _moves_down(self, interaction: Interaction, outcome: Outcome[S, E], pressed: Press) -> bool:
        newest = self._messages.shown.get(interaction.user.id if pressed.is_private else EVERYONE)
        if newest and newest.id > pressed.message_id:
            return True
        is_buried = pressed.latest_id > pressed.message_id and not pressed.is_private
        return is_buried and self._view.ends_turn(outcome)

    def _is_spent(self, interaction: Interaction, outcome: Outcome[S, E]) -> bool:
        """Whether a turn that was ended in private needs a new board below the old."""
        if not self._view.ends_turn(outcome):
            return False
        press, public_id = press_of(interaction), self._messages.public_id
        is_buried = press and public_id and press.latest_id > max(public_id, press.message_id)
        return bool(is_buried or self._keepsake(outcome))


def _viewer(interaction: Interaction, posted: Posted) -> Viewer:
    return interaction.user.id if posted.private else EVERYONE
