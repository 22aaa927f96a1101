"""What simcord cannot show: fifty presses at once, a kill, deferred answers and user installs."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from benchmarks.crash import NO_FLOOD_LIMIT
from benchmarks.party import Crowd, acknowledged
from benchmarks.standin import limits
from benchmarks.standin.payloads import GROUP_DM, Place
from benchmarks.standin.process import Bot, until
from bot.cli import database, main
from data.store import connect
from tests.process.conftest import ANN, HERE, JEFF, THERE, Live

GROUP = Place(7, None, GROUP_DM)


@pytest.fixture
def settings():
    return NO_FLOOD_LIMIT


@pytest.mark.slow
async def test_fifty_play_through_a_kill_and_no_choice_is_lost(discord, tmp_path, location):
    breaches, crowd = [], Crowd(discord, HERE, range(2000, 2050))
    discord.inspect = lambda body: breaches.extend(limits.breaches(body))
    async with Bot(discord, tmp_path, DICEHALL_DATABASE=location, **NO_FLOOD_LIMIT) as bot:
        await crowd.gather(target=40)
        board = crowd.board
        assert "Chosen: 0 of 50" in board
        burst = await crowd.choose(board, most=49)
        await burst[20].exchange.acknowledged.wait()
        await bot.kill()
        made = [choice for choice in burst if choice.exchange.seconds]
        await bot.start()
        board = await Live(discord, bot, tmp_path).type("pig board")
        assert all(f"P{choice.user} ✓" in board for choice in made)
        while "Roll" in crowd.board.buttons:
            made += await crowd.play_one_roll()
        assert "🏆" in crowd.board and "🥇" in crowd.board
        files = {}
        discord.inspect = lambda body: files.update(body.get("files", {}))
        await Live(discord, bot, tmp_path).type("fair")
    async with connect(location, read_only=True) as db:
        sql = "SELECT interaction_id, user_id, move FROM moves JOIN seats USING (log_id, seat)"
        stored = {
            id_: (user, json.loads(move)["action"]) for id_, user, move in await db.fetch(sql)
        }
    for user, label, exchange in made:
        assert (stored[exchange.id][0], stored[exchange.id][1]["choice"]) == (user, label.lower())
    assert len(made) > 150 and not breaches and not discord.calls["over the limit"]
    assert sum(bool(choice.exchange.messages) for choice in made) < len(made) / 2
    [content] = files.values()
    (tmp_path / "party.json").write_bytes(content)
    assert main(["verify", str(tmp_path / "party.json")]) == 0 and not bot.has_traceback
    await database.check(location)


async def test_a_party_and_a_game_of_pig_that_open_together_do_not_both_run(live):
    for channel in range(300, 310):
        place = Place(channel, HERE.guild_id)
        lines = ("pig party", "pig start")[:: 1 if channel % 2 else -1]
        openings = [await live.discord.type(place, JEFF, line) for line in lines]
        answers = await asyncio.gather(*(opening.answer() for opening in openings))
        assert sorted("cannot share the channel" in answer for answer in answers) == [False, True]


@pytest.mark.parametrize("line", ["roll", "hold"])
async def test_a_slow_choice_defers_in_private_and_a_slow_move_of_pig_in_public(live, line):
    await Crowd(live.discord, HERE, [JEFF, ANN]).gather(target=1000)
    await live.type("pig start", place=THERE, target=10**6, sides=100_000)
    await live.type("roll", place=THERE)
    with closing(sqlite3.connect(live.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        moves = [await live.discord.type(place, JEFF, line) for place in (HERE, THERE)]
        await acknowledged(moves)
    assert [(move.deferred, bool(move.original["flags"] & 64)) for move in moves] == [
        (True, True),
        (True, False),
    ]
    assert "You chose" in await moves[0].answer()


@pytest.mark.slow
async def test_where_the_bot_cannot_post_the_next_press_settles_the_clock(live):
    crowd = Crowd(live.discord, GROUP, [JEFF, ANN])
    await crowd.gather(target=1000)
    await live.type("hold", JEFF, GROUP)
    await until(lambda: "Time is up" in crowd.board)
    board = crowd.board
    assert "P11 (0 points)" in board
    late = await live.type("roll", ANN, GROUP)
    assert late.private and "too late" in late
    await until(lambda: "P12 ran out of time" in crowd.board)
    assert "P11 holds" in crowd.board and "Chosen: 0 of 2" in crowd.board
    assert crowd.board.payload["id"] == board.payload["id"] and not live.discord.posts
