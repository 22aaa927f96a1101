import re
import shutil
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from benchmarks.standin import limits
from benchmarks.standin.exchange import walk
from benchmarks.standin.process import Bot
from benchmarks.standin.server import Fault
from data.backups import BackupFolder
from tests.data import formats
from tests.process.conftest import HERE


class Report:
    def __init__(self, status, text):
        self.status, self.text = status, text
        lines = re.findall(r"(?m)^(pass|fault|FAULT) +(.+?): (.*)", text)
        self.passes = [subject for verdict, subject, _ in lines if verdict == "pass"]
        self.faults = {subject: f"{it} {words}" for it, subject, words in lines if it != "pass"}

    def __repr__(self):
        return self.text


async def doctor(discord, folder, *arguments, **settings):
    process = Bot(discord, folder, **settings)
    process.spawn("doctor", *arguments)
    try:
        report = Report(await process.exit_status(), process.log)
    finally:
        await process.kill()
    assert "Traceback" not in report.text and process.settings["DISCORD_TOKEN"] not in report.text
    return report


@pytest.fixture
async def policy():
    """Serves /filled, /blank and nothing else."""

    async def page(request):
        return web.Response(text="Write to [contact]" if "blank" in request.path else "To Ann")

    app = web.Application()
    app.router.add_get("/{name:filled|blank}", page)
    async with TestServer(app) as server:
        yield lambda name: str(server.make_url(name))


@pytest.mark.slow
async def test_beside_a_running_bot_it_passes_and_tries_every_kind_of_message(live, policy):
    discord, bodies, folder = live.discord, [], live.database.parent
    await live.type("pig start")
    await live.logged("Filled in")
    await BackupFolder(str(live.database)).add("daily", live.database.stat().st_mtime)
    discord.application["privacy_policy_url"] = policy("/filled")
    discord.inspect, before = bodies.append, discord.calls.copy()
    report = await doctor(discord, folder, "--channel", f"<#{HERE.channel_id}>")
    assert (report.status, report.faults) == (0, {}), report
    assert report.passes[:8] == [
        *("Settings", "Database", "Backup", "Token", "Install settings"),
        *("Commands", "Emojis", "Clock"),
    ]
    assert all(discord.calls[name] == before[name] for name in ("sync", "upload", "profile"))
    assert len(discord.gateway.identifies) == 1 and len(discord.history.of(HERE.channel_id)) == 1
    assert "P11 rolled" in await live.type("roll")

    assert len(discord.posts[HERE.channel_id]) == len(report.passes) - 9 > 45
    posted = bodies[:-1]
    assert [breach for body in posted for breach in limits.breaches(body)] == []
    assert not any(body["allowed_mentions"].get("users") for body in posted)
    controls = [item for body in posted for item in walk(body) if "custom_id" in item]
    assert len(controls) > 200 and all(item["disabled"] for item in controls)
    assert sum(bool(body.get("files")) for body in posted) == 12
    assert max(sum(len(item.get("content", "")) for item in walk(body)) for body in posted) > 3500


@pytest.mark.slow
async def test_each_fault_comes_with_its_remedy(discord, tmp_path, policy):
    """The bot has never run, and Discord refuses one of the messages."""
    discord.application |= {"privacy_policy_url": policy("/blank")}
    discord.time_skipped, discord.may_attach = 600, False

    def refuse_the_second_edit(_):
        if len(discord.posts[HERE.channel_id]) == 1 and discord.calls["post"] == 2:
            discord.faults.append(Fault("PATCH /channels/*", 400, 50035))

    discord.inspect = refuse_the_second_edit
    report = await doctor(discord, tmp_path, "--channel", str(HERE.channel_id))
    assert report.status == 1 and not (tmp_path / "dicehall.db").exists()
    refused = next(subject for subject in report.faults if subject.startswith("Pig, waiting"))
    for subject, words in {
        "Install settings": "fault Add App adds the commands without the bot. Start the bot",
        "Commands": "FAULT Discord lacks /",
        "Emojis": "fault Discord lacks 24 of the 24",
        "Clock": "behind Discord's",
        "Privacy policy": "still says [contact]",
        refused: "FAULT Could not edit it: 400 Bad Request (error code: 50035)",
    }.items():
        assert words in report.faults.pop(subject), report
    assert not report.faults and report.text.count("Attach Files") == 6
    assert discord.history.of(HERE.channel_id) == [] and not discord.commands


async def test_a_lost_database_and_a_wrong_token_stop_play(live):
    await live.bot.kill()
    live.database.unlink()
    report = await doctor(live.discord, live.database.parent, DISCORD_TOKEN="wrong.token")
    assert report.status == 1 and not live.database.exists()
    assert "FAULT The database" in report.faults["Database"] and "is missing" in report.text
    assert "FAULT Discord rejected DISCORD_TOKEN" in report.faults["Token"]


async def test_a_damaged_database_has_a_remedy_and_a_long_rate_limit_is_no_crash(live):
    await live.bot.kill()
    newest = await BackupFolder(str(live.database)).add("daily", 0)
    for file in live.database.parent.glob("dicehall.db-[ws]*"):
        file.unlink()
    live.database.write_text("Not a database. " * 300)
    live.discord.faults.append(Fault("GET */emojis", 429, retry_after=3600))
    report = await doctor(live.discord, live.database.parent)
    assert (
        report.status == 1 and f"{newest}, run `dicehall db restore`" in report.faults["Database"]
    )
    assert "days old" in report.faults["Backup"] and "Try again later" in report.faults["Emojis"]


async def test_what_would_stop_the_next_start_is_found(discord, tmp_path):
    shutil.copy(Path(formats.__file__).with_name("9.db"), tmp_path / "dicehall.db")
    (tmp_path / "file").touch()
    discord.logins |= {"remaining": 0, "reset_after": 72_000_000}
    discord.faults.append(Fault("POST /channels/*", 404, 10003))
    settings = {"DICEHALL_BACKUP_FOLDER": "file/backups", "DICEHALL_MONITOR_PORT": discord.port}
    link = "https://discord.com/channels/1/2/3"
    report = await doctor(discord, tmp_path, "--channel", link, **settings)
    for subject, words in {
        "Settings": "FAULT The bot cannot listen",
        "Database": "needs an upgrade, which needs a backup",
        "Backup": "is a file, not a folder",
        "Token": "FAULT Discord knows it",
        "Channel": "Check the id",
    }.items():
        assert words in report.faults[subject], report
    assert discord.calls["post"] == 1


async def test_a_setting_that_cannot_be_read_is_all_that_it_tells(discord, tmp_path):
    report = await doctor(discord, tmp_path, DICEHALL_KEEP_DAYS="a week")
    assert (report.status, report.passes) == (1, [])
    assert "DICEHALL_KEEP_DAYS must be a whole number" in report.faults["Settings"]
