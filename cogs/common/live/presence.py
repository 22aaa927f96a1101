"""Who has just been at a slow match, and so needs no ping yet. A restart forgets it."""

from cachetools import TTLCache

from bot.engine.clock import Clock

STILL_THERE_SECONDS = 180
PEOPLE_KEPT = 4096


class Presence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until: TTLCache[tuple[int, int | None], float] = TTLCache(
            PEOPLE_KEPT, STILL_THERE_SECONDS, clock.now
        )

    def note(self, channel_id: int, user_id: int) -> None:
        self._until[channel_id, user_id] = self._clock.now() + STILL_THERE_SECONDS

    def lasts_until(self, channel_id: int, user_id: int | None) -> float:
        return self._until.get((channel_id, user_id), 0)

    def drop_from_memory(self, user_id: int) -> None:
        for key in [key for key in self._until if key[1] == user_id]:
            self._until.pop(key, None)
