"""Credits."""

from collections.abc import Sequence
from typing import NamedTuple

from data import changes
from data.database import Reader, Statement, placeholders


class Wallet(NamedTuple):
    free: int
    in_play: int = 0
    rebuys: int = 0
    daily_at: float = 0


async def load(db: Reader, realm: int, user_ids: Sequence[int]) -> dict[int, Wallet]:
    if not user_ids:
        return {}
    rows = await db.fetch(
        "SELECT user_id, free, in_play, rebuys, daily_at FROM wallets"
        f" WHERE realm = ? AND user_id IN ({placeholders(user_ids)})",
        realm,
        *user_ids,
    )
    return {row[0]: Wallet(*row[1:]) for row in rows}


def create(realm: int, user_id: int, free: int, now: float) -> list[Statement]:
    return [
        Statement(
            "INSERT INTO wallets (user_id, realm, free) VALUES (?, ?, ?)", (user_id, realm, free)
        ),
        changes.record(changes.Change(realm, now, "welcome", user_id, amount=free)),
    ]


def shift(realm: int, user_id: int, free: int, in_play: int, needs: int) -> Statement:
    """Conditional, so that two tables cannot spend one credit."""
    return Statement(
        "UPDATE wallets SET free = free + ?, in_play = in_play + ?"
        " WHERE user_id = ? AND realm = ? AND free >= ?",
        (free, in_play, user_id, realm, needs),
        guard=True,
    )


def swap(realm: int, user_id: int, old: Wallet, new: Wallet) -> Statement:
    return Statement(
        "UPDATE wallets SET free = ?, in_play = ?, rebuys = ?, daily_at = ? WHERE user_id = ?"
        " AND realm = ? AND free = ? AND in_play = ? AND rebuys = ? AND daily_at = ?",
        (*new, user_id, realm, *old),
        guard=True,
    )
