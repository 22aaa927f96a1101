"""Gives slow games back the time in which they could not be played."""

from data.database import Reader, Statement
from data.games import GameRow, Shards

_LAST_SEEN = (  # Whatever the number of shards was then.
    "coalesce((SELECT max(seen_at) FROM heartbeats"
    " WHERE seen_at > turn_at AND (realm >> 22) % shards = shard), turn_at)"
)


async def matters(db: Reader) -> bool:
    return bool(await db.fetch("SELECT 1 FROM games WHERE is_slow = 1 LIMIT 1"))


def heartbeat(shards: int, shard: int, seen_at: float) -> Statement:
    return Statement(
        "INSERT INTO heartbeats VALUES (?, ?, ?)"
        " ON CONFLICT (shards, shard) DO UPDATE SET seen_at = excluded.seen_at",
        (shards, shard, seen_at),
    )


def give_back(shard: Shards, until: float, reminder_seconds: int) -> list[Statement]:
    """From its last heartbeat. No game's version changes, so no board has to be redrawn."""
    lost, its_games = f"CAST(? - {_LAST_SEEN} AS BIGINT)", f"is_slow = 1 AND {shard.condition}"
    return [
        Statement(
            f"UPDATE games SET allowance = allowance + {lost}, deadline = deadline + {lost}"
            f" WHERE {its_games} AND {lost} > 0",
            (until,) * 3,
        ),
        Statement(
            "UPDATE outbox SET due_at = (SELECT deadline - ? FROM games WHERE id = subject)"
            f" WHERE kind = 'remind' AND subject IN (SELECT id FROM games WHERE {its_games})",
            (reminder_seconds,),
        ),
    ]


def extend_turn(row: GameRow, deadline: float) -> Statement:
    more = "CAST(? - deadline AS BIGINT)"
    return Statement(
        f"UPDATE games SET allowance = allowance + {more}, deadline = deadline + {more}"
        " WHERE id = ? AND turn_at = ? AND deadline < ?",
        (deadline, deadline, row.id, row.turn_at, deadline),
    )
