"""What the outbox brings up for a slow match: a turn that is running out, or the match's end."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, may_pass
from bot.app.send_queue import Urgency
from bot.engine import AnyOutcome
from bot.engine.outbox import TryLater
from bot.engine.request import Gone, Unreadable
from cogs.common.live.answers import AnyTask
from cogs.common.live.pings import ending_for
from data.database import Transaction
from data.games import GameRow
from data.outbox import Entry


class Reminders:
    def __init__(
        self, bot: Dicehall, look_at: Callable[[GameRow], Awaitable[tuple[AnyTask, AnyOutcome]]]
    ) -> None:
        self._engine = bot.engine
        self._look_at = look_at

    async def remind(self, reminder: Entry) -> Transaction:
        """For a turn, the board task finds that a ping is due, and stores that it owes one."""
        with suppress(Gone, Unreadable):
            row = (await self._engine.view(reminder.subject, fresh=True)).row
            if row.is_slow and (later := self._engine.downtime.put_off(reminder, row)):
                return later
            task, outcome = await self._look_at(row)
            if row.is_slow:
                task.redraw()  # Its deadline may have moved, or someone may have deleted it.
            elif task.can_post:
                await _tell_of_the_end(task, outcome)
        await self._engine.behind.flush()
        return []


async def _tell_of_the_end(task: AnyTask, ended: AnyOutcome) -> None:
    """Whoever is away would otherwise wait for a turn that never comes."""
    if task.is_behind:
        raise TryLater
    row, messages = ended.after.row, task.messages
    for seat, who in ended.after.roster.items():
        if who.id and messages.presence.lasts_until(row.channel_id, who.id) < ended.now:
            ping = ending_for(ended, seat, task.presenter.game.title, task.shown.public_id)
            try:
                await messages.post(row.channel_id, ping, Urgency.PING, f"{row.id:x}:end:{seat}")
            except DISCORD_FAILURES as error:
                if may_pass(error):
                    raise TryLater from None
