"""The least that a bot which loses nothing can do: sync one row, and answer with a board.

It has no game. It uses only discord.py's public interface, and its board is as large as Pig's.
"""

import os
from typing import Any

import aiosqlite
import discord
from discord import app_commands, ui

DIE, BAR = "<:die4:1000000000000000004>", "<:barbe:1000000000000000005>"
TOP = f"-# Pig · first to 100\n# {DIE} {DIE}\nP1 rolled **4**.\n**P1's turn · turn total 8**"
SCORES = f"{BAR * 5} **P1 (25 points)**\n-# last turn: banked 21 · 🎲 6, 5, 4, 6"


def board() -> ui.LayoutView:
    buttons: list[ui.Button[Any]] = [
        ui.Button(label=label, custom_id=f"pig:{label}:1000000000000000000:12")
        for label in ("Roll", "Hold 8", "Join", "More")
    ]
    buttons[0].emoji = "🎲"
    parts: list[ui.Item[Any]] = [ui.TextDisplay(TOP), ui.Separator(), ui.TextDisplay(SCORES)]
    parts += [ui.ActionRow(*buttons), ui.TextDisplay("-# dice hash 0123456789ab")]
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*parts, accent_colour=0xF48FB1))
    view.stop()
    return view


class Yardstick(discord.Client):
    async def setup_hook(self) -> None:
        self._db = await aiosqlite.connect("yardstick.db", isolation_level=None)
        self._board = board()
        await self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            " CREATE TABLE moves (channel_id INTEGER PRIMARY KEY, id INTEGER)"
        )

        @app_commands.CommandTree(self).command()
        async def roll(interaction: discord.Interaction) -> None:
            await self._store(interaction)
            await interaction.response.send_message(view=self._board)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self._store(interaction)
            await interaction.response.edit_message(view=self._board)

    async def _store(self, interaction: discord.Interaction) -> None:
        sql = "INSERT OR REPLACE INTO moves VALUES (?, ?)"
        await self._db.execute(sql, (interaction.channel_id, interaction.id))


def main() -> int:
    Yardstick(intents=discord.Intents(guilds=True), max_messages=None).run(
        os.environ["DISCORD_TOKEN"]
    )
    return 0
