"""What a start does with the application, as Discord and the host have left it."""

import asyncio
from copy import deepcopy

from benchmarks.standin.process import Bot, until
from bot.app.profile import DESCRIPTION, PERMISSIONS
from tests.process.conftest import HERE, JEFF

LAUNCH = {"id": "7", "name": "launch", "type": 4, "handler": 2, "description": ""}


async def test_defaults_are_filled_in_once_and_another_kind_of_command_is_kept(discord, tmp_path):
    discord.commands = [LAUNCH]
    async with Bot(discord, tmp_path) as bot:
        await until(lambda: discord.calls["sync"] and "Filled in" in bot.log)
        installs = discord.application["integration_types_config"]
        assert installs["0"]["oauth2_install_params"] == {
            "scopes": ["applications.commands", "bot"],
            "permissions": PERMISSIONS.value,
        }
        assert installs["1"]["oauth2_install_params"]["scopes"] == ["applications.commands"]
        assert discord.application["description"] == DESCRIPTION
        await bot.kill()
        await bot.start()
        await until(lambda: discord.calls["list"] == 2 and discord.calls["application"] == 4)
        await (await discord.type(HERE, JEFF, "play")).answer()
    assert (discord.calls["profile"], discord.calls["sync"]) == (1, 1)
    assert {"launch", "play"} < {command["name"] for command in discord.commands}


async def test_what_a_host_has_set_stays_and_a_start_waits_if_few_logins_remain(discord, tmp_path):
    theirs = {"scopes": ["applications.commands", "bot"], "permissions": "0"}
    discord.application["integration_types_config"] = {"0": {"oauth2_install_params": theirs}}
    discord.application["description"] = "Ours"
    before = deepcopy(discord.application)
    discord.logins |= {"remaining": 3, "reset_after": 3_600_000}
    bot = Bot(discord, tmp_path)
    bot.spawn()
    try:
        await until(lambda: "Only 3 of the day's 1000 logins remain" in bot.log)
        await until(lambda: discord.calls["application"] == 2 and discord.calls["sync"])
        await asyncio.sleep(0.5)
        assert not discord.gateway.identifies and discord.application == before
        bot.process.terminate()
        assert await bot.exit_status() == 0 and not bot.has_traceback
    finally:
        await bot.kill()


async def test_a_double_tap_on_a_way_in_counts_once(live):
    discord = live.discord
    card, board = await live.type("play"), await live.type("pig start")
    for message, label in ((card, "Craps"), (board, "Play the computer")):
        taps = [await discord.press(HERE, JEFF, message, label) for _ in range(2)]
        await asyncio.gather(*(tap.answer() for tap in taps))
        assert sum(map(live.times_stored, taps)) == 1
