"""The stored games that the scenes start from. Person N plays in channel N."""

import asyncio
import time
from collections.abc import Sequence

from benchmarks import history
from bot.coach import computer
from bot.engine import Engine
from bot.engine.clock import Clock
from bot.engine.request import Request
from bot.engine.settings import Settings
from bot.games.catalog import GAMES
from bot.games.pig import PIG, actions
from bot.games.pig.state import Pig
from bot.places import Places
from data.database import Database, Statement
from data.games import Address, Person

REALM = 2 << 22
FIRST = 1000


class Games:
    def __init__(self, db: Database, realm: int = REALM) -> None:
        self.db = db
        self._realm = realm
        self._places = Places(Engine(db, Clock(time.time), GAMES.values()))
        self._places.engine.computers[PIG.name] = lambda game: computer.plan(game, lambda _: None)

    async def _play(self, channel_id: int, action: actions.Action, user_id: int = 0) -> Pig:
        person = Person(user_id or channel_id, f"P{user_id or channel_id}")
        request = Request(Address(channel_id, PIG.name, self._realm), person)
        return (await self._places.play(PIG, request, action)).after.state

    async def deadlines(self, channel_ids: Sequence[int], due_in: float) -> None:
        async def on_the_clock(channel_id: int) -> None:
            await self._play(channel_id, actions.Start())
            await self._play(channel_id, actions.Join(), user_id=1)
            await self._play(channel_id, actions.Roll())

        await asyncio.gather(*map(on_the_clock, channel_ids))
        sql = "UPDATE games SET deadline = ?, turn_at = ?, grace = 0 WHERE on_the_clock = 1"
        due_at = time.time() + due_in
        await self.db.commit(
            [Statement(sql, (due_at, due_at - Settings().turn_seconds)), history.ALL_SHOWN]
        )

    async def waiting_for_the_solver(self, channel_ids: Sequence[int]) -> None:
        async def thinking(channel_id: int) -> None:
            await self._play(channel_id, actions.Start(500, 2 + channel_id % 99, "perfect"))
            if (await self._play(channel_id, actions.Roll())).turn_total:
                await self._play(channel_id, actions.Hold())

        await asyncio.gather(*map(thinking, channel_ids))

    async def against_nine_computers(self, channel_id: int, target: int) -> None:
        game = await self._play(channel_id, actions.Start(target, 100))
        for _ in range(9):
            await self._play(channel_id, actions.AddComputer("steady"))
        while not game.ending:
            game = await self._play(
                channel_id, actions.Hold() if game.turn_total else actions.Roll()
            )

    async def long_log(self, channel_id: int, moves: int) -> None:
        game = await self._play(channel_id, actions.Start(2))
        while not game.ending:
            game = await self._play(channel_id, actions.Roll())
        await history.lengthen(self.db, channel_id, moves)
