"""`python -m benchmarks.standin.launch PORT dicehall|bare`: a bot, pointed at loopback."""

import datetime
import os
import signal
import sys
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


class _Earlier(datetime.datetime):
    by = datetime.timedelta()

    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Any:
        return datetime.datetime.now(tz) - cls.by


def _set_clock_back(*_: object) -> None:
    """By an hour. The bot and discord.py read the wall clock only in these two modules."""
    _Earlier.by += datetime.timedelta(hours=1)
    for module in (discord.utils, sys.modules["discord.ext.tasks"]):
        vars(module)["datetime"] = SimpleNamespace(**vars(datetime) | {"datetime": _Earlier})


def dicehall() -> int:
    from bot.cli import main

    if sys.platform == "linux":
        signal.signal(signal.SIGUSR1, _set_clock_back)
    return main([])


if __name__ == "__main__":
    port, program = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/")
    sys.exit({"bare": bare, "dicehall": dicehall}[program]())
