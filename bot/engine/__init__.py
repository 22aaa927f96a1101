"""The one engine that every game runs on: lock, apply the rules, commit, and only then answer."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.engine.batch import WaitingMove, play_together
from bot.engine.bests import Bests
from bot.engine.cache import GameCache
from bot.engine.channel_game import ChannelGame
from bot.engine.clock import Clock
from bot.engine.moves import Phrase
from bot.engine.pipeline import Pipeline
from bot.engine.request import ChannelTaken, Outcome, Request
from bot.engine.seasons import Seasons
from bot.engine.services import Computer, MoveListener, Services
from bot.engine.settings import SettingsStore
from bot.engine.unasked import UnaskedPipeline
from bot.games.contract import A, AnyGame, E, Game, S, Seat
from data import boards, games
from data.database import Database, StorageError, Unavailable
from data.games import Address, PostingAccess

UNASKED_AT_ONCE = 16  # So that a crowd of timers leaves room for players.

T = TypeVar("T")
P = TypeVar("P", bound=Pipeline[Any, Any, Any])


class Engine:
    def __init__(
        self, db: Database, clock: Clock, catalog: Collection[AnyGame], *, pauses: bool = True
    ) -> None:
        self.db = db
        self.clock = clock
        self.settings = SettingsStore(db)
        self.seasons = Seasons(db, self.settings)
        self.bests = Bests(db)
        self.computers: dict[str, Computer] = {}
        self.listeners: list[MoveListener] = []
        self._games = GameCache(db)
        self._services = Services(
            db,
            clock,
            self._games,
            self.seasons,
            self.bests,
            self.computers,
            self.listeners,
            pauses,
            catalog,
        )
        self._locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()
        self._waiting: dict[tuple[int, str], list[WaitingMove]] = {}  # For those locks.
        self._unasked = asyncio.Semaphore(UNASKED_AT_ONCE)

    async def play(
        self, game: Game[S, A, E], request: Request, action: A | Phrase | None
    ) -> Outcome[S, E]:
        """Answers an interaction. With no action, it only brings the game up to date."""
        outcome = await self._play(game, request, action)
        if isinstance(outcome.refusal, ChannelTaken):
            holder = outcome.refusal.by
            its_address = request.address._replace(game=holder.name)
            if await self._run_unasked(holder, Request(its_address), UnaskedPipeline.make_room):
                outcome = replace(await self._play(game, request, action), displaced=its_address)
        address, after = request.address, outcome.after
        is_new = after.is_running and after.row.log_id != outcome.before.row.log_id
        if not is_new or (await self.settings.of(address.realm)).allows(address):
            return outcome
        # An admin forbade it as it was being stored, and so could not have seen it to end it.
        settled = await self._play(game, Request(address), None)
        played = [*outcome.played, *settled.played]
        return replace(settled, before=outcome.before, played=played, caught_up=True)

    async def wake(self, game: Game[S, A, E], address: Address) -> Outcome[S, E]:
        """Settles a deadline that has passed, and lets computers move. It is then untold."""
        return await self._run_unasked(game, Request(address), UnaskedPipeline.wake)

    async def force(
        self, game: Game[S, A, E], request: Request, action: A, *, is_news: bool = True
    ) -> Outcome[S, E]:
        """Applies an action whatever the settings and the clock say. News is then untold."""
        return await self._run_unasked(game, request, lambda each: each.force(action, is_news))

    async def let_computers_move(self, game: Game[S, A, E], address: Address) -> Outcome[S, E]:
        return await self._run_unasked(game, Request(address), UnaskedPipeline.let_computers_move)

    async def look(self, game: Game[S, A, E], address: Address) -> Outcome[S, E]:
        """The game as it is stored, with the seed of its next roll. Nothing moves."""
        return await self._run_unasked(game, Request(address), UnaskedPipeline.look)

    async def recall_untold(self, game: Game[S, A, E], address: Address) -> Outcome[S, E]:
        """The game as it is stored, with whatever is untold as if it had just been played."""
        return await self._run_unasked(game, Request(address), UnaskedPipeline.recall_untold)

    async def keep_untold(
        self, game: Game[S, A, E], unseen: Outcome[S, E], access: PostingAccess
    ) -> None:
        """Saves what could not be posted. Until it is told, nobody runs out of time."""
        request = Request(unseen.after.row.address)
        await self._run_unasked(game, request, lambda each: each.keep_untold(unseen, access))

    async def mark_told(self, game: Game[S, A, E], seen: Outcome[S, E]) -> Outcome[S, E]:
        """The turn of whoever is up starts only now."""
        request = Request(seen.after.row.address)
        return await self._run_unasked(game, request, lambda pipeline: pipeline.mark_told(seen))

    async def peek(
        self, game: Game[S, A, E], address: Address, *, fresh: bool = False
    ) -> ChannelGame[S]:
        return await self._games.get(game, address, fresh=fresh)

    def remembered(self, address: Address) -> ChannelGame[Any] | None:
        """The game as this process last saw it, for when there is no time to look."""
        return self._games.remembered(address)

    async def awaits_roll(
        self, game: Game[S, Any, Any], current: ChannelGame[S], seat: Seat
    ) -> bool:
        settings = await self.settings.of(current.row.realm)
        context = self._services.move_context(game, current, settings, self.clock.now(), {})
        return game.awaits_roll(current.state, seat, context)

    async def due(self) -> list[Address]:
        now = self.clock.now()
        found = await games.due(self.db, self.clock.shards, now + 0.01, self.clock.healthy_for(now))
        return [address for address in found if self.clock.is_connected(address.realm)]

    async def pull_timers_back(self) -> None:
        """At the start, since release 1.1.0 went by the host's clock, which may have been ahead."""
        await self.db.commit([games.pull_timers_back(self.clock.shards, self.clock.now())])

    async def running_in(self, realm: int) -> list[Address]:
        return await games.running_in(self.db, realm)

    async def running_with(self, user_id: int) -> list[Address]:
        return await games.running_with(self.db, user_id)

    async def board_message(self, address: Address, version: int) -> int | None:
        return await boards.message_at(self.db, address, version)

    async def unsettled_boards(self, game: Game[S, A, E]) -> dict[Address, bool]:
        return await boards.unsettled(self.db, self.clock.shards, game.name)

    async def save_board_messages(self, messages: Iterable[boards.BoardMessage]) -> None:
        await self.db.commit([boards.save_message(message) for message in messages])

    def drop_cache(self) -> None:
        self._games.clear()
        self.settings.drop_cache()
        self.bests.drop_cache()

    async def _play(
        self, game: Game[S, A, E], request: Request, action: A | Phrase | None
    ) -> Outcome[S, E]:
        if game.is_simultaneous:
            move, key = WaitingMove(request, action), request.address[:2]
            waiting = self._waiting.setdefault(key, [])
            waiting.append(move)
            async with self._locked(request.address):
                if self._waiting.get(key) is waiting:  # The first of them plays for all.
                    del self._waiting[key]
                    settings = await self.settings.of(request.address.realm)
                    await play_together(self._services, game, settings, waiting)
                if isinstance(move.result, StorageError):
                    raise move.result
                if move.result:
                    return move.result
        return await self._run(Pipeline, game, request, lambda each: each.play(action))

    async def _run_unasked(
        self,
        game: Game[S, A, E],
        request: Request,
        work: Callable[[UnaskedPipeline[S, A, E]], Awaitable[T]],
    ) -> T:
        async with self._unasked:
            return await self._run(UnaskedPipeline, game, request, work)

    async def _run(
        self,
        kind: type[P],
        game: Game[S, A, E],
        request: Request,
        work: Callable[[P], Awaitable[T]],
    ) -> T:
        address = request.address
        async with self._locked(address):
            settings = await self.settings.of(address.realm)
            current = await self._games.get(game, address)
            return await work(kind(self._services, game, request, settings, current))

    @asynccontextmanager
    async def _locked(self, address: Address) -> AsyncIterator[None]:
        async with self._locks.setdefault(address[:2], asyncio.Lock()):
            try:
                yield
            except Unavailable:
                self.clock.restart()  # Nobody should lose a turn that they could not take.
                raise
