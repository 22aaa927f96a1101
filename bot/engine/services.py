"""What the requests of every game share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from bot.engine.bests import Bests
from bot.engine.clock import Clock, TurnClocks
from bot.engine.downtime import Downtime
from bot.engine.seasons import Seasons
from bot.engine.settings import Settings
from bot.engine.store import GameStore
from bot.engine.view import View
from bot.games.contract import AnyGame, MoveContext, Seat, Step
from data.database import Database
from data.games import GameRow
from data.wallets import Wallet

Computer: TypeAlias = Callable[[Any], Any]
"""Gives the action for a state in which a computer is to move, or None while it thinks."""

MoveListener: TypeAlias = Callable[[AnyGame, Step[Any, Any], GameRow], None]
"""Hears of each move once it is on disk."""


@dataclass(frozen=True, slots=True)
class Services:
    db: Database
    clock: Clock
    turn_clocks: TurnClocks
    downtime: Downtime
    games: GameStore
    seasons: Seasons
    bests: Bests
    computers: Mapping[str, Computer]
    listeners: Sequence[MoveListener]
    pauses: bool

    def move_context(
        self,
        game: AnyGame,
        view: View[Any],
        settings: Settings,
        now: float,
        wallets: Mapping[Seat, Wallet],
    ) -> MoveContext:
        row, running = view.row, view.is_running
        shown_at = self.turn_clocks.started_at(row)
        return MoveContext(
            waited=self.clock.elapsed(row.realm, shown_at, now) if running and shown_at else 0,
            idle=self.clock.elapsed(row.realm, row.moved_at, now) if running else 0,
            # A running game keeps the clock that it began with.
            turn_seconds=(running and row.turn_seconds) or game.turn_time(settings.turn_seconds),
            max_bet=settings.max_bet,
            pauses=self.pauses,
            free={seat: wallet.free for seat, wallet in wallets.items()},
            edition=game.edition,
            forgotten=() if running else view.forgotten,
        )
