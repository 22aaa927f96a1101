"""Trying again: at once after a conflict, and after a pause when Discord fails."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from data.database import Conflict

CONFLICT_TRIES = 8
PAUSES = (2, 2, 4, 4, 8, 8, 16, 30)  # In seconds. The last one repeats.
MOST_FAILURES = 125  # Which take about an hour.

T = TypeVar("T")


async def retry_conflicts(
    attempt: Callable[[], Awaitable[T]], recover: Callable[[], Awaitable[object]] | None = None
) -> T:
    for _ in range(CONFLICT_TRIES - 1):
        try:
            return await attempt()
        except Conflict:
            if recover:
                await recover()
    return await attempt()


def pause_after(failures: int) -> int:
    return PAUSES[min(failures, len(PAUSES)) - 1]
