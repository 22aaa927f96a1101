"""Time as players experience it: it stands still while they cannot reach the bot."""

from collections import defaultdict, deque
from collections.abc import Callable

from data.games import Shards

OUTAGES_KEPT = 100
MICROSECOND = 1e-6
SLOWEST = 0.95  # Its rate while it waits for a wall clock that was set back to catch up.


class Clock:
    def __init__(self, wall: Callable[[], float], steady: Callable[[], float]) -> None:
        """`steady` counts seconds from any moment, and cannot be set."""
        self.shards = Shards()
        self._wall, self._steady = wall, steady
        self._last = self._last_steady = 0.0
        self.lead = 0.0  # Over the wall clock, at the last reading.
        self._healthy_since = wall()
        self._connected: set[int] = set()
        self._down_since: dict[int, float] = {}
        self._outages: dict[int, deque[tuple[float, float]]] = defaultdict(
            lambda: deque(maxlen=OUTAGES_KEPT)
        )

    def now(self) -> float:
        """The wall's time, except that it never stops or goes back."""
        steady = max(self._steady(), self._last_steady)
        passed, self._last_steady = steady - self._last_steady, steady
        wall = self._wall()
        self._last = max(wall, self._last + max(SLOWEST * passed, MICROSECOND))
        self.lead = self._last - wall
        return self._last

    def restart(self) -> None:
        """After trouble of unknown length, every timer gets its full allowance again."""
        self._healthy_since = self.now()

    def connected(self, shard: int) -> None:
        if shard not in self._connected:
            self._connected.add(shard)
            self._outages[shard].append((self._down_since.pop(shard, 0), self.now()))

    def disconnected(self, shard: int) -> None:
        if shard in self._connected:
            self._connected.remove(shard)
            self._down_since[shard] = self.now()

    def is_connected(self, realm: int) -> bool:
        shard = self.shards.of(realm)
        return shard in self._connected or shard not in self.shards.ids

    @property
    def all_connected(self) -> bool:
        return self._connected.issuperset(self.shards.ids)

    def healthy_for(self, now: float) -> int:
        return _whole_seconds(now - self._healthy_since)

    def elapsed(self, realm: int, since: float, now: float) -> int:
        """Seconds between the two moments in which this realm could have played."""
        since = max(since, self._healthy_since)
        shard = self.shards.of(realm)
        if not self.is_connected(realm):
            now = self._down_since.get(shard, 0)
        seconds = now - since
        for start, end in reversed(self._outages[shard]):
            if end <= since:
                break
            seconds -= end - max(start, since)
        return _whole_seconds(seconds)


def _whole_seconds(seconds: float) -> int:
    return max(0, int(seconds + 0.01))  # The margin absorbs rounding and `now`'s nudges.
