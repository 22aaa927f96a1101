"""A break from Craps: nothing gets round it, and nobody hears of it."""

import json
import shutil
from unittest.mock import patch

import pytest

from bot.cli import database
from bot.community import exclusions
from bot.games.craps import CRAPS
from data.backups import BackupFolder
from data.database import Unavailable
from data.store import connect
from tests.cogs.craps.test_full_table import bet
from tests.cogs.craps.test_simple_game import go_broke
from tests.cogs.test_privacy import DAY, forget
from tests.support.hall import on_both_back_ends

ON_A_BREAK = "You are on a break from Craps"


async def take_a_break(player, length="week"):
    return await player.press(await player.type("craps break", length=length), "Take the break")


@on_both_back_ends
async def test_every_way_of_staking_is_refused_everywhere(hall):
    jeff, ann = hall.jeff, hall.ann
    await hall.admin.type("admin settings", starting_credits=100)
    await bet(ann, "pass", 5)
    await bet(jeff, "pass", 5)
    await bet(jeff, "place 6", 6)
    await jeff.type("craps auto", odds=True, repeat=True)
    await hall.come_out(ann, 4)
    await hall.come_out(hall.in_dm(jeff), 7)
    panels = [await jeff.type("craps panel") for _ in range(4)]
    more = await jeff.press(await jeff.type("craps panel"), "More")
    question = await jeff.type("craps bet", bet="inside", amount=44)
    play = await jeff.type("play")
    assert "has begun" in await take_a_break(jeff)

    board = hall.board()
    assert "Jeff (100 credits, 5 in play) · left" in board
    for panel, label in zip(panels[:3], ("Repeat", "Full odds", "Refresh"), strict=True):
        gone = await jeff.press(panel, label)
        assert ON_A_BREAK in gone and not gone.buttons
    assert not (await jeff.press(more, "Leave table")).buttons
    assert ON_A_BREAK in await jeff.choose(panels[3], "field")
    for old, label in ((board, "Bet"), (board, "Roll"), (question, "44 in all"), (play, "Craps")):
        assert (await jeff.press(old, label)).refuses(ON_A_BREAK), label
    for there in (jeff, hall.in_dm(jeff), hall.in_another_server(jeff)):
        for line in ("comeout", "repeat", "odds", "panel", "table", "daily", "rebuy", "ready"):
            refusal = await there.type(f"craps {line}")
            assert refusal.refuses(ON_A_BREAK) and not refusal.buttons, line
        assert (await there.type("craps auto", repeat=True)).refuses(ON_A_BREAK)
        assert (await bet(there, "field", 1)).refuses(ON_A_BREAK)
    assert "Jeff wins 5 on pass" in await hall.shoot(ann, 4)
    await hall.come_out(ann, 5)
    assert not (await hall.game(CRAPS)).state.wagers_of(1)
    assert "Jeff (105 credits)" in await jeff.type("craps credits")
    assert "Jeff started" in await jeff.type("pig start")
    await hall.wait(7 * DAY + 1)
    assert "Jeff rolled 7" in await hall.come_out(jeff, 7)


async def test_nothing_invites_them_and_nobody_is_told(hall):
    jeff, ann = hall.jeff, hall.ann
    await hall.come_out(jeff, 4)
    await bet(ann, "field", 1)
    await take_a_break(jeff)
    farewell, board = hall.posts()
    assert "Jeff's time at the table" in farewell and "The dice go to Ann" in board
    await hall.wait(30, every_tick=True)
    await hall.shoot(ann, 7)
    await bet(ann, "field", 1)
    assert (await ann.type("craps passdice")).private
    await hall.admin.type("admin credits", player=jeff, amount=50)
    seen = [await ann.type("stats", player=jeff), await hall.admin.type("admin settings")]
    assert not any("break" in each.text.lower() for each in (*seen, *hall.posts()))
    assert jeff.id not in hall.pings_sent()
    for line in ("play", "help", "roll"):
        card = await jeff.at(hall.other_channel).type(line)
        assert "craps" not in str(card.components).lower() and "Party" in card.buttons, line
    assert (await jeff.type("help", topic="bets")).refuses(ON_A_BREAK)
    assert "bet" not in await jeff.type("fair", phrase="lucky")


async def test_someone_who_only_rolls_for_an_idle_shooter_goes_too(hall):
    await hall.come_out(hall.ann, 4)
    await hall.wait(100)
    assert "in place of Ann" in await hall.shoot(hall.jeff, 5)
    await take_a_break(hall.jeff)
    assert "Ann's roll" in hall.board() and (await bet(hall.jeff, "field", 1)).refuses(ON_A_BREAK)


async def test_it_asks_once_and_can_only_grow(hall):
    jeff = hall.jeff
    lengths = await jeff.press(await go_broke(hall, jeff), "Take a break")
    assert lengths.private and lengths.enabled == ["A day", "A week", "A month", "A year", "Cancel"]
    question = await jeff.press(lengths, "A day")
    assert "Nobody can shorten it" in question and "a restore from a backup" in question
    assert "Nothing changed" in await jeff.press(question, "Cancel")
    assert "back in the game" in await jeff.type("craps rebuy")
    shorter = await jeff.type("craps break", length="day")
    await take_a_break(jeff, "month")
    assert (await jeff.press(shorter, "Take the break")).refuses("not shorter")
    assert (await jeff.type("craps break", length="month")).refuses("not shorter")
    assert (await jeff.type("craps break", length="week")).refuses("not shorter")
    await hall.admin.type("admin bar", player=jeff, barred=False)
    await hall.wait(30 * DAY - 10)
    assert (await jeff.type("craps daily")).refuses(ON_A_BREAK)
    await hall.wait(11)
    assert "daily credits" in await jeff.type("craps daily")


@pytest.mark.parametrize(("days_after", "streak"), [(0, 3), (2, 3), (3, 1)])
async def test_their_streak_is_kept(hall, days_after, streak):
    await hall.jeff.type("craps daily")
    await hall.wait(DAY)
    await hall.jeff.type("craps daily")
    await take_a_break(hall.jeff, "year")
    await hall.wait((365 + days_after) * DAY + 1)
    assert f"Your streak is {streak} day" in await hall.jeff.type("craps daily")


@on_both_back_ends
async def test_it_outlasts_forgetting_and_a_restart_and_then_leaves_no_trace(hall):
    jeff = hall.jeff
    await jeff.full_panel()
    await take_a_break(jeff, "year")
    export = json.loads((await jeff.type("privacy export")).file)
    assert export["breaks"][0]["ends_at"] == export["restrictions"][0]["ends_at"] > 0
    assert export["full_panels"]
    assert "A break that you are on" in await jeff.type("privacy forget")
    await forget(jeff)
    assert str(jeff.id) not in str(await hall.dump())
    await hall.restart(down_for=300 * DAY)
    await hall.wait(60)
    await hall.admin.type("admin credits", player=jeff, amount=50)
    assert (await jeff.type("craps comeout")).refuses(ON_A_BREAK)
    for _ in range(15):  # Until no backup is from before its end.
        await hall.wait(10 * DAY)
    assert (await hall.dump())["restrictions"] == "[]"


@pytest.mark.parametrize("by", ["db restore", "hand", "db copy"])
async def test_it_outlasts_a_restore_with_their_standing_orders(hall, by, request):
    jeff, ann = hall.jeff, hall.ann
    await hall.come_out(ann, 4)
    await bet(jeff, "field", 1)
    await jeff.type("craps auto", repeat=True)
    await hall.wait(59)
    await take_a_break(jeff)
    await hall.stop()
    [daily] = BackupFolder(hall.location).listed("daily")
    if by == "db restore":
        await database.restore(hall.location)
    elif by == "hand":
        shutil.copy(daily.path, hall.location)
    else:
        hall.location = request.getfixturevalue("postgres_url")
        await database.copy(str(daily.path), hall.location)
        async with connect(hall.location) as db:
            assert await db.fetch("SELECT user_id FROM breaks") == [(jeff.id,)]
    await hall.start()
    await hall.wait(20)
    assert "Jeff" not in await hall.shoot(ann, 9)
    assert (await bet(jeff, "field", 1)).refuses(ON_A_BREAK)


@pytest.mark.faulty
async def test_one_that_could_not_be_stored_says_so(hall):
    with patch.object(exclusions, "unseat_for", side_effect=Unavailable("It is away.")):
        assert "could not be saved" in await take_a_break(hall.jeff)
    assert "Jeff rolled" in await hall.come_out(hall.jeff, 7)
