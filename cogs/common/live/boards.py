"""The board task of every game that has been played lately."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.engine import AnyOutcome
from bot.engine.request import Gone
from cogs.common.cards.card import Card
from cogs.common.interactions import permissions
from cogs.common.interactions.reply import TOKEN_SECONDS, Interaction
from cogs.common.live.answers import Answer, AnyTask, Pressed
from cogs.common.live.messages import Keepsake, Messages
from cogs.common.live.presenter import Presenter
from cogs.common.live.reminders import Reminders
from cogs.common.live.task import BoardTask
from cogs.common.live.unseen_moves import UnseenMoves
from data.database import StorageError
from data.games import GameRow
from data.outbox import Entry
from data.places import BoardRow

CONCLUDED_SECONDS = 10  # For any answer that is still to be drawn, once a game has been replaced.


class LiveBoards:
    def __init__(self, bot: Dicehall) -> None:
        self.presenters: dict[str, Presenter[Any, Any]] = {}
        self.messages = Messages(bot)
        self.unseen_moves = UnseenMoves()
        self.has_resumed = False
        self._bot = bot
        self._tasks: dict[int, AnyTask] = {}
        bot.places.on_replaced = self._conclude
        bot.places.on_ended_for_room = self._show_its_end
        bot.engine.outbox.handlers["remind"] = Reminders(bot, self._look_at).remind
        bot.engine.outbox.afterwards["rate"] = lambda entry: bot.spawn(self._show_ratings(entry))

    async def of(self, row: GameRow) -> AnyTask:
        if task := self._tasks.get(row.id):
            return task
        saved = None
        with suppress(StorageError):  # A move that is stored must be answered all the same.
            saved = await self._bot.places.board_of(row.id)
        return self.at(row, saved or BoardRow())

    def at(self, row: GameRow, saved: BoardRow) -> AnyTask:
        if not (task := self._tasks.get(row.id)):
            presenter = self.presenters[row.game]
            task = self._tasks[row.id] = BoardTask(
                self._bot, self.messages, self.unseen_moves, presenter, row, saved
            )
        return task

    async def answer(
        self, interaction: Interaction, outcome: AnyOutcome, pressed: Pressed
    ) -> Answer:
        before, after = outcome.before.row, outcome.after.row
        if before.id == after.id:
            return Answer(await self.of(before), interaction, outcome, pressed)
        task = self.at(after, new_board(interaction))
        if old := self._tasks.get(before.id):
            task.posting = old.posting
            if not old.can_post:  # Or else its own board shows how it ended.
                outcome = old.with_what_was_missed(outcome)
        return Answer(task, interaction, outcome, pressed)

    async def announce(self, outcome: AnyOutcome) -> None:
        (await self.of(outcome.before.row)).announce(outcome)

    async def recall_unseen_moves(self) -> None:
        """Before the first command can arrive."""
        for user_id, row, version in await self._bot.places.unseen_moves():
            self.unseen_moves.add_from_the_last_process(
                user_id, row, version, self._bot.clock.now()
            )

    async def resume(self) -> None:
        """Takes up what the last process left undone."""
        for _, row, saved in await self._bot.places.unsettled():
            if row.id not in self._tasks:
                task = self.at(row, saved)
                if row.deadline is None and saved.shown_version < row.version and not saved.nonce:
                    task.move_down()  # So that its result is a new message, and can notify.
                task.proceed()
        self.has_resumed = True

    def tick(self, now: float) -> None:
        self.messages.tick(now)
        self.unseen_moves.tick(now, self._is_behind)
        for game_id, task in list(self._tasks.items()):
            task.tick(now)
            kept_for = CONCLUDED_SECONDS if task.is_concluded else TOKEN_SECONDS
            if task.used_at < now - kept_for and task.is_idle:
                del self._tasks[game_id]

    def drop_from_memory(self, user_id: int) -> None:
        self.messages.forgettings += 1
        self.messages.presence.drop_from_memory(user_id)
        self.unseen_moves.drop_from_memory(user_id)

    async def _show_ratings(self, rated: Entry) -> None:
        with suppress(Gone):
            if row := await self._bot.places.game_of(rated.subject):
                await self._look_at(row)

    async def _look_at(self, row: GameRow) -> tuple[AnyTask, AnyOutcome]:
        task = await self.of(row)  # First, since a look can change the game's seed and version.
        task.announce(outcome := await self._bot.engine.look(row))
        return task, outcome

    def _is_behind(self, row: GameRow) -> bool:
        task = self._tasks.get(row.id)
        return task.is_behind if task else not self.has_resumed

    def _conclude(self, ended: AnyOutcome, saved: BoardRow) -> None:
        task = self.at(ended.after.row, saved)
        task.note(ended)
        rows = task.presenter.lasting_buttons(ended.after)

        def result(outcome: AnyOutcome) -> Card:
            return replace(task.presenter.board(outcome, task.can_post), rows=rows)

        board = replace(result(ended), without_names=lambda: result(ended.without_names()))
        task.conclude(Keepsake(board, self.messages.forgettings, is_a_result=True))

    def _show_its_end(self, outcome: AnyOutcome, saved: BoardRow) -> None:
        task = self.at(outcome.before.row, saved)
        task.note(outcome)
        task.proceed()


def new_board(interaction: Interaction, message_id: int | None = None) -> BoardRow:
    """Of a game that this interaction opens."""
    return BoardRow("open" if permissions.is_installed(interaction) else "quiet", message_id)


def live_boards(bot: Dicehall) -> LiveBoards:
    if not isinstance(bot.boards, LiveBoards):
        bot.boards = LiveBoards(bot)
    return bot.boards
