"""The one engine that every game runs on: lock, apply the rules, commit, and only then answer."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.engine.admission import Limits
from bot.engine.batch import WaitingMove, play_together
from bot.engine.bests import Bests
from bot.engine.clock import Clock, TurnClocks
from bot.engine.dice import HighestFaces
from bot.engine.downtime import Downtime
from bot.engine.moves import Phrase
from bot.engine.outbox import Outbox
from bot.engine.pipeline import Pipeline
from bot.engine.request import Outcome, Placing, Request
from bot.engine.seasons import Seasons
from bot.engine.services import Computer, MoveListener, Services
from bot.engine.settings import SettingsStore
from bot.engine.store import GameStore, StoredGame
from bot.engine.view import View
from bot.games.contract import A, AnyGame, E, Game, MoveContext, S, Seat
from bot.games.refusal import Refused
from data import games, restrictions
from data.database import Database, StorageError, Unavailable
from data.games import GameRow, Person
from data.write_behind import WriteBehind

UNASKED_AT_ONCE = 16  # So that a crowd of timers leaves room for players.

AnyOutcome: TypeAlias = Outcome[Any, Any]


class Engine:
    """Games by id. A call that names one raises `Gone` if it is no longer stored."""

    def __init__(
        self,
        db: Database,
        clock: Clock,
        catalog: Iterable[AnyGame],
        *,
        pauses: bool = True,
        not_hosted: Collection[str] = (),
    ) -> None:
        self.db = db
        self.clock = clock
        self.catalog = {game.name: game for game in catalog}
        self.turn_clocks = TurnClocks(clock)
        self.downtime = Downtime(db, clock)
        self.behind = WriteBehind(db)
        self.outbox = Outbox(db, clock, self.behind)
        self.settings = SettingsStore(db, self.catalog.values(), not_hosted)
        self.seasons = Seasons(db, self.settings)
        self.bests = Bests(db)
        self.computers: dict[str, Computer] = {}
        self.listeners: list[MoveListener] = []
        self._games = GameStore(db, self.catalog)
        self._services = Services(
            db,
            clock,
            self.turn_clocks,
            self.downtime,
            self._games,
            self.seasons,
            self.bests,
            self.computers,
            self.listeners,
            pauses,
        )
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: dict[int, list[WaitingMove]] = {}  # For those locks.
        self._unasked = asyncio.Semaphore(UNASKED_AT_ONCE)

    async def play(
        self,
        game: Game[S, A, E],
        game_id: int,
        request: Request,
        action: A | Phrase | None,
        place: Placing,
    ) -> Outcome[S, E]:
        """Answers an interaction. With no action, it only brings the game up to date.

        A move on a game that is over, or on the id 0, can open a new one, which goes to `place`.
        """
        try:
            outcome = await self._play(game, game_id, request, action, place)
            self.turn_clocks.stop_if_over(outcome.after.row)
            new_id, address = outcome.after.row.id, request.address
            if new_id == game_id or (await self.settings.of(address.realm)).allows(address):
                return outcome
            # An admin forbade it as it was being stored, and so could not have seen it to end it.
            settled = await self._play(game, new_id, Request(address), None, place)
        except Unavailable:
            self.clock.restart()  # Nobody should lose a turn that they could not take.
            raise
        played = [*outcome.played, *settled.played]
        return replace(settled, before=outcome.before, played=played, caught_up=True)

    async def wake(self, row: GameRow) -> AnyOutcome:
        """Settles a deadline that has passed, and lets computers move."""
        return await self._unasked_for(row, Pipeline.wake)

    async def run_down_the_clock(self, row: GameRow) -> AnyOutcome:
        """Of a game that has been abandoned: every player who is on it runs out of time."""
        return await self._unasked_for(row, Pipeline.run_down_the_clock)

    async def force(self, row: GameRow, action: object, by: Person | None = None) -> AnyOutcome:
        """Applies an action to a running game, whatever the settings and the clock say."""
        return await self._unasked_for(row, lambda pipeline: pipeline.force(action), by)

    async def look(self, row: GameRow, by: Person | None = None) -> AnyOutcome:
        """The game as it is stored, with the hash of its next roll. Nothing moves."""
        return await self._unasked_for(row, Pipeline.look, by)

    async def view(self, game_id: int, *, fresh: bool = False) -> View[Any]:
        return (await self._games.get(game_id, fresh=fresh)).view

    def remembered(self, game_id: int) -> View[Any] | None:
        """The game as this process last saw it, for when there is no time to look."""
        stored = self._games.remembered(game_id)
        return stored.view if stored else None

    async def awaits_roll(self, view: View[Any], who: Person) -> bool:
        game = self.catalog[view.row.game]
        return game.awaits_roll(view.state, view.seat_for(who), await self._context(view))

    async def would_accept(self, view: View[Any], seat: Seat, action: object) -> bool:
        """Whether the rules would, of a move that needs no credits."""
        game, context = self.catalog[view.row.game], await self._context(view)
        try:
            game.apply(view.state, seat, action, HighestFaces(), context)
        except Refused:
            return False
        return True

    async def limits_on(self, user_id: int, realm: int) -> Limits:
        return Limits.among(await restrictions.of(self.db, user_id), realm, self.clock.now())

    async def running_in(self, realm: int) -> list[GameRow]:
        return await games.running_in(self.db, realm)

    async def running_of(self, game: str) -> list[GameRow]:
        """On this process's shards."""
        return await games.running_of(self.db, self.clock.shards, game)

    async def running_with(self, user_id: int) -> list[GameRow]:
        return await games.running_with(self.db, user_id)

    async def pull_timers_back(self) -> None:
        """At the start, since release 1.1.0 went by the host's clock, which may have been ahead."""
        await self.db.commit([games.pull_timers_back(self.clock.shards, self.clock.now())])

    def drop_from_cache(self, game_id: int) -> None:
        self._games.drop(game_id)

    def drop_cache(self) -> None:
        self._games.clear()
        self.settings.drop_cache()
        self.bests.drop_cache()

    async def _play(
        self,
        game: Game[S, A, E],
        game_id: int,
        request: Request,
        action: A | Phrase | None,
        place: Placing,
    ) -> Outcome[S, E]:
        realm = request.address.realm
        if not game_id:  # Nobody else has it, so it needs no lock.
            unopened = StoredGame(View.unopened(game, request.address), game.empty)
            settings = await self.settings.of(realm)
            return await Pipeline(self._services, game, unopened, settings, request, place).play(
                action
            )
        move = WaitingMove(request, action)
        waiting = self._waiting.setdefault(game_id, []) if game.is_simultaneous else []
        waiting.append(move)
        async with self._lock(game_id):
            # The first of a crowd plays for all.
            crowd = self._waiting.pop(game_id) if self._waiting.get(game_id) is waiting else []
            settings = await self.settings.of(realm)
            if crowd:
                await play_together(self._services, game, game_id, settings, crowd)
            if isinstance(move.result, StorageError):
                raise move.result
            if move.result:
                return move.result
            current = await self._games.get(game_id)
            return await Pipeline(self._services, game, current, settings, request, place).play(
                action
            )

    async def _unasked_for(
        self,
        row: GameRow,
        work: Callable[[Pipeline[Any, Any, Any]], Awaitable[AnyOutcome]],
        by: Person | None = None,
    ) -> AnyOutcome:
        async with self._unasked, self._lock(row.id):
            try:
                settings, current = await self.settings.of(row.realm), await self._games.get(row.id)
                game, request = self.catalog[row.game], Request(row.address, by)
                outcome = await work(Pipeline(self._services, game, current, settings, request))
            except Unavailable:
                self.clock.restart()
                raise
        self.turn_clocks.stop_if_over(outcome.after.row)
        return outcome

    def _lock(self, game_id: int) -> asyncio.Lock:
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def _context(self, view: View[Any]) -> MoveContext:
        game, settings = self.catalog[view.row.game], await self.settings.of(view.row.realm)
        return self._services.move_context(game, view, settings, self.clock.now(), {})
