import pytest
from discord import SessionStartLimits

from bot.app.logins import FEW, RESERVE, seconds_to_wait

DAY = 24 * 3600


def wait(remaining, seconds_left, shards=1):
    limits = SessionStartLimits(
        total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
    )
    return seconds_to_wait(limits, shards)


def test_there_is_no_wait_until_few_remain():
    assert wait(1000, DAY) == wait(FEW + 1, DAY) == 0 < wait(FEW, DAY) < 20 * 60
    assert wait(0, 600) > 600


@pytest.mark.parametrize("shards", [1, 4, 16, 200])
def test_a_bot_that_crashes_at_once_all_day_never_uses_them_up(shards):
    remaining, now = 1000, 0
    while (now := now + 1 + wait(remaining, DAY - now, shards)) < DAY:
        remaining -= shards
    assert RESERVE <= remaining < FEW + shards
