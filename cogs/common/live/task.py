"""One game's board task. It compares what is stored with what is shown, and closes the gap.

Whoever learns of a change tells `note`. The task then runs for as long as `_next_step` finds
something to do, and each step is one request.
"""

import math
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Generic

import msgspec
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, code_of, may_pass
from bot.app.send_queue import Urgency
from bot.engine.request import Gone, Outcome, PlayedMove
from bot.engine.retries import pause_after
from bot.games.contract import E, S
from cogs.common.cards.card import Card
from cogs.common.interactions.permissions import FORBIDDING_CODES
from cogs.common.interactions.reply import Posted
from cogs.common.live.messages import NO_CHANNEL, Keepsake, Messages, is_editable
from cogs.common.live.pings import Pings
from cogs.common.live.presenter import Presenter
from cogs.common.live.shown import EVERYONE, Shown, Viewer, Write
from cogs.common.live.unseen_moves import UnseenMoves
from data.database import StorageError, to_json
from data.games import GameRow
from data.places import BoardRow

NEVER = math.inf
UNKNOWN_CHANNEL = 10003
TOO_MANY_LATE_EDITS = 30046  # Of messages over an hour old. A new one has no such limit.
EDITS_A_TICK = 2  # That move nothing on. Any more changes share one at the next tick.
HUNG_SECONDS = 5  # After which the task no longer waits for an answer to land.
LATE_SECONDS = 3  # A countdown that arrives later than this is redrawn.
REFUSED_SECONDS = 60
MISSED_MOVES_TOLD = 4


class BoardTask(Generic[S, E]):
    def __init__(
        self,
        bot: Dicehall,
        messages: Messages,
        unseen_moves: UnseenMoves,
        presenter: Presenter[S, E],
        row: GameRow,
        saved: BoardRow,
    ) -> None:
        self.bot, self.messages, self.presenter = bot, messages, presenter
        self.row = row  # The newest that is known to be stored.
        self.shown = Shown(messages, saved)
        self.missed: dict[int, Sequence[E]] = {}  # Events that no board has told, by version.
        self.posting = saved.posting
        self.latest_chat_id = 0  # As far as presses have told.
        self.edits = 0  # Since the last tick.
        self.used_at = bot.clock.now()
        self._unseen_moves = unseen_moves
        self._pings = Pings(messages, presenter, row, saved)
        self._stale_at = 0 if saved.unsettled else NEVER  # Then it is untrue, whatever its version.
        self._buried_id = 0  # The board has to be a newer message than this.
        self._nonce = saved.nonce  # Of a post that may or may not have arrived.
        self._failures, self._retry_at = 0, 0.0
        self._refused_at = self.used_at
        self._result: Keepsake | None = None  # How it stays, once another game has taken its place.
        self._saved = saved
        self._is_running = False
        if saved.missed:
            listed: Any = list[presenter.game.event_type]  # type: ignore[name-defined]
            self.missed[row.version] = msgspec.json.decode(saved.missed, type=listed)

    @property
    def can_post(self) -> bool:
        return self.posting == "open"

    @property
    def is_behind(self) -> bool:
        is_stale = self._stale_at < NEVER and self._stale_at <= self.bot.clock.now()
        must_tell = bool(self.missed) and self.can_post
        return is_stale or must_tell or self.shown.version < self.row.version

    @property
    def has_shown_this_turn(self) -> bool:
        return self.row.deadline is None or bool(self.bot.engine.turn_clocks.started_at(self.row))

    @property
    def is_buried(self) -> bool:
        return 0 < self.shown.public_id <= self._buried_id

    @property
    def needs_a_new_message(self) -> bool:
        """A crowd's board stays under their thumbs, whatever it has to tell."""
        must_tell = self.shown.keepsake or (self.missed and not self.presenter.game.is_simultaneous)
        return bool(must_tell) or not any(map(self.can_edit, self.shown.posted.values()))

    @property
    def is_concluded(self) -> bool:
        return self._result is not None

    @property
    def is_idle(self) -> bool:
        return not (self._is_running or self.shown.writes or self._is_unsettled)

    def can_edit(self, posted: Posted) -> bool:
        return is_editable(self._channel_id, posted)

    def note(self, outcome: Outcome[S, E]) -> None:
        """The game as it has just been found, or left."""
        row, shown, self.used_at = outcome.after.row, self.shown, outcome.now
        ends_turn = self.presenter.ends_turn(outcome)
        if ends_turn and self.latest_chat_id > shown.public_id:
            self._buried_id = shown.public_id
        if row.version >= self.row.version:
            if row.turn != self.row.turn:
                self.edits = 0
            self.row = row
            self._pings.watch(outcome, ends_turn)

    def owe_keepsake(self, outcome: Outcome[S, E]) -> None:
        """If the board from before this move is to stay."""
        if summary := self.presenter.keepsake(outcome):
            self.shown.keepsake = Keepsake(summary, self.messages.forgettings)

    def announce(self, outcome: Outcome[S, E]) -> None:
        """What happened while nobody was asking."""
        self.note(outcome)
        self.miss(outcome)
        self.proceed()

    def miss(self, outcome: Outcome[S, E]) -> None:
        """No answer has told these moves, so the next board is to."""
        for after, events, _ in outcome.played:
            if after.row.id == self.row.id and after.row.version > self.shown.version:
                self.missed[after.row.version] = events
                self.try_at_once()
        self.missed = dict(sorted(self.missed.items())[-MISSED_MOVES_TOLD:])

    def redraw(self) -> None:
        """For a change that is not in the game itself, such as a balance."""
        self._stale_at = 0
        self.proceed()

    def move_down(self) -> None:
        self._buried_id = self.shown.public_id

    def try_at_once(self) -> None:
        self._failures, self._retry_at = 0, 0

    def start_over(self, row: GameRow) -> None:
        """The game has been taken to another channel."""
        for old in filter(None, (*self.shown.posted.values(), self._pings.posted)):
            self.messages.discard(row.realm, self.row.channel_id, old)
        self.row, self._nonce, self._buried_id, self.latest_chat_id = row, None, 0, 0
        self.shown = Shown(self.messages, BoardRow())
        self._pings = Pings(self.messages, self.presenter, row, BoardRow())
        self._try_posting_again()
        self.proceed()

    def conclude(self, result: Keepsake) -> None:
        self._result, self._retry_at = result, NEVER
        self.proceed()

    def tick(self, now: float) -> None:
        self.edits = 0
        # Others wait on a tournament's board, and nobody may be there whose press would try again.
        is_needed = self.row.deadline and (self.presenter.game.is_tournament or self.row.owner_id)
        if is_needed and not self.can_post and self._refused_at + REFUSED_SECONDS <= now:
            self._try_posting_again()
        self.proceed()

    def draw(self, outcome: Outcome[S, E]) -> Card:
        draw, shown = partial(self.presenter.board, can_post=self.can_post), self.shown.version
        told = self.with_what_was_missed(outcome) if self.missed else outcome
        is_result = not outcome.after.is_running and shown < outcome.after.row.version
        return replace(
            draw(told),
            notifies=is_result or not shown,
            without_names=lambda: draw(told.without_names()),
        )

    def with_what_was_missed(self, outcome: Outcome[S, E]) -> Outcome[S, E]:
        before = outcome.before
        missed = [
            PlayedMove(before, events, before.roster)
            for version, events in self.missed.items()
            if version <= before.row.version
        ]
        return (
            replace(outcome, played=[*missed, *outcome.played], caught_up=True)
            if missed
            else outcome
        )

    async def write(
        self,
        outcome: Outcome[S, E],
        request: Awaitable[Posted | None],
        edits: int | None = None,
        viewer: Viewer = EVERYONE,
    ) -> Posted | None:
        """Makes a request that shows the outcome, on a new message or on one that it `edits`."""
        shown, posted, is_the_board = self.shown, None, False
        write = Write(outcome.after.row, edits, self.bot.clock.now())
        seconds = self.presenter.seconds_true(outcome)
        stale_at = outcome.now + seconds if seconds else NEVER
        was_stale_at, self._stale_at = self._stale_at, stale_at
        try:
            posted = await shown.make(write, request)
            is_the_board = bool(posted and shown.adopt(posted, viewer))
        finally:
            self._stale_at = min(self._stale_at, stale_at if is_the_board else was_stale_at)
            # An edit that failed may have landed all the same.
            if is_the_board or (edits == shown.public_id and write.row.version < shown.version):
                self._now_shows(write.row)
        if is_the_board and seconds and self.bot.clock.now() - outcome.now >= LATE_SECONDS:
            self._stale_at = 0
        return posted

    def has_told(self, row: GameRow) -> None:
        """Until a missed move has been, the turn after it does not count as shown."""
        if self.missed:
            self.missed = {at: events for at, events in self.missed.items() if at > row.version}
            if self.shown.version == row.version:
                self._now_shows(row)

    def proceed(self) -> None:
        """Tidies up, saves where things stand, and starts the task if there is a gap."""
        if self._result:
            self.shown.retire_all(self._result)
        self.shown.tidy(self.row.realm, self._channel_id)
        self._pings.tidy(self.row, self._channel_id)
        self._save()
        if not self._is_running and self._next_step():
            self._is_running = True
            self.bot.spawn(self._catch_up())

    def _next_step(self) -> Callable[[Outcome[S, E]], Awaitable[None]] | None:
        now, shown = self.bot.clock.now(), self.shown
        is_writing = shown.writes and now < shown.writes[-1].started_at + HUNG_SECONDS
        if is_writing or now < self._retry_at:
            return None
        if self.is_behind:
            moves_down = self.is_buried and not self._failures  # Or else an edit comes first.
            if self.can_post and (self.needs_a_new_message or moves_down):
                return self._post
            may_edit = self.edits < EDITS_A_TICK or not self.bot.clock_runs
            return (
                self._edit if may_edit and any(map(self.can_edit, shown.posted.values())) else None
            )
        if self.can_post and (self._nonce or self.is_buried):
            return self._post
        board = shown.posted.get(EVERYONE)
        is_owed = board and not self.missed and self._pings.is_owed(now, self._channel_id, board)
        return self._ping if is_owed else None

    async def _catch_up(self) -> None:
        try:
            while self._next_step():
                self.note(outcome := await self.bot.engine.look(self.row))
                self.proceed()
                if step := self._next_step():
                    await step(outcome)
                    self._failures = 0
        except DISCORD_FAILURES as error:
            await self._back_off(error)
        except StorageError:
            self._retry_at = self.bot.clock.now() + pause_after(1)
        except Exception as error:
            self._retry_at = NEVER  # Until the next interaction.
            if not isinstance(error, Gone):
                raise
        finally:
            self._is_running = False
        self.proceed()

    async def _edit(self, outcome: Outcome[S, E]) -> None:
        self.edits += 1
        board, posted = self.draw(outcome), self.shown.posted
        for viewer, old in [entry for entry in posted.items() if self.can_edit(entry[1])]:
            editing = self.messages.edit(self._channel_id, old, board)
            if not await self.write(outcome, editing, old.id, viewer):
                if posted.get(viewer) == old:
                    del posted[viewer]
            elif self.presenter.game.is_simultaneous:  # Nobody else would notice an edit.
                self.has_told(outcome.after.row)

    async def _post(self, outcome: Outcome[S, E]) -> None:
        """A try whose answer is lost is repeated under its nonce, so it leaves no second board."""
        board, urgency = self.draw(outcome), Urgency.DEADLINE if self.missed else Urgency.REDRAW
        is_repeat, nonce = bool(self._nonce), self._nonce or secrets.token_hex(8)

        async def post() -> Posted:
            self._nonce = nonce
            self._save()
            await self.bot.engine.behind.flush()
            posted = await self.messages.post(self.row.channel_id, board, urgency, nonce)
            self._nonce = None
            return posted

        request: Awaitable[Posted | None]
        if not is_repeat:
            request, edits = post(), None
        elif self.shown.adopt(posted := await post(), EVERYONE):
            self.shown.version = 0  # It may be the earlier try's, with an older board.
            request, edits = self.messages.edit(self.row.channel_id, posted, board), posted.id
        else:
            return
        if await self.write(outcome, request, edits):
            self.has_told(outcome.after.row)

    async def _ping(self, outcome: Outcome[S, E]) -> None:
        await self._pings.send(outcome, self._channel_id, self.shown.posted[EVERYONE])
        if self._stale_at == NEVER and self.presenter.seconds_true(outcome):
            self._stale_at = 0  # By now the board would say when time is up.

    def _try_posting_again(self) -> None:
        self.posting = "open"
        self.try_at_once()

    async def _back_off(self, error: Exception) -> None:
        self._failures += 1
        if code_of(error) == TOO_MANY_LATE_EDITS:
            self._failures, self._buried_id = 0, self.shown.public_id
        if may_pass(error):
            self._retry_at = self.bot.clock.now() + pause_after(max(1, self._failures))
            return
        self._nonce, self._refused_at = None, self.bot.clock.now()
        self.posting = "blocked" if code_of(error) in FORBIDDING_CODES else "quiet"
        if code_of(error) == UNKNOWN_CHANNEL and not self.row.owner_id:  # Or its owner moves it.
            await self.bot.engine.force(self.row, self.presenter.game.close("channel gone"))

    @property
    def _channel_id(self) -> int:
        return self.row.channel_id if self.can_post else NO_CHANNEL

    @property
    def _is_unsettled(self) -> bool:
        """Whether the bot is still to do something unasked, or a request may yet undo something."""
        is_coming = min(self._stale_at, self._pings.due_at) < NEVER
        is_owed = is_coming or self.missed or self._nonce or self.is_buried or self.shown.writes
        return bool(self.can_post and is_owed and self._retry_at < NEVER)

    def _now_shows(self, row: GameRow) -> None:
        self.shown.version = row.version
        if not any(version <= row.version for version in self.missed):
            clocks = self.bot.engine.turn_clocks
            if row.is_slow and not clocks.started_at(row):
                self.bot.spawn(self._give_a_whole_turn(row))
            clocks.start(row)

    async def _give_a_whole_turn(self, row: GameRow) -> None:
        if await self.bot.engine.downtime.make_up_for_a_late_board(row):
            self.redraw()  # It names the deadline.

    def _save(self) -> None:
        missed = [event for events in self.missed.values() for event in events]
        board = BoardRow(
            self.posting,
            self.shown.public_id or None,
            self._pings.posted.id if self._pings.posted else None,
            to_json(missed) if missed else None,
            self._nonce,
            self._pings.sent,
            int(self._is_unsettled),
            self.shown.version,
            self._unseen_moves.oldest_version_in(self.row),
            self.row.turn,
            self.row.turn_at if self.row.is_slow and self.has_shown_this_turn else 0,
        )
        if board != self._saved:
            # The rest can wait: after a kill, it costs a running game only one edit too many.
            soon = _urgent_in(board) != _urgent_in(self._saved) or self.row.deadline is None
            self.bot.places.save_board(self.row.id, board, soon=soon)
            self._saved = board


def _urgent_in(board: BoardRow) -> tuple[object, ...]:
    return board.posting, board.message_id, board.ping_id, board.missed, board.nonce
