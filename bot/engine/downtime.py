"""A slow turn is not begun afresh after an outage, as a live one is. It gains what it lost."""

from bot.engine.clock import Clock
from bot.games.contract import SLOW_TURN_SECONDS
from data import downtime, outbox
from data.database import Database, Statement
from data.games import GameRow, Shards
from data.outbox import Entry

REMINDER_SECONDS = SLOW_TURN_SECONDS // 5  # Before a slow turn runs out.
HEARTBEAT_SECONDS = 60  # A restart can add this much too many.
RETRY_SECONDS = 60
LEAST_SECONDS = 10  # A shorter outage is not worth rewriting every slow game.


class Downtime:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self._settled_until: dict[int, float] = {}  # By shard.
        self._beat_at = 0.0

    def has_run_out(self, row: GameRow, shown_at: float, now: float) -> bool:
        """Not while its deadline has yet to gain what an outage, or a late board, has cost it."""
        is_past = now + 0.01 >= max(row.deadline or 0, shown_at + SLOW_TURN_SECONDS)
        return is_past and not self._is_owed(row.realm, now)

    async def make_up_for_a_late_board(self, row: GameRow) -> bool:
        """Of a turn that has been shown just now, for the first time. True if it was late."""
        deadline = self._clock.now() + SLOW_TURN_SECONDS
        if is_late := deadline - (row.deadline or deadline) >= LEAST_SECONDS:
            await self._db.commit([downtime.extend_turn(row, deadline)])
        return is_late

    def put_off(self, reminder: Entry, row: GameRow) -> list[Statement]:
        """Stores it anew if an outage has moved its time, or is still to."""
        now, due_at = self._clock.now(), (row.deadline or 0) - REMINDER_SECONDS
        if self._is_owed(row.realm, now):
            due_at = now + RETRY_SECONDS
        return [outbox.add(reminder._replace(due_at=due_at))] if due_at > now else []

    async def settle(self) -> None:
        """At every tick. It reads nothing, unless there was an outage or a heartbeat is due."""
        now, total = self._clock.now(), self._clock.shards.total
        up = [shard for shard in self._clock.shards.ids if self._clock.is_connected(shard << 22)]
        owed = [each for shard in up for each in self._give_back(shard, now)]
        if up and (owed or abs(now - self._beat_at) >= HEARTBEAT_SECONDS):
            if await downtime.matters(self._db):
                beats = [downtime.heartbeat(total, shard, now) for shard in up]
                await self._db.commit([*owed, *beats], synced=bool(owed))
            self._beat_at = now
        self._settled_until |= dict.fromkeys(up, now)

    def _is_owed(self, realm: int, now: float) -> bool:
        since = self._settled_until.get(self._clock.shards.of(realm), 0)
        return self._end_of_outage(realm, since, now) - since >= LEAST_SECONDS

    def _give_back(self, shard: int, now: float) -> list[Statement]:
        realm, total = shard << 22, self._clock.shards.total
        if not self._is_owed(realm, now):
            return []
        since = self._settled_until.get(shard, 0)  # At a start, only the stored heartbeat knows.
        until = self._end_of_outage(realm, since, now)
        return [
            *[downtime.heartbeat(total, shard, since)] * bool(since),
            *downtime.give_back(Shards(total, [shard]), until, REMINDER_SECONDS),
        ]

    def _end_of_outage(self, realm: int, since: float, now: float) -> float:
        """As if all that was lost since then had come first."""
        return now - self._clock.elapsed(realm, since, now)
