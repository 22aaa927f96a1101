"""The engine with no Discord, on a clock that the test winds."""

import itertools

from bot.engine import Engine
from bot.engine.clock import Clock
from bot.engine.request import Request
from bot.engine.view import View
from bot.games.catalog import GAMES
from bot.places import Places
from bot.records.record import MAX_BYTES, Record
from data import logs
from data.games import Address, Person

REALM = 1 << 22
_interaction_ids = itertools.count(1)


class Bench:
    def __init__(self, db, now=1_800_000_000.0):
        self.db = db
        self.now = now
        self.engine = Engine(db, Clock(lambda: self.now), GAMES.values())
        self.engine.clock.connected(0)
        self.places = Places(self.engine)

    def request(self, game, user, channel=1, drawn_for=None):
        person = Person(user, f"P{user}") if user else None
        return Request(
            Address(channel, game.name, REALM), person, next(_interaction_ids), drawn_for
        )

    async def play(self, game, user, action, channel=1, drawn_for=None):
        return await self.submit(game, self.request(game, user, channel, drawn_for), action)

    async def submit(self, game, request, action):
        """Its board is shown at once."""
        outcome = await self.places.play(game, request, action)
        self.engine.turn_clocks.start(outcome.after.row)
        return outcome

    async def stored(self, game, channel=1):
        for place in await self.places.in_channel(channel, fresh=True):
            if place.row.game == game.name:
                return await self.engine.view(place.row.id, fresh=True)
        return View.unopened(game, Address(channel, game.name, REALM))

    async def ended_logs(self):
        ended = "SELECT id, channel_id FROM logs WHERE ended_at IS NOT NULL ORDER BY id"
        return [
            await logs.read_ended(self.db, *key, MAX_BYTES) for key in await self.db.fetch(ended)
        ]

    async def records(self):
        return [Record.of(log) for log in await self.ended_logs()]

    async def count(self, table):
        return (await self.db.fetch(f"SELECT count(*) FROM {table}"))[0][0]
