"""The live boards of one game, in every channel that has played lately."""

from typing import Any, Generic

from bot.app.client import Dicehall
from bot.games.contract import E, Game, S
from cogs.common.interactions.reply import TOKEN_SECONDS
from cogs.common.live.board import LiveBoard
from cogs.common.live.crowd import CrowdBoard
from cogs.common.live.presenter import Presenter
from data.games import Address


class LiveBoards(Generic[S, E]):
    def __init__(self, bot: Dicehall, game: Game[S, Any, E], view: Presenter[S, E]) -> None:
        self._bot = bot
        self._game = game
        self._view = view
        self._boards: dict[int, LiveBoard[S, E]] = {}

    def at(self, address: Address) -> LiveBoard[S, E]:
        if not (board := self._boards.get(address.channel_id)):
            kind = CrowdBoard if self._game.is_simultaneous else LiveBoard
            board = kind(self._bot, self._game, self._view, address)
            self._boards[address.channel_id] = board
        return board

    def has_news_pending(self, address: Address) -> bool:
        board = self._boards.get(address.channel_id)
        return bool(board and board.news.is_pending)

    async def resume(self) -> None:
        """Takes up the pings and countdowns that the last process left."""
        for address, pinged in (await self._bot.engine.unsettled_boards(self._game)).items():
            self.at(address).resume(pinged)

    def tick(self, now: float) -> None:
        for board in self._boards.values():
            board.tick(now)

    async def save(self) -> None:
        """Stores which messages they are, all in one commit, and lets go of the idle ones."""
        idle_since = self._bot.clock.now() - TOKEN_SECONDS
        unsaved = {}
        for channel_id, board in list(self._boards.items()):
            if message := board.unsaved():
                unsaved[board] = message
            elif board.used_at < idle_since:
                del self._boards[channel_id]
        if unsaved:
            await self._bot.engine.save_board_messages(unsaved.values())
        for board, message in unsaved.items():
            board.saved = message
