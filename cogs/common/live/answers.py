"""An interaction's answer, which is simply the fastest way to bring a board up to date.

`pressed` is the message whose button is being answered, if that may be one of this game's boards.
"""

from typing import Any, TypeAlias

import discord
from msgspec.structs import replace

from bot.app import latest_message
from bot.engine import AnyOutcome
from bot.text.markup import lines
from bot.text.messages import Text
from cogs.common.interactions import permissions
from cogs.common.interactions.reply import Interaction, Posted, reply_to
from cogs.common.live.shown import EVERYONE
from cogs.common.live.task import EDITS_A_TICK, BoardTask
from data.places import Posting

AnyTask: TypeAlias = BoardTask[Any, Any]
Pressed: TypeAlias = discord.Message | None


class Answer:
    def __init__(
        self, task: AnyTask, interaction: Interaction, outcome: AnyOutcome, pressed: Pressed
    ) -> None:
        self._task, self._interaction, self._outcome = task, interaction, outcome
        self._reply, self._user_id = reply_to(interaction), interaction.user.id
        self._was_blocked = task.posting == "blocked"
        self._pressed = self._as_board(pressed)
        self._was_pressed_in_private = bool(pressed and pressed.flags.ephemeral)
        # Missing permissions are believed only after a post has failed.
        may_post = permissions.is_installed(interaction) and (
            task.can_post or not permissions.missing(interaction)
        )
        self._posting: Posting = "open" if may_post else "quiet"
        if not self._was_blocked:  # That lasts until a public answer has said why.
            task.posting = self._posting
        if message := interaction.message:
            latest_id = latest_message.id_at(interaction)
            # Boards do not bury one another, or two matches would never stop leapfrogging.
            if latest_id > message.id and latest_id not in task.messages.own_ids:
                task.latest_chat_id = max(task.latest_chat_id, latest_id)
        if outcome.before.row.is_slow or outcome.after.row.is_slow:
            task.messages.presence.note(task.row.channel_id, self._user_id)
        task.owe_keepsake(outcome)
        task.try_at_once()
        task.note(outcome)

    @property
    def has_more_to_tell(self) -> bool:
        """Than the request's own move."""
        return self._outcome.caught_up or bool(self._task.missed)

    async def show(self) -> None:
        """To everyone: on the board that was pressed, or else on a new one."""
        task, outcome, reply, old = self._task, self._outcome, self._reply, self._pressed
        if self._can_share_an_edit():
            if await reply.defer():
                reply.is_owed = False
            return
        if task.presenter.game.is_simultaneous and not outcome.moved_on:
            task.edits += 1
        board = task.draw(outcome)
        if self._was_blocked:
            task.posting = self._posting
            board = replace(board, notice=permissions.explain(self._interaction))
        is_first_sight = self._user_id not in task.shown.posted and not old
        if old and self._stays(old):
            posted = await task.write(outcome, reply.update(board), old.id, self._user_id)
            if not posted and old.id > task.shown.public_id:
                self._adopt(old)
        else:
            if old:
                self._adopt(old if task.can_edit(old) else await reply.take_pressed() or old)
            posted = await task.write(outcome, reply.send(board), None, self._user_id)
        if posted:
            task.has_told(outcome.after.row)
        else:
            task.miss(outcome)
        if len(task.shown.posted) > 1:  # The others' are now behind.
            task.redraw()
        task.proceed()
        if posted and posted.private and is_first_sight:
            await reply.tell(permissions.ONLY_YOU)

    async def follow(self) -> None:
        """After a private answer. It adds a public one only if the task could do no better."""
        task, outcome, old = self._task, self._outcome, self._pressed
        if old:
            self._adopt(old)
        if outcome.caught_up:
            task.miss(outcome)
        # A public answer is a reply to the message that was pressed, and it names its command.
        if task.presenter.game.is_simultaneous:
            has_news = outcome.moved_on or self.has_more_to_tell or not task.has_shown_this_turn
            is_wanted = not task.can_post and has_news
        elif task.can_post:
            is_wanted = bool(outcome.played or self.has_more_to_tell) and not old
        else:
            is_wanted = (
                bool(outcome.played or self.has_more_to_tell) or not task.has_shown_this_turn
            )
        is_owed = (task.is_behind or task.missed) and task.needs_a_new_message
        if is_wanted and is_owed:
            self._pressed = None
            await self.show()
        task.proceed()

    async def refuse(self, reason: Text) -> None:
        """In private, with the game as it stands."""
        task, outcome, old = self._task, self._outcome, self._pressed
        if old and old.id == task.shown.public_id:
            await self._reply.tell(lines(reason, task.presenter.status(outcome)))
            task.redraw()  # In case it is the edit that went missing.
        else:
            board = replace(task.draw(outcome), notice=reason)
            if self._was_pressed_in_private:  # A copy of the board, and not some other card.
                await self._reply.update(board)
                return
            if old and not task.can_edit(old):  # It is only now that it can be deleted.
                self._pressed = await self._reply.take_pressed() or old
            await self._reply.send(board, private=True)
        await self.follow()

    def _as_board(self, pressed: Pressed) -> Posted | None:
        """None if it is a keepsake by now, or only a private copy."""
        shown = self._task.shown
        if not pressed or pressed.id in self._task.messages.kept_ids:
            return None
        is_private = pressed.flags.ephemeral
        known = shown.posted.get(self._user_id if is_private else EVERYONE)
        if known and known.id == pressed.id:
            return known
        is_a_copy = is_private and not permissions.forces_private(self._interaction)
        return None if is_a_copy else Posted(pressed.id, is_private)

    def _adopt(self, old: Posted) -> None:
        """Such as a board that a kill or an outage left behind. It is not known what that shows."""
        shown = self._task.shown
        known_ids = [posted.id for posted in shown.posted.values()]
        keepsake, shown.keepsake = shown.keepsake, None
        if shown.adopt(old, self._user_id) and old.id not in known_ids:
            shown.version = min(shown.version, self._task.row.version - 1)
        shown.keepsake = keepsake

    def _stays(self, old: Posted) -> bool:
        """A new answer would be a reply to the old board, so if it can, the task moves it."""
        task = self._task
        is_spent = task.is_buried or (not old.private and old.id < task.shown.public_id)
        return not task.shown.keepsake and (task.can_post or not is_spent)

    def _can_share_an_edit(self) -> bool:
        """In a crowd: the next tick's, or that of a later move which has been stored already."""
        task, outcome, old = self._task, self._outcome, self._pressed
        if not (task.presenter.game.is_simultaneous and old and old.id == task.shown.public_id):
            return False
        if (
            outcome.moved_on
            or self.has_more_to_tell
            or self._was_blocked
            or not task.bot.clock_runs
        ):
            return False
        latest = task.bot.engine.remembered(task.row.id) or outcome.after
        return task.edits >= EDITS_A_TICK or latest.row.version > outcome.after.row.version
