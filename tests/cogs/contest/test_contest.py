import json

import msgspec
import pytest

from bot.games.contest import CONTEST
from bot.records import record, replay
from cogs.contest.in_chips import IN_CHIPS
from tests.bot.text.test_catalogue import calls
from tests.support.hall import on_both_back_ends
from tests.support.tournaments import announcements, card, disqualify, opened, pings, started


@pytest.fixture
async def pair(hall):
    await started(hall, [hall.jeff, hall.ann], "craps", rolls=10)
    return hall.jeff, hall.ann


async def roll(hall, *totals):
    for total in totals:
        hall.dice.totals(total)
        for player in (hall.jeff, hall.ann):
            await player.press(card(hall), "Ready")


async def assert_no_credits_have_moved(hall):
    stored = await hall.dump()
    assert {stored[table] for table in ("wallets", "standings", "results", "bests")} == {"[]"}


@on_both_back_ends
async def test_from_the_first_bet_to_the_title(hall, pair):
    jeff, ann = pair
    [ping], before = pings(hall), card(hall).text
    assert ping.pinged == [jeff.id, ann.id]
    assert "Jeff bets 25 on field" in await jeff.press(await jeff.press(card(hall), "Bet"), "Field")
    placed = await ann.type("craps bet", bet="pass", amount=300)
    assert placed.private and "Ann (1,000 chips, 300 in play)" in placed
    await hall.wait(2)
    assert card(hall).text == before
    assert "pass" not in str(json.loads((await jeff.type("privacy export")).file)["games"])
    await roll(hall, 4)
    assert "9 rolls left. The point is 4" in card(hall) and "Jeff (1,025 chips) · +25" in card(hall)
    assert "You rank 2 of 2" in await ann.press(card(hall), "My place")
    await hall.restart()
    await roll(hall, 4, *[7] * 8)
    await hall.wait(4)
    podium, told = hall.posts()
    assert "🥇 Ann (1,380 chips)\n🥈 Jeff (1,115 chips)" in podium
    assert "Ann wins the tournament" in told and "Craps contest: 1 title" in await ann.type("stats")
    await assert_no_credits_have_moved(hall)


async def test_the_house_rolls_after_twenty_seconds_on_dice_that_verify(hall, pair):
    for player in pair:
        await player.type("craps bet", bet="field", amount=5)
    assert "mixed" in await hall.ann.type("fair", phrase="lucky")
    running = await hall.running_hash(CONTEST)
    await hall.wait(14)
    assert "10 rolls left" in card(hall)
    for _ in range(10):
        await hall.wait(22)
    assert "Jeff and Ann share the tournament" in announcements(hall)[0]
    played = msgspec.json.decode((await hall.bob.type("fair")).file, type=record.Record)
    replay.verify(played)
    assert played.seed_hash.startswith(running) and card(hall).dice_hash == running


async def test_the_usual_commands_go_to_it_and_speak_of_chips(hall, pair):
    jeff, _ = pair
    answers = [
        await jeff.type("craps bet", bet="pass", amount=400),
        await jeff.type("craps bet", bet="across", amount=110),
        await jeff.type("craps remove", bet="pass", amount=401),
        question := await jeff.type("craps bet", bet="inside", amount=44),
        await jeff.press(question, "44 in all"),
        await jeff.type("craps press", bet="place 6"),
        await jeff.type("craps auto"),
        await jeff.type("craps comeout"),
        await jeff.type("craps rebuy"),
        await jeff.fill_in(await jeff.full_panel(), "Other…", "2k"),
    ]
    assert all(answer.private and "credit" not in answer.text for answer in answers)
    assert "2,000 is more than the 544 chips" in answers[-1]
    assert "place 6" in await jeff.suggestions("craps remove", "bet", "pla")
    assert "fire" not in await jeff.suggestions("craps bet", "bet", "fi")
    assert (await hall.bob.press(card(hall), "Bet")).refuses("not in this tournament")
    await assert_no_credits_have_moved(hall)


def test_each_sentence_that_is_reworded_still_exists():
    assert IN_CHIPS.keys() <= {english for _, _, (english, *_), _ in calls()}


async def test_ready_on_a_panel_is_for_the_roll_that_it_shows(hall, pair):
    panel = await hall.jeff.press(card(hall), "Bet")
    await roll(hall, 6)
    panel = await hall.jeff.press(panel, "Ready")
    assert "has rolled since" in panel and "The point is 6" in panel
    assert "Jeff is ready" in await hall.jeff.press(panel, "Ready")


@on_both_back_ends
async def test_no_bet_that_comes_too_late_is_staked_in_credits(hall, pair):
    jeff, ann = pair
    panel = await jeff.press(card(hall), "Bet")
    await roll(hall, *[7] * 10)
    await hall.restart()
    for _ in range(2):
        assert (await ann.type("craps bet", bet="field", amount=5)).refuses("has just ended")
        assert (await ann.type("craps comeout")).refuses("has just ended")
    assert "is over" in await jeff.press(panel, "Field")
    next_one = await opened(hall, [jeff, ann], "craps")
    assert (await ann.type("craps bet", bet="field", amount=5)).refuses("has just ended")
    await hall.wait(22)
    await hall.mod.press(next_one, "Start")
    await hall.wait(2)
    assert "is over" in await hall.press_id(jeff, panel.buttons["Field"]["custom_id"])
    await disqualify(hall, ann)
    assert (await ann.type("craps bet", bet="field", amount=5)).refuses("disqualified")
    assert (await ann.type("craps comeout")).refuses("disqualified")
    await assert_no_credits_have_moved(hall)
    await hall.mod.type("tournament cancel")
    await hall.wait(22)
    assert "is over" in await hall.press_id(jeff, panel.buttons["Field"]["custom_id"])
    assert "Jeff (10 credits, 5 in play)" in await jeff.type("craps bet", bet="field", amount=5)


async def test_roll_leads_no_entrant_to_their_credits(hall, pair):
    jeff, ann = pair
    assert (await jeff.type("roll")).refuses("the house rolls")
    await disqualify(hall, ann)
    assert (await ann.press(await ann.type("roll"), "Craps")).refuses("disqualified")
    assert (await ann.press(await ann.type("craps roll"), "Come out")).refuses("disqualified")
    assert (await ann.type("craps panel")).refuses("disqualified")
    await assert_no_credits_have_moved(hall)
    await hall.pig(jeff)
    hall.dice.script(5)
    assert "Jeff rolled 5" in await jeff.type("roll")


async def test_roll_does_not_reach_a_table_from_a_contest(hall):
    await hall.come_out(hall.jeff, 8)
    await started(hall, [hall.jeff, hall.ann], "craps")
    assert (await hall.jeff.type("roll")).refuses("the house rolls")


async def test_someone_disqualified_before_the_start_bets_their_credits_as_usual(hall):
    await opened(hall, [hall.jeff, hall.ann, hall.bob], "craps")
    await disqualify(hall, hall.bob)
    await hall.mod.press(card(hall), "Start")
    assert "Bob (10 credits, 5 in play)" in await hall.bob.type("craps bet", bet="field", amount=5)


async def test_a_table_in_the_same_channel_keeps_its_own_buttons(hall):
    jeff, ann = hall.jeff, hall.ann
    table = await hall.come_out(jeff, 4)
    await started(hall, [jeff, ann], "craps")
    assert "1,000 chips, 5 in play" in await jeff.type("craps bet", bet="field", amount=5)
    assert "You have 10 credits, 1 in play" in await jeff.press(table, "Bet")
    assert "contest panel" in await ann.press(table, "Bet")
    assert "Leave the tournament?" in await jeff.type("craps leave")


@on_both_back_ends
async def test_a_break_or_a_bar_keeps_someone_out_and_nobody_is_told_of_the_break(hall):
    jeff, ann, bob = hall.jeff, hall.ann, hall.bob
    await bob.press(await bob.type("craps break", length="day"), "Take the break")
    await hall.admin.type("admin bar", player=(di := hall.member("Di")))
    lobby = await opened(hall, [jeff, ann], "craps")
    assert (await bob.press(lobby, "Join")).refuses("on a break from Craps until")
    assert (await di.press(lobby, "Join")).refuses("barred")
    await hall.mod.press(lobby, "Start")
    panel = await ann.press(card(hall), "Bet")
    await ann.press(await ann.type("craps break", length="day"), "Take the break")
    assert not (await ann.press(panel, "Field")).buttons
    await hall.wait(2)
    assert "Withdrew: Ann" in card(hall) and "break" not in str(hall.posts())


async def test_switching_craps_off_cancels_it(hall, pair):
    await hall.admin.type("admin settings", craps=False)
    await hall.wait(2)
    assert "no longer allowed" in card(hall)
    assert (await hall.jeff.type("tournament open", game="craps")).refuses("switched off")
    await hall.admin.type("admin settings", craps=True)
    assert "Join" in (await hall.jeff.type("tournament open", game="craps")).buttons
