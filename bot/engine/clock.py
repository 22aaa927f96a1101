"""The time, and how much of it players have had: none while they cannot reach the bot."""

import math
from collections import defaultdict, deque
from collections.abc import Callable

from msgspec import Struct

from data.games import GameRow, Shards

OUTAGES_KEPT = 100
MICROSECOND = 1e-6
ASLEEP_SECONDS = 30  # A gap this long means that the machine slept or the process was stopped.


class Clock:
    def __init__(self, steady: Callable[[], float]) -> None:
        """`steady` counts seconds. Until a `correct`, its count is taken for the time."""
        self.shards = Shards()
        self._steady = steady
        self._offset = self._last = 0.0
        self._healthy_since = steady()
        self._pulse_due = math.inf
        self._connected: set[int] = set()
        self._down_since: dict[int, float] = {}
        self._outages: dict[int, deque[tuple[float, float]]] = defaultdict(
            lambda: deque(maxlen=OUTAGES_KEPT)
        )

    def now(self) -> float:
        """No two readings are the same."""
        steady = self._steady()
        reading, least = steady + self._offset, self._last + MICROSECOND
        self._last = reading if reading > least else least
        if steady > self._pulse_due:
            self._healthy_since = self._last
        return self._last

    def pulse(self) -> None:
        """From the first, the bot counts as stopped for as long as the next is overdue."""
        self.now()
        self._pulse_due = self._steady() + ASLEEP_SECONDS

    def correct(self, earliest: float, latest: float = math.inf) -> None:
        """The true time is known to be between these."""
        reading = self._steady() + self._offset
        if earliest <= reading <= latest:
            return
        error = min(max(reading, earliest), latest) - reading
        self._offset += error
        if error < 0:
            self._last = 0
        if abs(error) > ASLEEP_SECONDS:
            self.restart()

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
        return self.shards.of(realm) in self._connected or not self.shards.has(realm)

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


class _Shown(Struct, frozen=True, gc=False):
    version: int  # The newest that has started a clock, though an older may have landed since.
    turn_at: float  # Which tells one turn of a game from another.
    since: float


class TurnClocks:
    """A turn's clock starts when its board is shown. That is all that the engine hears of delivery.

    It is kept in memory only, since after a restart every timer gets its full allowance again.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._shown: dict[int, _Shown] = {}

    def start(self, row: GameRow) -> None:
        """This is what the game's board now shows, even if it is older than what it showed."""
        if row.deadline is not None and self.started_at(row) is None:
            newest = max(row.version, known.version if (known := self._shown.get(row.id)) else 0)
            self._shown[row.id] = _Shown(newest, row.turn_at, self._clock.now())

    def resume(self, row: GameRow) -> None:
        """It was shown by another process, at a time that is not known."""
        known = self._shown.get(row.id)
        if not known or (known.version < row.version and known.turn_at != row.turn_at):
            self._shown[row.id] = _Shown(row.version, row.turn_at, row.turn_at)

    def stop_if_over(self, row: GameRow) -> None:
        if row.deadline is None:
            self._shown.pop(row.id, None)

    def started_at(self, row: GameRow) -> float | None:
        known = self._shown.get(row.id)
        return known.since if known and known.turn_at == row.turn_at else None


def _whole_seconds(seconds: float) -> int:
    return max(0, int(seconds + 0.01))  # The margin absorbs rounding and `now`'s nudges.
