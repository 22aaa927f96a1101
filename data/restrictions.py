"""What goes on applying to people whose id is not kept. Each is known by a keyed hash of it."""

import hmac
import secrets
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from data import schema
from data.database import Reader, Session, Statement, placeholders

SWEPT = "forgotten_swept_until"  # In meta.


class Restriction(NamedTuple):
    key: str  # Shared by all that one database makes, for as long as it has any.
    hash: str
    kind: Literal["forgotten", "unseated"]
    made_at: float
    log_id: int = 0  # Of the game in which a seat was lost.
    seat: int = 0


def _hash(key: str, user_id: int) -> str:
    return hmac.digest(key.encode(), b"%d" % user_id, "sha256").hex()


async def _keys(db: Reader) -> list[str]:
    return [key for (key,) in await db.fetch("SELECT DISTINCT key FROM restrictions ORDER BY key")]


async def forgetting(db: Reader, user_id: int, now: float) -> Restriction:
    key = next(iter(await _keys(db)), None) or secrets.token_hex(32)
    return Restriction(key, _hash(key, user_id), "forgotten", now)


def add(entry: Restriction) -> Statement:
    sql = f"INSERT INTO restrictions VALUES ({placeholders(entry)}) ON CONFLICT DO NOTHING"
    return Statement(sql, entry)


async def of(db: Reader, user_id: int) -> list[Restriction]:
    sql = "SELECT * FROM restrictions WHERE key = ? AND hash = ?"
    return [
        Restriction(*row)
        for key in await _keys(db)
        for row in await db.fetch(sql, key, _hash(key, user_id))
    ]


async def forgettings(db: Reader) -> list[Restriction]:
    rows = await db.fetch("SELECT * FROM restrictions WHERE kind = 'forgotten'")
    return sorted(Restriction(*row) for row in rows)


async def missed(session: Session, listed: Sequence[Restriction]) -> list[Restriction]:
    """Those that happened after this database was copied, whatever its format."""
    known = set(await forgettings(session) if "restrictions" in await session.columns() else ())
    swept = float(await schema.read_meta(session, SWEPT) or 0)
    return [entry for entry in listed if entry not in known and entry.made_at >= swept]


def identify(entries: Sequence[Restriction], user_ids: Collection[int]) -> dict[Restriction, int]:
    people = {_hash(key, id_): id_ for key in {each.key for each in entries} for id_ in user_ids}
    return {entry: people[entry.hash] for entry in entries if entry.hash in people}


async def sweep(db: Reader, before: float) -> list[Statement]:
    """It notes how far it went, or an old list would forget again someone who has come back."""
    old = "FROM restrictions WHERE kind = 'forgotten' AND made_at < ?"
    if not await db.fetch(f"SELECT 1 {old} LIMIT 1", before):
        return []
    return [Statement(f"DELETE {old}", (before,)), schema.write_meta(SWEPT, before)]
