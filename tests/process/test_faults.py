"""No move is lost or doubled, whatever Discord or the disk does."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from benchmarks.crash import crash
from benchmarks.standin.process import until
from benchmarks.standin.server import Fault
from tests.process.conftest import ANN, ENDLESS, HERE, JEFF, THERE

CALLBACK = "POST /interactions/*"


@pytest.fixture
async def board(live):
    return await live.type("pig start", **ENDLESS)


async def test_sigkill_under_load(tmp_path, location):
    audit, _ = await crash(tmp_path, location, kills=5)
    assert audit.answered > 5 * 16


async def test_an_interaction_that_arrives_twice_is_answered_once(live, board):
    roll = await live.discord.type(HERE, JEFF, "roll")
    await live.discord.repeat(roll)
    await roll.answer()
    await live.type("pig board")
    assert len(roll.messages) == live.times_stored(roll) == 1


async def test_simultaneous_clicks_are_one_move(live, board):
    clicks = [await live.discord.press(HERE, JEFF, board, "Roll") for _ in range(5)]
    answers = [await click.answer() for click in clicks]
    assert sum(map(live.times_stored, clicks)) == sum(not a.private for a in answers) == 1


@pytest.mark.parametrize(
    "fault",
    [Fault(CALLBACK, 429, times=2), Fault(CALLBACK, 503), Fault(CALLBACK, 502, takes_effect=True)],
    ids=["429", "503", "502 after it was shown"],
)
async def test_an_answer_gets_through_discords_hiccups(live, board, fault):
    live.discord.faults.append(fault)
    roll = await live.discord.type(HERE, JEFF, "roll")
    assert "P11 rolled" in await roll.answer()
    assert live.times_stored(roll) == 1 and fault.times == 0


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (401, 50027), (400, 50035)])
async def test_a_reply_that_fails_after_the_commit_is_posted_instead(live, board, status, code):
    live.discord.faults.append(Fault(CALLBACK, status, code))
    click = await live.discord.press(HERE, JEFF, board, "Roll")
    await until(lambda: live.discord.posts[HERE.channel_id])
    [post] = live.discord.posts[HERE.channel_id]
    assert "P11 rolled" in post and live.times_stored(click) == 1
    again = await (await live.discord.press(HERE, JEFF, board, "Roll")).answer()
    assert "nothing moved" in again and again.buttons == post.buttons


@pytest.mark.parametrize("was_shown", [False, True])
async def test_a_move_that_reached_nobody_is_posted_again_and_once(live, board, was_shown):
    lost = Fault("POST /channels/*", 503, takes_effect=was_shown)
    live.discord.faults += [Fault(CALLBACK, 404, 10062), lost]
    await live.discord.type(HERE, JEFF, "roll")
    await until(lambda: live.discord.calls["post"] == 2 and live.discord.posts[HERE.channel_id])
    [post] = live.discord.posts[HERE.channel_id]
    assert "P11 rolled" in post


async def test_after_a_dropped_gateway_only_what_can_still_be_answered_moves(live, board):
    await live.discord.gateway.cut()
    too_old = await live.discord.type(HERE, JEFF, "roll")
    await asyncio.sleep(3.1)
    fresh = await live.discord.type(HERE, JEFF, "roll")
    live.discord.gateway.mend()
    assert "P11 rolled" in await fresh.answer()
    await live.logged("10062")
    assert (live.times_stored(too_old), live.times_stored(fresh)) == (0, 1)


@pytest.mark.parametrize("error", [3600, -3600])
async def test_a_wrong_clock_makes_no_fresh_command_look_old(live, error):
    await live.bot.kill()
    live.bot.set_clock(error)
    await live.bot.start()
    await live.type("pig start", **ENDLESS)
    assert "P11 rolled" in await live.type("roll")


async def test_slow_storage_is_deferred_and_then_answered(live, board):
    with closing(sqlite3.connect(live.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        roll = await live.discord.type(HERE, JEFF, "roll")
        await until(lambda: roll.deferred)
    assert "P11 rolled" in await roll.answer()


async def test_a_move_that_a_lock_keeps_out_did_not_count(live, board):
    with closing(sqlite3.connect(live.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        roll = await live.discord.type(HERE, JEFF, "roll")
        answer = await roll.answer()
    assert answer.private and "did not count" in answer and not live.times_stored(roll)
    assert "P11 rolled" in await (await live.discord.press(HERE, JEFF, board, "Roll")).answer()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files")
async def test_a_move_on_a_full_disk_did_not_count(live, board):
    journal = live.database.with_name("dicehall.db-wal")
    limits = live.bot.process.rlimit(psutil.RLIMIT_FSIZE)
    live.bot.process.rlimit(psutil.RLIMIT_FSIZE, (journal.stat().st_size + 100, limits[1]))
    for line in ("roll", "craps comeout", "craps daily"):
        answer = await live.type(line)
        assert answer.private and "did not count" in answer
    live.bot.process.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert "P11 rolled" in await (await live.discord.press(HERE, JEFF, board, "Roll")).answer()
    assert "P11 (10 credits)" in await live.type("craps credits")


async def test_a_flood_is_told_to_slow_down_and_nobody_else_is(live, board):
    flood = [await live.discord.type(HERE, JEFF, "roll") for _ in range(100)]
    assert "started a game" in await live.type("pig start", ANN, THERE)
    answers = [await exchange.answer() for exchange in flood]
    slowed = [answer for answer in answers if "Slow down" in answer]
    assert len(slowed) > 50 and all(answer.private for answer in slowed)
    assert 10 <= sum(map(live.times_stored, flood)) == 100 - len(slowed)


async def test_fifty_solves_at_once_leave_every_command_answered(live):
    places = [HERE._replace(channel_id=200 + number) for number in range(50)]
    starts = [
        await live.discord.type(
            place, 300 + n, "pig start", target=500, sides=2 + n, opponent="perfect"
        )
        for n, place in enumerate(places)
    ]
    for start in starts:
        assert "Perfect Bot joined" in await start.answer()
    while "thinking" not in (answer := await live.type("roll", 300, places[0])):
        assert "P300 rolled 2" in answer
    assert "P11 rolled" in await live.type("craps comeout")


@pytest.mark.parametrize(("delay", "times"), [(0.3, 1), (6, 0)], ids=["slow", "hung"])
async def test_a_second_bet_counts_only_if_the_firsts_answer_arrives(live, delay, times):
    live.discord.delays.append((CALLBACK, delay))
    first = await live.discord.type(HERE, JEFF, "craps bet", bet="field", amount=1)
    await until(lambda: live.times_stored(first) and not live.discord.delays)
    second = await live.discord.type(HERE, JEFF, "craps bet", bet="field", amount=1)
    await second.answer()
    assert live.times_stored(second) == times
