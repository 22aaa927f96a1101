"""The real cogs and engine on a scratch database, in simcord's browser preview of Discord."""

import asyncio
import webbrowser
from collections.abc import Mapping
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.backend.serializers import guild_create_payload

from bot.app.client import Dicehall
from bot.app.config import Config, ConfigError
from bot.app.demo.command_line import CommandReader, run_typed_command
from bot.app.demo.proxy import proxy
from bot.app.publish import emoji_images
from data.store import open_store

PLAYERS = ("Jeff", "Ann", "Bob")
CHANNEL, PRIZE = "dice", "Champion"
SETTLE_SECONDS = 120  # Room for the longest solve.
JOINING = {"unavailable": None}  # False would mean that the server is back after an outage.
INTRODUCTION = (
    "This is the real bot, in a simulated Discord. You are Jeff, and can switch to Ann or Bob at "
    "the top. Nobody runs out of time here."
)


def emoji_assets(uploaded: Mapping[str, str]) -> dict[str, tuple[str, bytes]]:
    """Each one's picture, by the address at which the page looks for it."""
    ids = {name: discord.PartialEmoji.from_str(emoji).id for name, emoji in uploaded.items()}
    return {
        f"{CDN_BASE}/emojis/{ids[name]}.png": (f"{name}.png", image)
        for name, image in emoji_images().items()
    }


async def demo(open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="dicehall-demo-"))
        db = await stack.enter_async_context(open_store(str(Path(folder, "demo.db"))))
        bot = Dicehall(db, Config(flood_limit=0, shard_count=1), clock_runs=False)
        stack.callback(bot.coach_worker.close)
        stack.callback(bot.picture_worker.close)
        env = await stack.enter_async_context(
            simcord.run(bot, check_errors=False, settle_timeout=SETTLE_SECONDS)
        )
        # simcord listens in on this hook. It would take each refusal by the rules for a crash, and
        # leave the command in the text box.
        vars(bot.tree).pop("on_error", None)
        env.backend.bot_user.name = "Dicehall"
        users = [env.create_user(name) for name in PLAYERS]
        guild = env.create_guild("Dicehall")
        channel = guild.create_text_channel(CHANNEL)
        admins = guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
        prize = guild.create_role(PRIZE, permissions=discord.Permissions.none())  # The lowest.
        players = [guild.add_member(u, roles=[admins] if u is users[0] else []) for u in users]
        await env.settle()
        chat = bot.get_partial_messageable(channel.id)
        await chat.send(INTRODUCTION)
        # In simcord, a server has no channel yet when the bot joins it. So it joins again.
        furnished = env.backend.edit_guild(guild.id, {"system_channel_id": channel.id})
        env.backend.emit("GUILD_CREATE", guild_create_payload(env.backend, furnished) | JOINING)
        await env.settle()
        assets = emoji_assets(bot.emojis_ready)
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=players, layout="channel", assets=assets)
            )
        except simcord.SetupError as error:
            raise ConfigError(f"The demo could not start: {error}") from None
        people = {user.name: user.id for user in users}
        reader = CommandReader(bot.tree, people, {CHANNEL: channel.id}, {PRIZE: prize.id})
        url = await stack.enter_async_context(
            proxy(preview.url, partial(run_typed_command, reader, chat))
        )
        print(f"The demo is at {url}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, url)
        await preview.wait_closed()
