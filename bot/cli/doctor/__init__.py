"""`dicehall doctor`, which tells a host whether their set-up works.

It may run beside the bot. So it only reads the database and the application, and never connects to
the gateway, which also saves a login.
"""

import logging
import platform
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.app import config, serve
from bot.app.client import Dicehall
from bot.app.config import Config, ConfigError
from bot.app.redaction import log_without_secrets, redacted
from bot.cli.doctor import application, channel, machine
from bot.cli.doctor.finding import Finding, fault
from data.store import open_store


class _Visitor(Dicehall):
    """It has the real commands and cards, on a database of its own, and publishes nothing."""

    async def setup_hook(self) -> None:
        now = discord.utils.utcnow().timestamp()
        self.clock.correct(now, now)
        await self.load_cogs()


async def doctor(channel_id: int | None) -> bool:
    """Whether people can play."""
    python = f"Python {platform.python_version()} on {platform.system()}"
    print(f"dicehall {version('dicehall')}, discord.py {discord.__version__}, {python}")
    try:
        settings = config.load()
    except ConfigError as error:
        print(fault("Settings", str(error), stops_play=True))
        print("Nothing else was checked. Mend that, and run this again.")
        return False
    log_without_secrets(settings.token, logging.ERROR)
    verdicts: Counter[str] = Counter()
    async for finding in _findings(settings, channel_id):
        verdicts[finding.verdict] += 1
        print(redacted(str(finding), settings.token), flush=True)
    if verdicts["FAULT"]:
        print(
            f"Faults that stop play or a check: {verdicts['FAULT']}. Others: {verdicts['fault']}."
        )
    elif verdicts["fault"]:
        print(f"Nothing stops play. Lesser faults: {verdicts['fault']}.")
    else:
        print("All is well.")
    return not verdicts["FAULT"]


async def _findings(settings: Config, channel_id: int | None) -> AsyncIterator[Finding]:
    yield await machine.settings(settings)
    yield await machine.database(settings)
    yield await machine.backup(settings)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="dicehall-doctor-"))
        scratch = await stack.enter_async_context(open_store(str(Path(folder, "scratch.db"))))
        bot = _Visitor(
            scratch, replace(settings, shard_ids=None, backup_folder=""), clock_runs=False
        )
        await stack.enter_async_context(bot)
        try:
            serve.require_token(settings)
            with serve.explained():
                await bot.login(settings.token)
                yield await application.token(bot)
        except ConfigError as error:
            untried = "Until then, nothing else of Discord's can be checked."
            yield fault("Token", f"{error} {untried}", stops_play=True)
            return
        for subject, check in application.CHECKS.items():
            try:
                with serve.explained():
                    yield await check(subject, bot)
            except ConfigError as error:
                yield fault(subject, f"Not checked. {error}", stops_play=subject == "Commands")
        if channel_id:
            async for finding in channel.trial(bot, channel_id):
                yield finding
