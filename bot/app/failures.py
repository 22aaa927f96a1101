"""The ways in which a request to Discord fails."""

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
AUTOMOD_CODES = (200000, 240000)


def describe(error: BaseException) -> str:
    """A network error's own text can hold a URL with a token in it."""
    return str(error) if isinstance(error, discord.DiscordException) else type(error).__name__


def may_pass(error: BaseException) -> bool:
    """A rate limit, or trouble at Discord or on the way there: not a refusal of this request."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return True


def code_of(error: BaseException) -> int:
    """Discord's own, or 0."""
    return error.code if isinstance(error, discord.HTTPException) else 0
