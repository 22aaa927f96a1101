import json

import pytest

from data.database import Statement
from tests.support.hall import on_both_back_ends

pytestmark = on_both_back_ends


async def test_settings_are_shown_changed_recorded_and_kept(hall):
    assert "Turn time: 90 s" in await hall.admin.type("admin settings")
    await hall.admin.type("admin settings", turn_seconds=15, starting_credits=50)
    await hall.restart()
    card = await hall.admin.type("admin settings")
    assert card.private and "Turn time: 15 s" in card
    assert "Ada set turn time to 15 s, starting credits to 50" in card
    assert "Jeff (51 credits)" in await hall.come_out(hall.jeff, 7)
    await hall.pig(hall.jeff, hall.ann)
    assert "15 s a move" in await hall.roll(hall.jeff, 2)


@pytest.mark.parametrize(
    "options",
    [{"turn_seconds": 14}, {"turn_seconds": 86_401}, {"starting_credits": 0}, {"max_bet": -1}],
)
async def test_a_setting_out_of_range_changes_nothing(hall, options):
    answer = await hall.admin.type("admin settings", daily_credits=5, **options)
    assert answer.refuses(f"`{next(iter(options))}` must be from")
    assert "Daily credits: 10" in await hall.admin.type("admin settings")


async def test_permission_is_checked_when_the_command_runs(hall):
    with hall.as_the_bot():
        [command] = [c for c in await hall.bot.tree.fetch_commands() if c.name == "admin"]
    hall.guild.set_command_permissions(command, {hall.jeff.actor: True})
    for command, options in (
        ("settings", {"craps": False}),
        ("credits", {"player": hall.jeff, "amount": 500}),
        ("topup", {"amount": 500}),
        ("reset", {"player": hall.ann}),
        ("season", {}),
        ("bar", {"player": hall.ann}),
    ):
        assert (await hall.jeff.type(f"admin {command}", **options)).refuses("Manage Server")


async def test_switching_craps_off_settles_the_tables(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.pig(hall.ann)
    hall.dice.totals(7)
    await hall.admin.type("admin settings", craps=False)
    assert "no longer allowed" in hall.posts()[-1] and "Jeff (9 credits)" in hall.posts()[-1]
    for command in ("comeout", "daily", "rebuy", "panel", "table"):
        assert (await hall.jeff.type(f"craps {command}")).refuses("switched off")
    assert "Ann rolled" in await hall.ann.type("roll")


async def test_games_keep_to_the_allowed_channels_and_their_threads(hall):
    await hall.pig(hall.jeff)
    await hall.admin.type("admin settings", allow_channel=hall.other_channel)
    assert "no longer allowed" in hall.posts()[-1]
    assert (await hall.jeff.type("pig start")).refuses(f"Play in <#{hall.other_channel.id}>")
    assert "started" in await hall.pig(hall.jeff.at(hall.thread(hall.other_channel)))
    answer = await hall.admin.type("admin settings", disallow_channel=hall.other_channel)
    assert answer.refuses("empty list")
    await hall.admin.type("admin settings", all_channels=True)
    assert "started" in await hall.pig(hall.jeff)


async def test_setting_a_balance(hall):
    async def set_to(amount):
        return await hall.admin.type("admin credits", player=hall.jeff, amount=amount)

    assert (await set_to(0)).refuses("must be positive")
    assert (await set_to(-5)).refuses("must be positive")
    assert (await set_to(9007199254740991)).refuses("at most 1,000,000,000")
    assert "Jeff (1,000,000,000 credits)" in await set_to(10**9)
    assert "Jeff (1,000,000,001 credits)" in await hall.come_out(hall.jeff, 7)
    assert "Net winnings: +1" in await hall.jeff.type("stats")
    history = await hall.member("Al", manage_guild=True).type("admin settings")
    assert "Ada set credits to 1,000,000,000 for Jeff" in history and "<@" not in history


async def test_a_reset_asks_first_and_clears_one_players_standings(hall):
    await hall.come_out(hall.jeff, 7)
    await hall.come_out(hall.ann, 7)
    first, second, third = [
        await hall.admin.type("admin reset", player=hall.jeff) for _ in range(3)
    ]
    await hall.admin.press(first, "Cancel")
    assert "Jeff" in await hall.jeff.type("leaderboard")
    assert "Jeff's standings are cleared" in await hall.admin.press(second, "Clear standings")
    assert "Nothing changed" in await hall.admin.press(third, "Clear standings")
    assert (await hall.admin.type("admin reset", player=hall.jeff)).refuses("no standings")
    leaders = await hall.jeff.type("leaderboard")
    assert "Ann" in leaders and "Jeff" not in leaders
    assert "Jeff (11 credits)" in await hall.jeff.type("craps credits")


async def test_a_reset_asked_for_in_one_season_clears_nothing_in_the_next(hall):
    await hall.come_out(hall.jeff, 7)
    question = await hall.admin.type("admin reset", player=hall.jeff)
    await hall.admin.press(await hall.admin.type("admin season"), "Start new season")
    await hall.come_out(hall.jeff, 7)
    assert "Nothing changed" in await hall.admin.press(question, "Clear standings")
    for season in (1, 2):
        assert "Net winnings: +1" in await hall.jeff.type("stats", season=season)


@pytest.mark.parametrize("command", ["craps leave", "craps close", "craps panel", "craps table"])
async def test_a_table_that_outlasted_being_switched_off_is_settled_when_next_used(hall, command):
    await hall.mod.type("craps bet", bet="field", amount=3)
    await hall.db.commit([Statement("UPDATE realms SET settings = ?", ['{"games_off":["craps"]}'])])
    await hall.restart()
    answer = await hall.mod.type(command)
    assert not answer.private and "no longer allowed" in answer and "Mo (10 credits)" in answer
    assert bool(answer.then) == (command in ("craps panel", "craps table"))


async def test_a_new_season_needs_confirming_and_keeps_the_old_one(hall):
    await hall.come_out(hall.jeff, 7)
    first, second, third = [await hall.admin.type("admin season") for _ in range(3)]
    await hall.admin.press(first, "Cancel")
    assert "Jeff" in await hall.ann.type("leaderboard")
    assert "Season 2 has begun" in await hall.admin.press(second, "Start new season")
    assert "Season 2 has begun" in await hall.admin.press(third, "Start new season")
    assert "Nobody is ranked" in await hall.ann.type("leaderboard")
    assert "Jeff · net +1" in await hall.ann.type("leaderboard", season=1)
    assert (await hall.ann.type("leaderboard", season=3)).refuses("from 1 to 2")


async def test_a_change_is_stored_as_figures_and_exported_in_english(hall):
    await hall.admin.type("admin settings", craps=False, turn_seconds=3600)
    await hall.admin.type("admin credits", player=hall.jeff, amount=30)
    await hall.pig(hall.jeff, target=2)
    await hall.roll(hall.jeff, 2)
    await hall.admin.press(await hall.admin.type("admin reset", player=hall.jeff), "Clear")
    stored = await hall.db.fetch("SELECT detail FROM changes WHERE admin_id > 0 ORDER BY made_at")
    assert [json.loads(detail) for (detail,) in stored] == [
        {"games_off": ["craps"], "turn_seconds": 3600},
        {"credits": 30},
        {},
    ]
    export = json.loads((await hall.admin.type("privacy export")).file)
    assert {change["detail"] for change in export["changes_made_as_admin"]} == {
        "set craps to off, turn time to 1 h",
        "set credits to 30",
        "cleared the standings",
    }


async def test_a_reset_offers_to_clear_the_records_that_they_hold(hall):
    await hall.come_out(hall.jeff, 7)
    question = await hall.admin.type("admin reset", player=hall.jeff)
    assert "Jeff holds 1 server record" in question and "Clear records too" in question.enabled
    await hall.admin.press(question, "Clear standings")
    assert "1 credit · Jeff" in await hall.ann.type("records")
    question = await hall.admin.type("admin reset", player=hall.jeff)
    assert "no standings" in question and question.enabled == ["Clear records", "Cancel"]
    await hall.admin.press(question, "Clear records")
    assert "Jeff" not in await hall.ann.type("records")
    assert "and server records for Jeff" in await hall.admin.type("admin settings")
    await hall.come_out(hall.ann.at(hall.other_channel), 7)
    assert "1 credit · Ann" in await hall.ann.type("records")


@pytest.mark.parametrize("while_away", [False, pytest.param(True, marks=pytest.mark.faulty)])
async def test_a_deleted_channel_leaves_the_list_and_games_stay_forbidden(hall, while_away):
    await hall.admin.type("admin settings", allow_channel=hall.other_channel)
    if while_away:  # simcord tells the stopped bot all the same, which logs an error.
        await hall.stop()
    hall.env.backend.delete_channel(hall.other_channel.id)
    await (hall.start() if while_away else hall.env.settle())
    for command in ("pig start", "craps daily", "pig daily", "help"):
        assert (await hall.jeff.type(command)).refuses("`/admin settings allow_channel`"), command
    assert "Channels: none" in await hall.admin.type("admin settings")
    card = await hall.admin.type("admin settings", allow_channel=hall.channel)
    assert f"Channels: <#{hall.channel.id}>\n" in card
    assert "Jeff's turn" in await hall.jeff.type("pig start")
