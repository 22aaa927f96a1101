"""What applies to people even if their id is not kept. Each is known by a keyed hash of it."""

import hmac
import math
import secrets
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from data import schema
from data.database import Reader, Session, Statement, placeholders

SWEPT = "forgotten_swept_until"  # In meta.
_LISTED = "FROM restrictions WHERE kind IN ('forgotten', 'break')"
# It steps from key to key in the index, where DISTINCT would read every row.
_KEYS = (
    "WITH RECURSIVE found (key) AS (SELECT min(key) FROM restrictions UNION ALL"
    " SELECT (SELECT min(key) FROM restrictions WHERE key > found.key) FROM found"
    " WHERE key IS NOT NULL) SELECT key FROM found WHERE key IS NOT NULL"
)

Kind: TypeAlias = Literal["forgotten", "unseated", "break", "bar"]


class Restriction(NamedTuple):
    key: str  # Shared by all that one database makes, for as long as it has any.
    hash: str
    kind: Kind
    made_at: float
    log_id: int = 0  # Of the game in which a seat was lost.
    seat: int = 0
    realm: int = 0  # Of a bar.
    ends_at: float = 0  # Of a break.


class Found(NamedTuple):
    """One person's, as they were read."""

    user_id: int
    entries: list[Restriction]
    key: str | None  # That another would get. None while nobody has any.

    def guard(self, game_id: int) -> Statement:
        """For a move of that game. A conflict if they have been given another since."""
        sql = "UPDATE games SET version = version WHERE id = ? AND "
        if not self.key:
            return Statement(f"{sql} NOT EXISTS (SELECT 1 FROM restrictions)", (game_id,), True)
        count = sum(entry.key == self.key for entry in self.entries)
        return Statement(
            f"{sql} (SELECT count(*) FROM restrictions WHERE key = ? AND hash = ?) <= ?",
            (game_id, self.key, _hash(self.key, self.user_id), count),
            guard=True,
        )


def _hash(key: str, user_id: int) -> str:
    return hmac.digest(key.encode(), b"%d" % user_id, "sha256").hex()


async def _keys(db: Reader) -> list[str]:
    return [key for (key,) in await db.fetch(_KEYS)]


async def new(db: Reader, user_id: int, kind: Kind, now: float) -> Restriction:
    found = await find(db, user_id)
    key = found.key or secrets.token_hex(32)
    # Its time tells it from their others, even where the clock stands still.
    taken = [math.nextafter(entry.made_at, math.inf) for entry in found.entries]
    return Restriction(key, _hash(key, user_id), kind, max([now, *taken]))


def add(entry: Restriction) -> Statement:
    sql = f"INSERT INTO restrictions VALUES ({placeholders(entry)}) ON CONFLICT DO NOTHING"
    return Statement(sql, entry)


def remove(entry: Restriction) -> Statement:
    sql = "DELETE FROM restrictions WHERE key = ? AND hash = ? AND kind = ? AND made_at = ?"
    return Statement(sql, entry[:4])


async def find(db: Reader, user_id: int) -> Found:
    keys, sql = await _keys(db), "SELECT * FROM restrictions WHERE key = ? AND hash = ?"
    rows = [row for key in keys for row in await db.fetch(sql, key, _hash(key, user_id))]
    return Found(user_id, [Restriction(*row) for row in rows], next(iter(keys), None))


async def of(db: Reader, user_id: int) -> list[Restriction]:
    return (await find(db, user_id)).entries


async def count_bars(db: Reader, realm: int) -> int:
    sql = "SELECT count(DISTINCT hash) FROM restrictions WHERE kind = 'bar' AND realm = ?"
    return int((await db.fetch(sql, realm))[0][0])


async def for_the_list(db: Reader) -> list[Restriction]:
    """Those that have to outlast a restore, and so are listed in the backup folder too."""
    return sorted(Restriction(*row) for row in await db.fetch(f"SELECT * {_LISTED}"))


async def missed(session: Session, listed: Sequence[Restriction]) -> list[Restriction]:
    """Those that happened after this database was copied, whatever its format."""
    known = set(await for_the_list(session) if "restrictions" in await session.columns() else ())
    swept = float(await schema.read_meta(session, SWEPT) or 0)
    return [e for e in listed if e not in known and max(e.made_at, e.ends_at) >= swept]


def identify(entries: Sequence[Restriction], user_ids: Collection[int]) -> dict[Restriction, int]:
    people = {_hash(key, id_): id_ for key in {each.key for each in entries} for id_ in user_ids}
    return {entry: people[entry.hash] for entry in entries if entry.hash in people}


async def sweep(db: Reader, before: float) -> list[Statement]:
    """It notes how far it went, or an old list would forget again someone who has come back."""
    old, limits = f"{_LISTED} AND made_at < ? AND ends_at < ?", (before, before)
    if not await db.fetch(f"SELECT 1 {old} LIMIT 1", *limits):
        return []
    return [Statement(f"DELETE {old}", limits), schema.write_meta(SWEPT, before)]
