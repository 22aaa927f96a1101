"""Runs one knockout. It compares the bracket with its matches, and closes the gap.

That happens at every tick and after each result, so no report can be lost, and no kill matters.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress

from bot.app.client import Dicehall
from bot.community import knockouts
from bot.engine import AnyOutcome
from bot.engine.request import Gone
from bot.engine.view import View
from bot.games.knockout import Knockout
from bot.games.knockout.bracket import FINAL, Pairing
from bot.games.pig.state import Pig
from cogs.common.live.boards import live_boards
from cogs.knockout.board import KnockoutPresenter
from cogs.knockout.lines import LiveMatch
from cogs.knockout.threads import PATIENCE_SECONDS, NotYet, Threads
from data.database import Conflict, Unavailable
from data.games import GameRow
from data.places import BoardRow

SCORES_SECONDS = 6  # Between redraws of the card for nothing but points.

log = logging.getLogger(__name__)


class Organiser:
    def __init__(self, bot: Dicehall, presenter: KnockoutPresenter, row: GameRow) -> None:
        self.is_done = False
        self._bot, self._presenter, self._row = bot, presenter, row
        self._boards = live_boards(bot)
        self._threads = Threads(bot, row)
        self._is_running = self._is_wanted = False
        self._refused_since: dict[int, float] = {}  # By match.
        self._drawn_at = 0.0

    def wake(self) -> None:
        self._is_wanted = True
        if not self._is_running:
            self._is_running = True
            self._bot.spawn(self._run())

    async def _run(self) -> None:
        try:
            with suppress(Gone, NotYet, Unavailable):  # The next tick takes it from there.
                while self._is_wanted and not self._bot.stopping:
                    self._is_wanted = False
                    with suppress(Conflict):
                        await self._step()
        finally:
            self._is_running = False

    async def _step(self) -> None:
        """It sets up one match at most, so that results never wait behind a slow thread."""
        places, changed = self._bot.places, list[AnyOutcome]()
        if not ((knockout := await places.view_of(self._row.id)) and knockout.is_running):
            self.is_done = True
            return
        matches = await places.owned_by(self._row.id)
        try:
            views = [match for match, _ in matches]
            await knockouts.take_results(self._bot.engine, knockout, views, changed)
        finally:
            for outcome in changed:
                await self._boards.announce(outcome)
        if any(outcome.played for outcome in changed):
            self._is_wanted = True
            return
        running = [(match, board) for match, board in matches if match.is_running]
        await self._show(knockout, running)
        await self._rescue_boards(knockout.row, [match.row for match, _ in running])
        has_a_match = {match.row.pairing for match, _ in matches}
        for pairing in knockout.state.open_pairings:
            if pairing.number not in has_a_match:
                await self._set_up(knockout, pairing, views)
                return

    async def _set_up(
        self, knockout: View[Knockout], pairing: Pairing, matches: Sequence[View[Pig]]
    ) -> None:
        thread_id, row = None, knockout.row
        if pairing.number != FINAL:
            busy = {match.row.channel_id for match in matches if match.is_running}
            theirs = [
                m.row.channel_id for m in matches if (m.row.pairing or 0) // 2 == pairing.number
            ]
            language = (await self._bot.engine.settings.of(row.realm)).public_language(row.language)
            thread_id = await self._threads.free_one(busy, theirs, language)
        outcome = await knockouts.open_match(self._bot.places, knockout, pairing, thread_id)
        if outcome.refusal:  # Such as by a bar, which is about to put that player out.
            log.warning("A match in channel %d must wait: %s", row.channel_id, outcome.refusal)
            return
        (await self._boards.of(outcome.after.row)).announce(outcome)
        self._is_wanted = True

    async def _show(
        self, knockout: View[Knockout], running: Sequence[tuple[View[Pig], BoardRow]]
    ) -> None:
        live = {
            match.row.pairing or 0: LiveMatch.of(match, board, knockout.row)
            for match, board in running
        }
        shown, now = self._presenter.matches.get(knockout.row.id, {}), self._bot.clock.now()
        is_news = _without_points(live) != _without_points(shown)
        if is_news or (live != shown and now >= self._drawn_at + SCORES_SECONDS):
            self._presenter.matches[knockout.row.id], self._drawn_at = live, now
            (await self._boards.of(knockout.row)).redraw()

    async def _rescue_boards(self, knockout: GameRow, running: Sequence[GameRow]) -> None:
        """From threads that are closed, or that have refused them for too long."""
        now = self._bot.clock.now()
        for row in (row for row in running if row.channel_id != knockout.channel_id):
            task = await self._boards.of(row)
            if task.can_post and not task.is_behind:
                self._refused_since.pop(row.id, None)
            else:
                self._refused_since.setdefault(row.id, now)
            refused_for = now - self._refused_since.get(row.id, now)
            if refused_for >= PATIENCE_SECONDS or self._threads.is_closed(row.channel_id):
                await self._move_to_the_channel(row, knockout)

    async def _move_to_the_channel(self, match: GameRow, knockout: GameRow) -> None:
        task = await self._boards.of(match)
        if not task.shown.writes:  # Or its answer would be taken for the new board.
            self._threads.refusing.add(match.channel_id)
            await self._bot.places.relocate(match, knockout.address)
            task.start_over((await self._bot.engine.view(match.id)).row)
            self._is_wanted = True


def _without_points(live: dict[int, LiveMatch]) -> dict[int, LiveMatch]:
    return {number: match._replace(points=(0, 0)) for number, match in live.items()}
