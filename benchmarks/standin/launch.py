"""`python -m benchmarks.standin.launch PORT dicehall|bare`: a bot, pointed at loopback."""

import os
import sys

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


def dicehall() -> int:
    from bot.cli import main

    return main([])


if __name__ == "__main__":
    port, program = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/")
    sys.exit({"bare": bare, "dicehall": dicehall}[program]())
