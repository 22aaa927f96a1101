"""Starting and stopping."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing

import aiohttp
import discord as library
import pytest

from benchmarks.standin.postgres import free_port
from benchmarks.standin.process import Bot, until
from benchmarks.standin.server import Discord, Fault
from data.store import open_store
from tests.process.conftest import HERE, Live


async def failure(discord, folder, **settings):
    bot = Bot(discord, folder, **settings)
    bot.spawn()
    try:
        assert await bot.exit_status() == 1
    finally:
        await bot.kill()
    [message] = [line for line in bot.log.splitlines() if " INFO " not in line]
    return message


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_it_stops_cleanly(live, number):
    await live.type("pig start", opponent="perfect")
    await live.type("pig hint")
    workers = live.bot.process.children()
    live.bot.process.send_signal(number)
    assert await live.bot.exit_status() == 0
    assert all(" INFO " in line for line in live.bot.log.splitlines())
    assert workers and not live.database.with_name("dicehall.db-wal").exists()
    await until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))


async def test_it_asks_for_the_least(live):
    assert live.discord.gateway.identifies[0]["intents"] == library.Intents(guilds=True).value
    granted = library.Permissions(int(re.search(r"permissions=(\d+)", live.bot.log)[1]))
    assert {name for name, on in granted if on} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "create_public_threads",
    }


async def test_ten_starts_sync_the_commands_and_upload_the_emojis_once(live):
    for starts in range(2, 11):
        await live.bot.kill()
        await live.bot.start()
        await until(lambda: live.discord.calls["list"] == starts)  # noqa: B023
        await live.type("help")
    names = [command["name"] for command in live.discord.commands]
    assert len(names) == len(set(names)) == 14
    assert (live.discord.calls["sync"], live.discord.calls["upload"]) == (1, 24)


async def test_commands_that_another_copy_changed_are_mended_despite_a_hiccup(live):
    await live.bot.kill()
    live.discord.commands[0]["options"].pop()
    live.discord.faults.append(Fault("PUT /applications/*/commands", 503))
    await live.bot.start()
    await until(lambda: live.bot.log.count("Synced the commands") == 2)


async def test_a_rate_limited_upload_carries_on_later(discord, tmp_path):
    discord.faults.append(Fault("POST /applications/*/emojis", 429, times=5, retry_after=0.01))
    async with Bot(discord, tmp_path) as bot:
        await until(lambda: len(discord.emojis) == 24)
        assert "The next try is in" in bot.log
        assert "<:die" in await Live(discord, bot, tmp_path).type("craps comeout")


async def test_dice_are_plain_if_their_emojis_cannot_be_uploaded(discord, tmp_path):
    discord.faults.append(Fault("POST /applications/*/emojis", 403, 50013))
    async with Bot(discord, tmp_path) as bot:
        live = Live(discord, bot, tmp_path)
        await live.logged("boards are plainer")
        assert re.search("[⚀-⚅] [⚀-⚅]", (await live.type("craps comeout")).text)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong.secret"}, "Discord rejected DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "two\nsecret lines"}, "stray character"),
        ({"DICEHALL_KEEP_DAYS": "-1"}, "DICEHALL_KEEP_DAYS must be"),
        ({"DICEHALL_DATABASE": "/dev/null/dicehall.db"}, "Not a directory"),
        ({"DICEHALL_DATABASE": "."}, "Cannot write the database"),
    ],
)
async def test_a_bad_start_is_one_clear_message(discord, tmp_path, settings, cause):
    message = await failure(discord, tmp_path, **settings)
    assert cause in message and "secret" not in message


async def test_it_waits_for_a_network_that_comes_up_late(tmp_path):
    late = Discord([HERE], port=free_port())
    late.faults.append(Fault("GET /users/@me", 502))
    bot = Bot(late, tmp_path)
    bot.spawn()
    try:
        await until(lambda: "Cannot reach Discord" in bot.log)
        async with late:
            await until(lambda: late.gateway.live)
            assert "started a game" in await Live(late, bot, tmp_path).type("pig start")
    finally:
        await bot.kill()
    assert len(late.gateway.identifies) == 1 and not bot.has_traceback


@pytest.mark.parametrize("harm", ["not a database", "torn pages", "newer"])
async def test_a_database_that_cannot_be_used_is_left_as_it_is(discord, tmp_path, harm):
    path = tmp_path / "dicehall.db"
    async with open_store(str(path)):
        pass
    content = path.read_bytes()
    if harm == "newer":
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE meta SET value = 99 WHERE key = 'format'")
    else:
        path.write_bytes(
            content[:20_000].ljust(len(content), b"x") if harm == "torn pages" else b"hi" * 99
        )
    before = path.read_bytes()
    assert ("newer Dicehall" if harm == "newer" else "damaged") in await failure(discord, tmp_path)
    assert path.read_bytes() == before


async def test_a_second_copy_on_the_same_file_is_refused(live, tmp_path):
    assert "already running" in await failure(live.discord, tmp_path)
    assert "started a game" in await live.type("pig start")


async def test_one_process_shards_by_itself_when_discord_says_so(tmp_path):
    async with Discord([HERE], shards=2) as discord, Bot(discord, tmp_path) as bot:
        await until(lambda: len(discord.gateway.live) == 2)
        assert [identify["shard"] for identify in discord.gateway.identifies] == [[0, 2], [1, 2]]
        assert "started a game" in await Live(discord, bot, tmp_path).type("pig start")


async def test_nothing_listens_unless_asked(live):
    assert all(link.status != "LISTEN" for link in live.bot.process.net_connections())


async def test_health_and_metrics(discord, tmp_path):
    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
            return response.status, await response.text()

    port = free_port()
    async with Bot(discord, tmp_path, DICEHALL_MONITOR_PORT=port) as bot:
        live = Live(discord, bot, tmp_path)
        await live.type("pig start")
        discord.faults.append(Fault("POST /interactions/*", 404, 10062))
        await discord.type(HERE, 11, "help")
        await live.logged("10062")
        listening = [c.laddr for c in bot.process.net_connections() if c.status == "LISTEN"]
        assert listening == [("127.0.0.1", port)]
        assert await get("/healthz") == (200, '{"gateway": true, "database": true}')
        metrics = (await get("/metrics"))[1]
        for line in (
            'dicehall_moves_total{game="pig"} 1.0',
            'dicehall_live_games{game="pig"} 1.0',
            'dicehall_errors_total{code="10062"} 1.0',
            "dicehall_answer_seconds_count 1.0",
            "dicehall_commit_seconds_count",
            "dicehall_backup_timestamp_seconds",
        ):
            assert line in metrics
        assert "Cannot listen" in await failure(
            discord, tmp_path, DICEHALL_MONITOR_PORT=port, DICEHALL_DATABASE="other.db"
        )
        await discord.gateway.cut()
        while (health := await get("/healthz"))[0] == 200:
            await asyncio.sleep(0.05)
        assert health == (503, '{"gateway": false, "database": true}')
        discord.gateway.mend()
        live.database.unlink()
        await live.logged("was deleted or replaced while the bot ran")
        await until(lambda: discord.gateway.live)
        assert "did not count. Tell whoever hosts" in await live.type("roll")
        status, body = await get("/healthz")
        assert status == 503 and '"database": false' in body


async def test_a_backup_that_fails_shows_in_the_log_and_the_metrics(discord, tmp_path):
    port = free_port()
    (tmp_path / "a file").touch()
    settings = {"DICEHALL_MONITOR_PORT": port, "DICEHALL_BACKUP_FOLDER": "a file/backups"}
    async with Bot(discord, tmp_path, **settings) as bot:
        live, discord.time_skipped = Live(discord, bot, tmp_path), 31
        assert "started a game" in await live.type("pig start")
        await live.logged("ERROR bot.community.backups: The daily backup failed")
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
            metrics = await response.text()
        assert 'dicehall_errors_total{code="BackupFailed"}' in metrics and not bot.has_traceback


@pytest.mark.parametrize("settings", [{"DICEHALL_GAMES": "pig"}])
async def test_a_client_with_an_old_list_of_commands_is_told_so(live):
    for line, options in (
        ("craps comeout", {}),
        ("admin credits", {}),
        ("leaderboard", {"game": "craps"}),
        ("help", {"topic": "bets"}),
    ):
        assert "has changed, or is gone" in await live.type(line, **options), line
    assert "ERROR" not in live.bot.log
