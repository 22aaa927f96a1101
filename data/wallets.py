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
        changes.add(changes.Change(realm, now, "welcome", user_id, amount=free)),
    ]


def create_missing(change: changes.Change, free: int) -> list[Statement]:
    """For each of the realm's members who has none."""
    realm, made_at = change[:2]
    has_none = (
        "NOT EXISTS (SELECT 1 FROM wallets WHERE user_id = person.user_id AND realm = person.realm)"
    )
    return [
        Statement(
            "INSERT INTO changes (realm, made_at, reason, user_id, amount, detail) SELECT realm, ?,"
            f" 'welcome', user_id, ?, '' FROM members AS person WHERE realm = ? AND {has_none}",
            (made_at, free, realm),
        ),
        Statement(
            "INSERT INTO wallets (user_id, realm, free) SELECT user_id, realm, amount FROM changes"
            f" AS person WHERE realm = ? AND made_at = ? AND reason = 'welcome' AND {has_none}",
            (realm, made_at),
        ),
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


def raise_all(change: changes.Change, to: int) -> list[Statement]:
    """Brings each of the realm's balances up to this, and records what that gave to whom."""
    poorer = (
        "(user_id, realm) IN (SELECT user_id, realm FROM members WHERE realm = ?)"
        " AND free + in_play < ?"
    )
    given = (
        "(user_id, realm) IN (SELECT user_id, realm FROM changes"
        " WHERE realm = ? AND made_at = ? AND reason = ?)"
    )
    realm, made_at, reason = change[:3]
    return [
        # First, to lock them against another process's play.
        Statement(f"UPDATE wallets SET free = free WHERE {poorer}", (realm, to)),
        Statement(
            "INSERT INTO changes (realm, made_at, reason, user_id, amount, detail)"
            f" SELECT realm, ?, ?, user_id, ? - free - in_play, '' FROM wallets WHERE {poorer}",
            (made_at, reason, to, realm, to),
        ),
        Statement(
            f"UPDATE wallets SET free = ? - in_play WHERE {given}", (to, realm, made_at, reason)
        ),
    ]
