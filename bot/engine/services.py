"""What the requests of every channel share."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from bot.engine.bests import Bests
from bot.engine.cache import GameCache
from bot.engine.channel_game import ChannelGame
from bot.engine.clock import Clock
from bot.engine.seasons import Seasons
from bot.engine.settings import Settings
from bot.games.contract import AnyGame, MoveContext, Seat, Step
from data.database import Database
from data.wallets import Wallet

Computer: TypeAlias = Callable[[Any], Any]
"""Gives the action for a state in which a computer is to move, or None while it thinks."""

MoveListener: TypeAlias = Callable[[AnyGame, Step[Any, Any]], None]
"""Hears of each move once it is on disk."""


@dataclass(frozen=True, slots=True)
class Services:
    db: Database
    clock: Clock
    games: GameCache
    seasons: Seasons
    bests: Bests
    computers: Mapping[str, Computer]
    listeners: Sequence[MoveListener]
    pauses: bool
    catalog: Collection[AnyGame]

    def siblings(self, game: AnyGame) -> list[AnyGame]:
        """The other games of its family."""
        return [other for other in self.catalog if other.family == game.family and other != game]

    def move_context(
        self,
        game: AnyGame,
        current: ChannelGame[Any],
        settings: Settings,
        now: float,
        wallets: Mapping[Seat, Wallet],
    ) -> MoveContext:
        row, running = current.row, current.is_running
        idle = waited = self.clock.elapsed(row.realm, row.turn_at, now) if running else 0
        if running and row.moved_at != row.turn_at:
            idle = self.clock.elapsed(row.realm, row.moved_at, now)
        return MoveContext(
            waited=waited,
            idle=idle,
            turn_seconds=current.turn_seconds(game, settings),
            max_bet=settings.max_bet,
            pauses=self.pauses,
            free={seat: wallet.free for seat, wallet in wallets.items()},
            edition=game.edition,
            forgotten=() if running else current.forgotten,
        )
