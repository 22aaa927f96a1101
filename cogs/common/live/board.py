"""One game's board as the answer to an interaction: where it goes, and what it replaces."""

from msgspec.structs import replace

from bot.app.presses import Press, press_of
from bot.engine.request import Outcome
from bot.games.contract import E, S
from bot.text.markup import lines
from bot.text.messages import Text
from cogs.common.cards.board import Board
from cogs.common.interactions import permissions
from cogs.common.interactions.reply import Interaction, Posted, reply_to
from cogs.common.live.messages import EVERYONE, Keepsake, Viewer
from cogs.common.live.upkeep import BoardUpkeep


class LiveBoard(BoardUpkeep[S, E]):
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
        has_changed = outcome.played or outcome.after.seed != outcome.before.seed
        if not outcome.after.row.version or not (pressed or has_changed or outcome.caught_up):
            return
        await self._begin(outcome, writing=False)
        self._adopt_pressed(interaction, pressed)
        is_editable = self._is_in_reach and outcome.before.is_running
        stays = is_editable and not self._is_spent(interaction, outcome)
        if outcome.caught_up or (outcome.played and not stays):
            await self.answer(interaction, outcome, None)
        elif has_changed and stays:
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

    def is_shown_by(self, pressed: Press) -> bool:
        return pressed.message_id == self._messages.public_id

    @property
    def _is_in_reach(self) -> bool:
        return any(map(self._channel.can_reach, self._messages.shown.values()))

    def _adopt_pressed(self, interaction: Interaction, pressed: Press | None) -> None:
        old = self._as_board(interaction, pressed)
        if old and old not in self._messages.shown.values():
            self._messages.adopt(old, _viewer(interaction, old))
            self.redraw()

    def _board_for(self, interaction: Interaction, outcome: Outcome[S, E]) -> Board:
        board = self._view.board(outcome)
        was_untold = outcome.before.row.untold is not None
        if self._pings.due_at and (was_untold or self._view.ends_turn(outcome)):
            can_ping_later = self._channel.is_open and not permissions.missing(interaction)
            if not can_ping_later or self._channel.is_troubled:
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
