"""The queue for one kind of heavy job. With one job to a person, everybody takes turns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.games.refusal import Refused
from bot.text.messages import say

STILL_WORKING = say("Your last request of this kind is still under way. Wait for its answer.")
TOO_BUSY = say("Dicehall is too busy for that right now. Try again in a minute.")


class Turns:
    def __init__(self, at_once: int, most_people: int | None = None) -> None:
        self._running = asyncio.Semaphore(at_once)
        self._most_people = most_people
        self._people: set[int] = set()

    @asynccontextmanager
    async def take(self, user_id: int) -> AsyncIterator[None]:
        if user_id in self._people:
            raise Refused(STILL_WORKING)
        if len(self._people) == self._most_people:
            raise Refused(TOO_BUSY)
        self._people.add(user_id)
        try:
            async with self._running:
                yield
        finally:
            self._people.remove(user_id)
