"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import re
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

import aiohttp
import discord

from bot.app.client import Dicehall
from bot.app.config import Config, ConfigError, misnamed_env_file
from bot.app.discord_time import DiscordTime
from bot.app.failures import describe
from data.store import open_store

TOKEN_HELP = (
    "Copy the token from the Bot page of your application in Discord's developer portal, and put "
    "DISCORD_TOKEN=... in a file named .env in this folder. `dicehall demo` needs no token."
)
CERTIFICATE_HELP = (
    "It probably has no root certificates. With python.org's Python on a Mac, run Install "
    "Certificates.command from its folder in Applications. On Linux, install ca-certificates. "
    "Behind a proxy that inspects traffic, set SSL_CERT_FILE in the environment to its "
    "certificate. Check the computer's date, too."
)
AUTHENTICATION_FAILED = 4004
# At the default of 700 objects, the collector keeps rescanning the moves that wait for a commit.
# The older generations then have to follow sooner, or spent interactions pile up in them.
COLLECTOR_THRESHOLDS = (50_000, 1, 1)

log = logging.getLogger(__name__)


class _Redacting(logging.Formatter):
    """The last line of defence, for secrets that a library puts in a message or a traceback."""

    _IN_URLS = re.compile(r"(://[^/:@\s]*:)[^@\s]+(?=@)|(/(?:webhooks|interactions)/\d+/)[\w.-]+")

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = re.compile(rf"(?<!\w){re.escape(token)}(?!\w)")

    def format(self, record: logging.LogRecord) -> str:
        return self._IN_URLS.sub(r"\1\2***", self._token.sub("***", super().format(record)))


async def serve(config: Config) -> None:
    if not config.token:
        if name := misnamed_env_file():
            raise ConfigError(
                f"DISCORD_TOKEN is not set, and this folder has a file named {name}, which is not "
                "read. If it holds your settings, rename it to .env."
            )
        raise ConfigError(f"DISCORD_TOKEN is not set. {TOKEN_HELP}")
    if not re.fullmatch("[!-~]+", config.token):
        raise ConfigError(f"DISCORD_TOKEN holds a space or another stray character. {TOKEN_HELP}")
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(config.token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    time = DiscordTime(config.token)
    with _explained():
        await time.wait_for_discord()
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(time.keep()).cancel)
        store = open_store(config.database, config.backup_folder, time.clock.now)
        db = await stack.enter_async_context(store)
        bot = await stack.enter_async_context(Dicehall(db, config, time.clock))
        if config.monitor_port:
            from bot.app import monitor  # Its libraries would add to every idle bot.

            await stack.enter_async_context(monitor.serving(bot))
        with _explained():
            await bot.start(config.token)


@contextmanager
def _explained() -> Iterator[None]:
    rejected = ConfigError(f"Discord rejected DISCORD_TOKEN. {TOKEN_HELP}")
    try:
        yield
    except discord.LoginFailure:
        raise rejected from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise rejected from None
        raise ConfigError(
            f"Discord closed the connection with code {error.code}. If DICEHALL_SHARD_COUNT is "
            "set, check it."
        ) from None
    except discord.PrivilegedIntentsRequired:
        raise ConfigError("Discord refused the bot's intents, though none is privileged.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "no reason given")
        raise ConfigError(
            f"Python cannot verify Discord's certificate ({cause}). {CERTIFICATE_HELP}"
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise ConfigError(
            f"Cannot reach Discord ({describe(error)[:200]}). Check the network and try again."
        ) from None
