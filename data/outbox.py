"""Things to do after a commit, which are written in that commit."""

from typing import Literal, NamedTuple, TypeAlias

from data.database import Reader, Statement, placeholders
from data.games import Shards

PAGE = 200
NOT_YET_RATED = (
    "(log_id IN (SELECT log_id FROM seeds)"
    " OR log_id IN (SELECT subject FROM outbox WHERE kind = 'rate'))"
)

Kind: TypeAlias = Literal[  # With each one's subject, and its detail.
    "rate",  # A log, and the season that its ratings go to.
    "judge",  # A log that is not rated.
    "remind",  # A slow game, and the turn that is running out or on which it ended.
    "tell season",  # A server, and the season that has ended.
    "scrub",  # A batch of `forgotten_seats`.
    "delete",  # A message.
    "lapse",  # A challenge, and its message.
    "delete notices",  # A knockout, and the id after which Discord has told of its new threads.
    "wind up",  # A tournament that has ended. It leads to the next two.
    "crown",  # One that was played to its end.
    "reopen",  # A weekly one.
]


class Entry(NamedTuple):
    kind: Kind
    subject: int
    detail: int = 0
    realm: int = 0
    channel_id: int = 0  # 0 if it has none, or none in which the bot can act unasked.
    due_at: float = 0
    tries: int = 0


_ADD = f"INSERT INTO outbox VALUES ({placeholders(Entry._fields)}) ON CONFLICT DO NOTHING"
_ITS_ROW = "kind = ? AND subject = ? AND detail = ?"


def add(entry: Entry) -> Statement:
    return Statement(_ADD, entry)


def remove(entry: Entry, *, guard: bool = False) -> Statement:
    """With the guard, it is a conflict if another process was first, or if the entry changed."""
    return Statement(f"DELETE FROM outbox WHERE {_ITS_ROW}", entry[:3], guard)


def cancel(kind: Kind, subject: int) -> Statement:
    return Statement("DELETE FROM outbox WHERE kind = ? AND subject = ?", (kind, subject))


def delete_card_of(challenge_id: int) -> Statement:
    """At once, in place of marking it as lapsed later."""
    return Statement(
        "UPDATE outbox SET kind = 'delete', subject = detail, detail = 0, due_at = 0"
        " WHERE kind = 'lapse' AND subject = ?",
        (challenge_id,),
    )


def postpone(entry: Entry, due_at: float) -> Statement:
    sql = f"UPDATE outbox SET due_at = ?, tries = tries + 1 WHERE {_ITS_ROW}"
    return Statement(sql, (due_at, *entry[:3]))


def _due_on(shards: Shards) -> str:
    """The limit keeps SQLite from going by the key, and so through every entry that is not due."""
    return f"(SELECT * FROM outbox WHERE due_at <= ? AND {shards.condition} LIMIT {2**62}) AS due"


async def kinds_due(db: Reader, shards: Shards, now: float) -> list[Kind]:
    return [kind for (kind,) in await db.fetch(f"SELECT DISTINCT kind FROM {_due_on(shards)}", now)]


async def due(db: Reader, shards: Shards, kind: Kind, now: float) -> list[Entry]:
    """A page of them. Ids grow with time, so the oldest come first."""
    sql = f"SELECT * FROM {_due_on(shards)} WHERE kind = ? ORDER BY subject, detail LIMIT ?"
    return [Entry(*row) for row in await db.fetch(sql, now, kind, PAGE)]
