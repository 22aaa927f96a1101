"""What applies to people even if their id is not kept. Each is known by a keyed hash of it."""

import hmac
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

    entries: list[Restriction]
    next_hash: tuple[str, str] | None  # That another would get, after its key, if there is one yet.

    def still_all(self, game_id: int) -> Statement:
        """Guards a move against one that has been added since."""
        newer = "WHERE key = ? AND hash = ? AND made_at > ?" if self.next_hash else ""
        latest = max((entry.made_at for entry in self.entries), default=0.0)
        return Statement(
            "UPDATE games SET version = version"
            f" WHERE id = ? AND NOT EXISTS (SELECT 1 FROM restrictions {newer})",
            (game_id, *self.next_hash, latest) if self.next_hash else (game_id,),
            guard=True,
        )


def _hash(key: str, user_id: int) -> str:
    return hmac.digest(key.encode(), b"%d" % user_id, "sha256").hex()


async def _keys(db: Reader) -> list[str]:
    return [key for (key,) in await db.fetch(_KEYS)]


async def new(db: Reader, user_id: int, kind: Kind, now: float) -> Restriction:
    key = next(iter(await _keys(db)), None) or secrets.token_hex(32)
    return Restriction(key, _hash(key, user_id), kind, now)


def add(entry: Restriction) -> Statement:
    sql = f"INSERT INTO restrictions VALUES ({placeholders(entry)}) ON CONFLICT DO NOTHING"
    return Statement(sql, entry)


def remove(entry: Restriction) -> Statement:
    sql = "DELETE FROM restrictions WHERE key = ? AND hash = ? AND kind = ? AND made_at = ?"
    return Statement(sql, entry[:4])


async def find(db: Reader, user_id: int) -> Found:
    hashes = [(key, _hash(key, user_id)) for key in await _keys(db)]
    sql = "SELECT * FROM restrictions WHERE key = ? AND hash = ?"
    entries = [Restriction(*row) for each in hashes for row in await db.fetch(sql, *each)]
    return Found(entries, next(iter(hashes), None))


async def of(db: Reader, user_id: int) -> list[Restriction]:
    return (await find(db, user_id)).entries


async def to_list(db: Reader) -> list[Restriction]:
    """Those that have to outlast a restore, and so are listed in the backup folder too."""
    return sorted(Restriction(*row) for row in await db.fetch(f"SELECT * {_LISTED}"))


async def missed(session: Session, listed: Sequence[Restriction]) -> list[Restriction]:
    """Those that happened after this database was copied, whatever its format."""
    known = set(await to_list(session) if "restrictions" in await session.columns() else ())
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
