"""`python -m benchmarks.standin.launch PORT PROGRAM`: a bot, pointed at loopback."""

import datetime
import os
import signal
import sys
import time
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import discord
import yarl
from discord import app_commands


def bare() -> int:
    """The yardstick: discord.py with one command and a fixed reply."""
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)

    @app_commands.CommandTree(client).command()
    async def roll(interaction: discord.Interaction) -> None:
        await interaction.response.send_message("You rolled 4.")

    client.run(os.environ["DISCORD_TOKEN"])
    return 0


CLOCK_ERROR_FILE = Path("clock-error")


def _follow_clock_error(*_: object) -> None:
    """Puts the host's clock ahead by the seconds in that file, wherever Python code reads it."""
    if not CLOCK_ERROR_FILE.exists():
        return
    error = float(CLOCK_ERROR_FILE.read_text())

    class Wrong(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            return datetime.datetime.now(tz) + datetime.timedelta(seconds=error)

    vars(time)["time"] = lambda: time.time_ns() / 1e9 + error
    for module in (discord.utils, import_module("discord.ext.tasks")):
        vars(module)["datetime"] = SimpleNamespace(**vars(datetime) | {"datetime": Wrong})


def dicehall() -> int:
    from bot.cli import main

    _follow_clock_error()
    if sys.platform == "linux":
        signal.signal(signal.SIGUSR1, _follow_clock_error)
    return main([])


def same_dice() -> int:
    """Running games keep their stored seeds, so that a test knows what they roll next."""
    from bot.engine.transaction import TransactionBuilder

    TransactionBuilder.renew_seed = lambda self: None  # type: ignore[method-assign]
    return dicehall()


if __name__ == "__main__":
    port, program = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/")
    sys.exit({"bare": bare, "dicehall": dicehall, "same-dice": same_dice}[program]())
