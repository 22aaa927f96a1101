"""UTC days, which count from 1970, and streaks of them."""

import math
from datetime import UTC, date, datetime

from bot.text.durations import DAY, duration
from bot.text.messages import Text

DAYS_FORGIVEN = 1


def day_of(moment: float) -> int:
    return int(moment // DAY)


def date_of(day: int) -> date:
    return datetime.fromtimestamp(day * DAY, UTC).date()


def next_day(now: float) -> int:
    """When the next one begins."""
    return (day_of(now) + 1) * DAY


def time_to_next_day(now: float) -> Text:
    return duration(math.ceil(next_day(now) - now))


def keeps_a_streak(earlier: int, later: int) -> bool:
    return later - earlier <= 1 + DAYS_FORGIVEN
