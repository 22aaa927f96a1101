"""Moves that a crowd makes in one game at one moment. They share a commit, and so one sync.

Each goes through the pipeline as usual, from the game that the one before left. Nobody hears of any
until all are on disk.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.pipeline import Pipeline
from bot.engine.request import Outcome, Repeated, Request
from bot.engine.services import Services
from bot.engine.settings import Settings
from bot.engine.store import GameStore, StoredGame
from bot.games.contract import AnyGame, Step
from data.database import Conflict, Statement, StorageError, Transaction
from data.games import GameRow


@dataclass(slots=True)
class WaitingMove:
    request: Request
    action: Any
    result: Outcome[Any, Any] | StorageError | None = None  # With none, it has to go alone.


class _OpensAGame(Exception):
    """Such a move has to go alone."""


async def _place_nothing(*_: object) -> Transaction:
    raise _OpensAGame


class _Uncommitted(GameStore):
    """Collects the commits, to store the game once. That proves the row that they start from."""

    def __init__(self, stored: GameStore) -> None:
        self._stored = stored
        self._first: GameRow | None = None
        self._latest: StoredGame[Any] | None = None
        self._along: list[Statement] = []

    async def get(self, game_id: int, *, fresh: bool = False) -> StoredGame[Any]:
        return self._latest or await self._stored.get(game_id, fresh=fresh)

    async def commit(self, old: GameRow, new: StoredGame[Any], along: Transaction) -> None:
        self._first, self._latest = self._first or old, new
        self._along += along

    async def store(self) -> None:
        if self._first and self._latest:
            await self._stored.commit(self._first, self._latest, self._along)


async def play_together(
    services: Services,
    game: AnyGame,
    game_id: int,
    settings: Settings,
    moves: Sequence[WaitingMove],
) -> None:
    """Under the game's lock. It sets every move's result, or none."""
    games, outcomes = _Uncommitted(services.games), []
    heard: list[tuple[AnyGame, Step[Any, Any], GameRow]] = []
    together = replace(services, games=games, listeners=[lambda *move: heard.append(move)])
    try:
        for move in moves:
            current = await games.get(game_id)
            pipeline = Pipeline(together, game, current, settings, move.request, _place_nothing)
            outcomes.append(await pipeline.play(move.action))
        await games.store()
    except (Conflict, Repeated, _OpensAGame):
        return
    except StorageError as error:
        for move in moves:
            move.result = error
        return
    for move, outcome in zip(moves, outcomes, strict=True):
        move.result = outcome
    for each in heard:
        for listener in services.listeners:
            listener(*each)
