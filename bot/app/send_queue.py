"""The one queue for requests that count towards Discord's global rate limit."""

import asyncio
import heapq
from collections import deque
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from enum import IntEnum
from itertools import count

PER_SECOND = 40  # Of Discord's 50. The rest is for logging in, publishing and discord.py's retries.
STALLED_SECONDS = 2  # By then it has arrived, and discord.py is waiting to retry it.


class Urgency(IntEnum):
    DEADLINE = 0
    PING = 1
    REDRAW = 2
    TIDYING = 3


class SendQueue:
    """A request holds a slot until a second after its answer, or after it has stalled.

    Counting from when it left would not do, since requests that leave evenly can arrive together.
    """

    def __init__(self, share: float = 1) -> None:
        """`share` is this process's part of the limit, which is the token's."""
        slots = max(1, int(PER_SECOND * share))
        self._rest_seconds = max(1, 1 / (PER_SECOND * share))
        # A process that was killed a moment ago may have used up this second's requests.
        rested_at = asyncio.get_running_loop().time() + 1
        self._resting_until = deque([rested_at] * min(slots, PER_SECOND))
        self._free = slots - len(self._resting_until)
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def slot(self, urgency: Urgency) -> AsyncIterator[None]:
        """For one request. The most urgent go first, and then the oldest."""
        loop = asyncio.get_running_loop()
        granted = loop.create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), granted))
        self._let_through()
        is_held = True

        def release() -> None:
            nonlocal is_held
            if is_held and not granted.cancelled():
                is_held = False
                self._resting_until.append(loop.time() + self._rest_seconds)
                self._let_through()

        with ExitStack() as stack:
            stack.callback(release)
            await granted
            stack.callback(loop.call_later(STALLED_SECONDS, release).cancel)
            yield

    def _let_through(self) -> None:
        loop = asyncio.get_running_loop()
        while self._resting_until and self._resting_until[0] <= loop.time():
            self._resting_until.popleft()
            self._free += 1
        while self._waiting and self._free:
            *_, granted = heapq.heappop(self._waiting)
            if not granted.cancelled():
                self._free -= 1
                granted.set_result(None)
        if self._timer:
            self._timer.cancel()
        if self._waiting and self._resting_until:
            self._timer = loop.call_at(self._resting_until[0], self._let_through)
