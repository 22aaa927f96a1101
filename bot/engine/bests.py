"""Whether a feat is a server's record. It is stored in the same transaction as the feat."""

from typing import NamedTuple

from cachetools import LRUCache

from bot.games.contract import Measure
from data import bests
from data.bests import Best
from data.database import Database, Statement

REALMS_CACHED = 4096


class Claim(NamedTuple):
    statement: Statement
    breaks_one: bool  # As opposed to being the first of its kind.


class Bests:
    def __init__(self, db: Database) -> None:
        self._db = db
        # Play only improves a record, so a stale entry can only cause a claim that then fails.
        self._cache: LRUCache[int, dict[str, Best]] = LRUCache(REALMS_CACHED)

    async def claim(
        self, realm: int, measure: Measure, user_id: int, value: int, now: float
    ) -> Claim | None:
        """None if it is no record. Outside servers none are kept, as strangers share a realm."""
        if not realm:
            return None
        if (standing := self._cache.get(realm)) is None:
            standing = self._cache[realm] = await bests.of_realm(self._db, realm)
        old = standing.get(measure.name)
        if old and (value >= old.value if measure.lowest_wins else value <= old.value):
            return None
        del self._cache[realm]
        new = Best(measure.name, user_id, value, now)
        return Claim(bests.improve(realm, new, lowest_wins=measure.lowest_wins), old is not None)

    def drop_cache(self) -> None:
        self._cache.clear()
