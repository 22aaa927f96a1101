"""Where only a user's install brings the bot, it cannot post, so deadlines wait."""

import asyncio
import re
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from benchmarks.standin.payloads import GROUP_DM, USE_EXTERNAL_APPS, Place, User
from benchmarks.standin.process import until
from benchmarks.standin.server import Fault
from data.store import open_store
from tests.process.conftest import ANN, JEFF


@pytest.mark.parametrize(
    "place", [Place(7, None, GROUP_DM), Place(8, 9 << 22)], ids=["group", "server"]
)
async def test_a_deadline_takes_effect_at_the_next_interaction(live, place):
    await live.bot.kill()
    async with open_store(str(live.database)) as db, db.session(write=True) as session:
        # Shorter than an admin may set, to keep the test short.
        await session.fetch(
            "INSERT INTO realms VALUES (?, '{\"turn_seconds\": 2}', 0, NULL, 0)",
            place.guild_id or 0,
        )
    await live.bot.start()
    type_ = partial(live.type, place=place, permissions=USE_EXTERNAL_APPS)
    await type_("pig start", JEFF, target=1000)
    await type_("pig join", ANN)
    board = await type_("roll", JEFF)
    away = int(re.search(r"P(\d+)'s turn", board.text)[1])
    await asyncio.sleep(4.5)
    board = await type_("roll", JEFF + ANN - away)
    assert f"P{away} ran out of time" in board and f"P{JEFF + ANN - away} rolled" in board
    assert not live.discord.posts and "could not post" not in board


async def test_the_games_are_offered_everywhere_and_the_admin_commands_in_servers(live):
    offered = {c["name"]: (c["integration_types"], c["contexts"]) for c in live.discord.commands}
    assert offered.pop("admin") == ([0], [0])
    assert all(where == ([0, 1], [0, 1, 2]) for where in offered.values())


@pytest.mark.parametrize("has_the_commands", [True, False])
async def test_a_server_with_the_commands_and_no_bot_is_no_user_install(live, has_the_commands):
    """Its members need no Use External Apps."""
    place = Place(8, 9 << 22)
    if has_the_commands:
        live.discord.botless.add(place.guild_id)
    answer = await live.type("pig party", place=place)
    assert ("Press Join" in answer and not answer.private) == has_the_commands
    assert ("Party" in (await live.type("play", place=place)).buttons) == has_the_commands


async def test_an_expired_game_on_a_huge_die_gives_way_in_a_group(live):
    type_ = partial(live.type, place=Place(7, None, GROUP_DM))
    await type_("pig start", JEFF, target=10**6, sides=1000)
    await type_("roll", JEFF)
    await live.bot.kill()
    async with open_store(str(live.database)) as db, db.session(write=True) as session:
        await session.fetch("UPDATE games SET allowance = 0, grace = 0, deadline = 0")
    await live.bot.start()
    await until(lambda: missed(live))
    board = await type_("pig start", ANN)
    assert "has expired" in board and f"P{ANN} (0 points)" in board and "🎲" not in board


def missed(live):
    with closing(sqlite3.connect(live.database)) as db:
        return db.execute("SELECT missed FROM places").fetchone()[0]


async def test_advice_in_a_group_names_no_thread_and_no_moderator(live):
    type_ = partial(live.type, place=Place(7, None, GROUP_DM))
    card = await type_("pig challenge", JEFF, player=User(ANN))
    await (await live.discord.press(Place(7, None, GROUP_DM), ANN, card, "Accept")).answer()
    for user, line in ((13, "pig leave"), (13, "pig join"), (13, "pig stop"), (ANN, "pig stop")):
        refusal = await type_(line, user)
        assert refusal.private and "thread" not in refusal and "Manage" not in refusal


async def test_a_board_that_a_restart_left_behind_in_a_group_goes_when_it_is_pressed(live):
    place = Place(7, None, GROUP_DM)
    await live.type("pig start", JEFF, place=place, target=10**6, sides=1000)
    old = await live.type("roll", JEFF, place=place)
    await live.bot.kill()
    await live.bot.start()
    await live.type("roll", JEFF, place=place)
    await live.discord.press(place, JEFF, old, "Roll")
    await until(lambda: not live.discord.history.has(old.payload), patience=10)


async def test_a_bet_whose_answer_went_with_a_kill_is_not_staked_twice_in_a_group(live):
    place = Place(7, None, GROUP_DM)
    await live.type("craps bet", JEFF, place=place, bet="pass", amount=1)
    live.discord.faults.append(Fault("POST /interactions/*", 404, 10062))
    lost = await live.discord.type(place, JEFF, "craps bet", bet="field", amount=3)
    await until(lambda: live.times_stored(lost))
    await live.bot.kill()
    live.discord.faults.clear()
    await live.bot.start()
    again = await live.discord.type(place, JEFF, "craps bet", bet="field", amount=3)
    await again.answer()
    assert not live.times_stored(again)
    await until(lambda: any("Your last move counted" in each for each in again.messages))
    assert "7 in play" in await live.type("craps bet", JEFF, place=place, bet="field", amount=3)


async def test_a_partys_roll_that_went_with_a_kill_is_shown_to_the_whole_group(live):
    place = Place(7, None, GROUP_DM)
    await live.type("pig party", JEFF, place=place, target=1000)
    lobby = await live.type("pig join", ANN, place=place)
    old = await (await live.discord.press(place, JEFF, lobby, "Start")).answer()
    await live.type("roll", ANN, place=place)
    live.discord.faults.append(Fault("*", 503, times=1000))
    lost = await live.discord.type(place, JEFF, "roll")
    await until(lambda: live.times_stored(lost))
    await live.bot.kill()
    live.discord.faults.clear()
    await live.bot.start()
    again = await live.discord.type(place, JEFF, "roll")
    await until(lambda: any(not each.private for each in again.messages), patience=10)
    assert "Your last move counted" in again.messages[0] and not live.times_stored(again)
    assert "Chosen: 0 of 2" in again.messages[-1] and again.messages[-1].text != old.text
