"""Discord resets a token after a day's logins are used up, as a crash loop could do in an hour."""

import asyncio
import logging

import discord

from bot.app.client import Dicehall
from bot.app.config import Config
from bot.text.durations import duration
from bot.text.messages import english

FEW = 100
RESERVE = 10  # For a running bot whose session Discord will not resume.

log = logging.getLogger(__name__)


def seconds_to_wait(limits: discord.SessionStartLimits, shards: int) -> int:
    """Once few remain, starts are spaced out so that the rest last until Discord renews them."""
    left, until_renewed = limits.remaining - shards, limits.reset_after // 1000 + 1
    if left >= FEW:
        return 0
    starts = max(0, left - RESERVE) // shards
    return until_renewed // (starts + 1)


def shards_of(config: Config) -> int:
    """With no count set, Discord chooses it. It takes thousands of servers to get more than one."""
    return len(config.shard_ids or ()) or config.shard_count or 1


async def wait_if_few_remain(bot: Dicehall) -> None:
    limits = await bot.fetch_session_start_limits()
    if seconds := seconds_to_wait(limits, shards_of(bot.config)):
        log.warning(
            "Only %d of the day's %d logins remain, so the bot waits %s before it connects. If it "
            "keeps restarting, look for the cause further up in this log",
            limits.remaining,
            limits.total,
            english(duration(seconds)),
        )
        await asyncio.sleep(seconds)
