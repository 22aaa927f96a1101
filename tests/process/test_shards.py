"""Two processes with two shards each, on one PostgreSQL."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from benchmarks.crash import MANAGE_SERVER, NO_FLOOD_LIMIT, Load
from benchmarks.neighbours.games import Games
from benchmarks.standin.payloads import Place
from benchmarks.standin.postgres import PASSWORD
from benchmarks.standin.process import Bot, until
from benchmarks.standin.server import Discord
from data.store import connect, open_store
from tests.process.conftest import ENDLESS, HERE, JEFF

BUSY = [Place(100 + number, (4 + number // 4) << 22) for number in range(16)]
IDLE = [Place(200 + shard, (8 + shard) << 22) for shard in range(4)]


async def leave_a_turn_to_run_out(discord, place):
    for user, line, options in (
        (1, "admin settings", {"permissions": MANAGE_SERVER, "turn_seconds": 15}),
        (1, "pig start", {"target": 1000}),
        (2, "pig join", {}),
        (1, "roll", {}),
    ):
        await (await discord.type(place, user, line, **options)).answer()


@pytest.mark.slow
async def test_one_is_killed_and_then_the_server_restarts(tmp_path, postgres_url, postgres_server):
    async with Discord(BUSY + IDLE) as discord:
        shared = {"DICEHALL_DATABASE": postgres_url, "DICEHALL_SHARD_COUNT": 4, **NO_FLOOD_LIMIT}
        bots = [Bot(discord, tmp_path, DICEHALL_SHARD_IDS=ids, **shared) for ids in ("0,1", "2-3")]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            await until(lambda: len(discord.gateway.live) == 4)
            assert (discord.calls["sync"], discord.calls["upload"]) == (1, 24)
            for place in IDLE:
                await leave_a_turn_to_run_out(discord, place)
            load = Load(discord, BUSY)
            await load.begin()
            await load.all_move_on()

            await bots[0].kill()
            await load.all_move_on([place for place in BUSY if place.shard(4) >= 2])
            await bots[0].start()
            await load.all_move_on()

            await asyncio.to_thread(postgres_server.crash)
            try:
                answer = await (await discord.type(IDLE[3], 3, "craps comeout")).answer()
            finally:
                await asyncio.to_thread(postgres_server.start)
            assert answer.private and "did not count" in answer
            await load.all_move_on()
            await load.end()
            await until(lambda: all(discord.posts[place.channel_id] for place in IDLE))
            await asyncio.sleep(3)  # Another pass of both timer loops.
        finally:
            await asyncio.gather(*(bot.kill() for bot in bots))
    assert (await load.audit(postgres_url)).answered > 3 * len(BUSY)
    async with connect(postgres_url) as db:
        for place in IDLE:
            timeouts = await db.fetch(
                "SELECT move FROM moves JOIN logs ON id = log_id WHERE channel_id = ? AND seat < 0",
                place.channel_id,
            )
            posts = [p.text for p in discord.posts[place.channel_id] if "you're up" not in p]
            assert len(timeouts) == len(posts) == len(set(posts))
            assert all('"waited":1' in move for (move,) in timeouts)
    assert not any(PASSWORD in bot.log or bot.has_traceback for bot in bots)


async def test_two_that_overlap_during_a_deploy_apply_a_move_once(discord, tmp_path, postgres_url):
    shared = {"DICEHALL_DATABASE": postgres_url, **NO_FLOOD_LIMIT}
    async with Bot(discord, tmp_path, **shared), Bot(discord, tmp_path, **shared):
        await (await discord.type(HERE, JEFF, "pig start", **ENDLESS)).answer()
        for _ in range(30):
            await (await discord.type(HERE, JEFF, "pig roll")).answer()
    async with connect(postgres_url) as db:
        stored = await db.fetch("SELECT dice_rolled, (SELECT count(*) FROM moves) FROM games")
        assert stored == [(30, 31)]


@pytest.mark.slow
async def test_deadlines_that_fall_due_together_are_all_told_within_the_shared_limit(
    tmp_path, postgres_url
):
    async with open_store(postgres_url) as db:
        await Games(db, realm=2 << 22).deadlines(range(1000, 1075), due_in=0)
        await Games(db, realm=3 << 22).deadlines(range(1075, 1150), due_in=0)
    async with Discord([], shards=2) as discord, AsyncExitStack() as stack:
        settings = {"DICEHALL_DATABASE": postgres_url, "DICEHALL_SHARD_COUNT": 2}
        bots = [Bot(discord, tmp_path, DICEHALL_SHARD_IDS=shard, **settings) for shard in (0, 1)]
        await asyncio.gather(*map(stack.enter_async_context, bots))
        await until(lambda: len(discord.posts) == 150)
    assert all("ran out of time" in posts[0] for posts in discord.posts.values())
    assert not discord.calls["over the limit"]
