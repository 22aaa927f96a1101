"""What simcord cannot show: overlapping requests, kills, deferred answers and user installs."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from benchmarks.crash import NO_FLOOD_LIMIT
from benchmarks.standin.exchange import Message
from benchmarks.standin.payloads import GROUP_DM, Place
from benchmarks.standin.process import Bot, until
from tests.data import formats
from tests.process.conftest import ANN, HERE, JEFF, Live

GROUP, OUTSIDE = Place(7, None, GROUP_DM), Place(8, 9 << 22)
LONG_TURNS = {"target": 10**6, "sides": 100_000}


@pytest.fixture
def settings():
    return NO_FLOOD_LIMIT


async def settles_on(live, is_right, place=HERE):
    """Waits until the channel has one public message, and the right one."""

    def public():
        return [each for each in live.discord.history.of(place.channel_id) if not each.private]

    await until(lambda: len(public()) == 1 and is_right(public()[0]))
    return public()[0]


async def press(live, board, label, place=HERE):
    return await (await live.discord.press(place, JEFF, board, label)).answer()


async def test_moves_that_overlap_settle_on_one_true_board(live):
    board = await live.type("pig start")
    live.discord.delays += [("POST /interactions/*", 0.3)]  # So the first edit lands last.
    moves = [await live.discord.press(HERE, user, board, "Join") for user in range(20, 24)]
    await asyncio.gather(*(move.answer() for move in moves))
    await settles_on(live, lambda board: board.text.count("points)") == 5)
    live.discord.delays += [("POST /interactions/*", 0.3)]
    moves = [await live.discord.type(HERE, user, "pig join") for user in range(30, 35)]
    await asyncio.gather(*(move.answer() for move in moves))
    await settles_on(live, lambda board: board.text.count("points)") == 10)


async def test_a_slow_first_bet_does_not_hide_the_second(live):
    live.discord.delays += [("POST /interactions/*", 0.4)]
    bets = [
        await live.discord.type(HERE, user, "craps bet", bet="field", amount=1)
        for user in (JEFF, ANN)
    ]
    await asyncio.gather(*(bet.answer() for bet in bets))
    await settles_on(live, lambda board: board.text.count("1 in play") == 2)


async def test_a_board_is_found_after_a_restart_and_tidied_when_pressed_after_a_kill(live):
    await live.type("pig start", **LONG_TURNS)
    live.bot.process.terminate()
    await live.bot.exit_status()
    await live.bot.start()
    await live.type("roll")
    stale = await settles_on(live, lambda board: "P11 rolled" in board)
    await live.bot.kill()
    await live.bot.start()
    board = await live.type("roll")
    if "Your last move counted" in board:  # The kill came before it had noted what was shown.
        board = await live.type("roll")
    assert "nothing moved" in await press(live, stale, "Roll")
    await settles_on(live, lambda left: left == board)


async def test_a_released_board_gives_way_to_the_new_look(discord, tmp_path):
    frozen = Path(formats.__file__).with_name("1.db")
    shutil.copy(frozen, tmp_path / "dicehall.db")
    boards = json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8"))["boards"]
    async with Bot(discord, tmp_path) as bot:
        for game in ("pig", "craps"):
            discord.history.meet(boards[game])
            answer = await press(Live(discord, bot, tmp_path), Message(boards[game]), "Roll")
            assert answer.payload["id"] == boards[game]["id"]
            assert answer.payload["flags"] == 1 << 15 and "P11 rolled" in answer


async def test_where_answers_are_private_one_board_is_edited_and_the_reason_given_once(live):
    def left():
        return live.discord.history.of(OUTSIDE.channel_id)

    first = board = await live.type("pig start", JEFF, OUTSIDE, **LONG_TURNS)
    await until(lambda: len(left()) == 2)
    for label in ("Roll", "Hold"):
        board = await press(live, board, label, OUTSIDE)
        assert board.private and board.payload["id"] == first.payload["id"]
    await live.bot.kill()
    await live.bot.start()
    await press(live, board, "Roll", OUTSIDE)
    await live.type("hold", JEFF, OUTSIDE)
    await until(lambda: len(left()) == 2 and "P11 holds" in left()[1])
    assert "Only you can see this game" in left()[0]


async def test_in_a_group_dm_a_bet_shows_on_the_board(live):
    await live.type("craps bet", JEFF, GROUP, bet="field", amount=1)
    first = await settles_on(live, lambda board: "P11 (10 credits, 1 in play)" in board, GROUP)
    await live.type("craps bet", ANN, GROUP, bet="field", amount=2)
    board = await settles_on(live, lambda board: "P12 (10 credits, 2 in play)" in board, GROUP)
    assert board.payload["id"] == first.payload["id"] and not live.discord.posts
