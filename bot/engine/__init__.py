"""The one engine that every game runs on: lock, apply the rules, commit, and only then answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.engine.channel_game import Outcome, Phrase, Request, Table
from bot.engine.clock import Clock
from bot.engine.pipeline import Sitting
from bot.engine.settings import Settings, SettingsBook
from bot.games.contract import A, E, Game, Refused, S, Seat, Terms
from data import games, logs
from data.database import Conflict, Database, Transaction, Unavailable
from data.games import Address, GameRow, Reach
from data.wallets import Wallet

ATTEMPTS = 8
TABLES_CACHED = 4096
ALREADY_COUNTED = "That has been counted already."
NOT_STORED = "That could not be saved, so it did not count. Try again in a moment."

Computer: TypeAlias = Callable[[Any], Any]
"""Gives the action for a state in which a computer is to move, or None while it thinks."""

log = logging.getLogger(__name__)


class Repeated(Exception):
    """This interaction has been applied before."""


class Engine:
    """Cached tables are only a guess: a commit proves one right, and anything else rereads it."""

    def __init__(self, db: Database, clock: Clock, *, pauses: bool = True) -> None:
        self.db = db
        self.clock = clock
        self.settings = SettingsBook(db)
        self.computers: dict[str, Computer] = {}
        self.on_move: Callable[[str], None] = lambda game: None
        self._pauses = pauses
        self._tables: LRUCache[tuple[int, str], Table[Any]] = LRUCache(TABLES_CACHED)
        self._locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

    async def play(
        self, game: Game[S, A, E], request: Request, action: A | Phrase | None
    ) -> Outcome[S, E]:
        """Answers an interaction. With no action, it only brings the game up to date."""
        return await self._sit(game, request, lambda sitting: sitting.play(action))

    async def wake(self, game: Game[S, A, E], address: Address) -> Outcome[S, E]:
        """Settles a deadline that has passed, and lets computers move."""
        return await self._sit(game, Request(address), Sitting.wake)

    async def impose(self, game: Game[S, A, E], request: Request, action: A) -> Outcome[S, E]:
        """Applies an action from outside the channel, whatever the settings and the clock say."""

        async def work(sitting: Sitting[S, A, E]) -> None:
            await sitting.replace_retired_seed()
            await sitting.apply(action, request.person)
            sitting.moved = True

        return await self._sit(game, request, work)

    async def keep_untold(
        self, game: Game[S, A, E], table: Table[S], events: list[E], reach: Reach
    ) -> None:
        """Saves what could not be posted for the channel's next interaction."""
        request = Request(table.row.address)
        await self._sit(game, request, lambda sitting: sitting.keep_untold(table, events, reach))

    async def due(self) -> list[Address]:
        now = self.clock.now()
        found = await games.due(self.db, self.clock.shards, now + 0.01, self.clock.healthy_for(now))
        return [address for address in found if self.clock.is_connected(address.realm)]

    async def peek(self, game: Game[S, A, E], address: Address, *, fresh: bool = False) -> Table[S]:
        key = address[:2]
        if not fresh and (cached := self._tables.get(key)):
            return cached
        stored = await games.load(self.db, *key)
        table = Table.read(game, stored) if stored else Table(GameRow(*address), game.empty, {})
        self._tables[key] = table
        return table

    def drop_cache(self) -> None:
        self._tables.clear()
        self.settings.drop_cache()

    def terms(
        self, table: Table[S], settings: Settings, now: float, held: Mapping[Seat, Wallet]
    ) -> Terms:
        row, running = table.row, table.is_running
        return Terms(
            waited=self.clock.elapsed(row.realm, row.turn_at, now) if running else 0,
            idle=self.clock.elapsed(row.realm, row.moved_at, now) if running else 0,
            turn_seconds=row.allowance if running and row.hurried else settings.turn_seconds,
            max_bet=settings.max_bet,
            pauses=self._pauses,
            free={seat: wallet.free for seat, wallet in held.items()},
        )

    async def store(self, table: Table[S], transaction: Transaction) -> Table[S]:
        key = (table.row.channel_id, table.row.game)
        self._tables.pop(key, None)
        await self.db.commit(transaction)
        self._tables[key] = table
        return table

    async def _sit(
        self,
        game: Game[S, A, E],
        request: Request,
        work: Callable[[Sitting[S, A, E]], Awaitable[None]],
    ) -> Outcome[S, E]:
        address = request.address
        async with self._locks.setdefault(address[:2], asyncio.Lock()):
            try:
                settings = await self.settings.of(address.realm)
                sitting = Sitting(self, game, request, settings, await self.peek(game, address))
                await self._persist(game, request, sitting, work)
                return await sitting.conclude()
            except Unavailable:
                self.clock.restart()  # Nobody should lose a turn that they could not take.
                raise

    async def _persist(
        self,
        game: Game[S, A, E],
        request: Request,
        sitting: Sitting[S, A, E],
        work: Callable[[Sitting[S, A, E]], Awaitable[None]],
    ) -> None:
        """Does the work, again from the stored table whenever the cached one proves stale."""
        outcome = sitting.outcome
        for _ in range(ATTEMPTS):
            conflict = False
            try:
                await work(sitting)
            except Refused as refusal:
                outcome.refusal = refusal
            except Exception as error:
                if sitting.moved:
                    # The move stands. The timer loop will let the computer reply.
                    log.exception("A computer could not reply in channel %d", request.address[0])
                    return
                conflict = isinstance(error, Conflict)
                if not conflict:
                    if not outcome.scenes or not isinstance(error, Unavailable):
                        raise
                    self.clock.restart()
                    outcome.refusal = Refused(NOT_STORED)
                    return
            else:
                if outcome.table is not outcome.before:
                    return
            if request.interaction_id and await logs.has_move(self.db, request.interaction_id):
                raise Repeated
            stored = await self.peek(game, request.address, fresh=True)
            if not conflict and stored.row == outcome.table.row:
                return
            if outcome.table is outcome.before:
                outcome.before = stored
            outcome.table, outcome.refusal = stored, None
        raise Conflict("The game kept changing.")
