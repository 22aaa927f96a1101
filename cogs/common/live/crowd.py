"""The board of a game in which a crowd moves at once, and in secret.

It stays where it is, under their thumbs. It is edited at once when play moves on, and a flood of
other changes shares one edit at each tick.
"""

from bot.app.presses import Press
from bot.engine.request import Outcome
from bot.games.contract import E, S
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.board import LiveBoard

PROMPT_EDITS = 2  # In a tick, for presses that move nothing on. So a table of three never waits.


class CrowdBoard(LiveBoard[S, E]):
    _prompt_edits = 0
    _latest_id = 0  # The channel's latest message, as far as presses have told.

    def tick(self, now: float) -> None:
        self._prompt_edits = 0
        super().tick(now)

    async def answer(
        self, interaction: Interaction, outcome: Outcome[S, E], pressed: Press | None
    ) -> None:
        if pressed:
            self._latest_id = max(self._latest_id, pressed.latest_id)
        if pressed and self.is_shown_by(pressed) and self._can_wait(outcome):
            await self._begin(outcome, writing=False)
            self._is_behind = True
            await reply_to(interaction).acknowledge()
        else:
            self._prompt_edits = 0 if _moved_on(outcome) else self._prompt_edits + 1
            await super().answer(interaction, outcome, pressed)

    async def follow(
        self, interaction: Interaction, outcome: Outcome[S, E], pressed: Press | None
    ) -> None:
        if not outcome.after.row.version:
            return
        await self._begin(outcome, writing=False)
        self._adopt_pressed(interaction, pressed)
        if not (self._is_in_reach or self._channel.is_open):
            if _moved_on(outcome):  # So this answer no longer gives a choice away.
                await self.answer(interaction, outcome, None)
        elif outcome.played or (pressed and outcome.refusal):  # An edit may have gone missing.
            self._was_redrawn_lately &= not _moved_on(outcome)
            self.redraw()

    async def announce(self, outcome: Outcome[S, E]) -> None:
        """In place, unless a round has ended and people have written below the board."""
        write, public_id = await self._begin(outcome), self._messages.public_id
        stays = public_id and not (self._latest_id > public_id and self._view.ends_turn(outcome))
        if not (stays and await self._messages.rewrite(self._view.board(outcome))):
            await super().announce(outcome)
            return
        if write != self._writes:
            self._was_redrawn_lately = False
            self.redraw()
        await self._mark_told(outcome)

    def _can_wait(self, outcome: Outcome[S, E]) -> bool:
        """For the tick's edit, or for that of a later move which has been stored already."""
        if _moved_on(outcome) or outcome.was_blocked or not self._bot.clock_runs:
            return False
        latest = self._bot.engine.remembered(self._address) or outcome.after
        return self._prompt_edits >= PROMPT_EDITS or latest.row.version > outcome.after.row.version


def _moved_on(outcome: Outcome[S, E]) -> bool:
    return outcome.caught_up or outcome.after.board_version != outcome.before.board_version
