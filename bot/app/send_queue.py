"""The one queue for requests that count towards Discord's global rate limit."""

import asyncio
import heapq
from collections import deque
from enum import IntEnum
from itertools import count

PER_SECOND = 40  # Of Discord's 50. The network can bunch up requests that left evenly.


class Urgency(IntEnum):
    DEADLINE = 0
    PING = 1
    REDRAW = 2
    TIDYING = 3


class SendQueue:
    def __init__(self) -> None:
        self._sent: deque[float] = deque(maxlen=PER_SECOND)
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    async def turn(self, urgency: Urgency) -> None:
        """Returns when one request may go. The most urgent go first, and then the oldest."""
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), turn))
        if not self._timer:
            self._let_through()
        await turn

    def _let_through(self) -> None:
        loop, self._timer = asyncio.get_running_loop(), None
        while self._waiting:
            if len(self._sent) == PER_SECOND and (wait := self._sent[0] + 1 - loop.time()) > 0:
                self._timer = loop.call_later(wait, self._let_through)
                return
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self._sent.append(loop.time())
                turn.set_result(None)
