"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import re
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

import aiohttp
import discord

from bot.app import logins, profile, publish
from bot.app.client import Dicehall
from bot.app.config import Config, ConfigError, misnamed_env_file
from bot.app.discord_time import DiscordTime
from bot.app.failures import describe
from bot.app.redaction import log_without_secrets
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


async def serve(config: Config) -> None:
    require_token(config)
    log_without_secrets(config.token, logging.INFO)
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    time = DiscordTime(config.token)
    with explained():
        await time.wait_for_discord()
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(time.keep()).cancel)
        store = open_store(config.database, config.backup_folder, time.clock.now)
        db = await stack.enter_async_context(store)
        bot = await stack.enter_async_context(Dicehall(db, config, time.clock))
        if config.monitor_port:
            from bot.app import monitor  # Its libraries would add to every idle bot.

            await stack.enter_async_context(monitor.serving(bot))
        with explained():
            await bot.login(config.token)
            filling_in = publish.persist(db, lambda: profile.fill_in(bot), "fill in the profile")
            stack.callback(bot.spawn(filling_in).cancel)
            await logins.wait_if_few_remain(bot)
            await bot.connect()


def require_token(config: Config) -> None:
    if not config.token:
        if name := misnamed_env_file():
            raise ConfigError(
                f"DISCORD_TOKEN is not set, and this folder has a file named {name}, which is not "
                "read. If it holds your settings, rename it to .env."
            )
        raise ConfigError(f"DISCORD_TOKEN is not set. {TOKEN_HELP}")
    if not re.fullmatch("[!-~]+", config.token):
        raise ConfigError(f"DISCORD_TOKEN holds a space or another stray character. {TOKEN_HELP}")


@contextmanager
def explained() -> Iterator[None]:
    """Turns a failure to reach Discord, or to log in, into advice."""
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
    except (discord.HTTPException, discord.RateLimited) as error:
        cause = describe(error)[:200].rstrip(".")
        raise ConfigError(f"Discord is in trouble or refuses ({cause}). Try again later.") from None
    except (discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise ConfigError(
            f"Cannot reach Discord ({describe(error)[:200]}). Check the network and try again."
        ) from None
