"""Sets the bot's clock by Discord's. The host's may be wrong, and much is deleted by age."""

import asyncio
import logging
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from itertools import count

import aiohttp
import discord
from discord.http import Route

from bot.app.failures import DISCORD_FAILURES, describe
from bot.engine.clock import Clock
from bot.engine.retries import pause_after
from bot.text.durations import duration
from bot.text.messages import english

PATIENCE_SECONDS = 10
LONGEST_PAUSE_SECONDS = 10
LOOK_SECONDS, ASK_SECONDS = 2, 600
WRONG_SECONDS = 5
USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"

log = logging.getLogger(__name__)


class NoTime(discord.DiscordException):
    """Something answered, but not Discord in working order."""


class DiscordTime:
    def __init__(self, token: str) -> None:
        self.clock = Clock(time.monotonic)
        self._token = token
        self._host_error = 0.0  # When Discord was last asked.
        self._ask_at = 0.0

    async def wait_for_discord(self) -> None:
        """However long the network takes to come up. Asking uses none of the day's logins."""
        told = ""
        for failures in count(1):
            try:
                await self._ask(is_first=True)
                return
            except aiohttp.ClientConnectorCertificateError:
                raise  # Only the host can mend that.
            except (*DISCORD_FAILURES, NoTime) as error:
                if (cause := describe(error)) != told:
                    log.warning("Cannot reach Discord (%s). Trying until it answers", cause)
                told = cause
            await asyncio.sleep(min(pause_after(failures), LONGEST_PAUSE_SECONDS))

    async def host_error(self) -> float:
        """The seconds by which this computer's clock is ahead."""
        await self._ask(is_first=True)
        return self._host_error

    async def keep(self) -> None:
        """Asks again for drift, and at once if the host's clock was set or the machine slept."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            error = _host_time() - self.clock.now()
            if abs(error - self._host_error) > WRONG_SECONDS or self.clock.now() > self._ask_at:
                try:
                    await self._ask()
                except (*DISCORD_FAILURES, NoTime):
                    await asyncio.sleep(LONGEST_PAUSE_SECONDS)

    async def _ask(self, *, is_first: bool = False) -> None:
        asked = time.monotonic()
        earliest = await self._date()
        latest = earliest + 1 + time.monotonic() - asked  # The header has whole seconds.
        if is_first:  # A host's clock that may be right is the more exact.
            host = _host_time()
            earliest = latest = host if earliest <= host <= latest else earliest
        self.clock.correct(earliest, latest)
        self._ask_at = earliest + ASK_SECONDS
        was_wrong = abs(self._host_error) > WRONG_SECONDS
        self._host_error = _host_time() - self.clock.now()
        if abs(self._host_error) > WRONG_SECONDS and not was_wrong:
            log.warning("%s. Dicehall goes by Discord's", off_by(self._host_error))

    async def _date(self) -> float:
        """With the token, so that no cache answers. If that is wrong, the login will say so."""
        async with aiohttp.request(
            "GET",
            f"{Route.BASE}/users/@me",
            headers={
                "Authorization": f"Bot {self._token}",
                "User-Agent": USER_AGENT,
            },
            timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS),
        ) as response:
            if response.status < 500:
                with suppress(ValueError):
                    return parsedate_to_datetime(response.headers.get("Date", "")).timestamp()
            raise NoTime(f"status {response.status}")


def off_by(error: float) -> str:
    seconds, way = english(duration(round(abs(error)))), "ahead of" if error > 0 else "behind"
    return f"This computer's clock is {seconds} {way} Discord's"


def _host_time() -> float:
    return discord.utils.utcnow().timestamp()
