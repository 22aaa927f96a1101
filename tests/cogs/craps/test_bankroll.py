import json

import pytest

from tests.cogs.craps.test_full_table import bet
from tests.support.hall import on_both_back_ends

HOUR, DAY = 3600, 24 * 3600


async def until(hall, hours):
    """The next time that it is this late in UTC."""
    with hall.as_the_bot():
        now = hall.bot.clock.now()
    await hall.wait((hours * HOUR - now) % DAY)


async def lose_it_all(hall, player):
    await hall.admin.type("admin credits", player=player, amount=1)
    return await hall.come_out(player, 2)


async def test_daily_credits_go_by_the_utc_day_even_through_a_restart(hall):
    await until(hall, 20)
    assert "Jeff (20 credits)" in await hall.jeff.type("craps daily")
    await hall.restart(down_for=HOUR)
    assert (await hall.jeff.type("craps daily")).refuses("Come back in 3 h")
    await until(hall, 19 + 50 / 60)
    assert "20 daily credits: Jeff (40 credits)" in await hall.jeff.type("craps daily")
    assert "Net winnings" not in await hall.jeff.type("stats")
    await hall.admin.type("admin settings", daily_credits=0)
    assert (await hall.ann.type("craps daily")).refuses("switched off")


@on_both_back_ends
async def test_a_streak_pays_up_to_five_times_and_survives_one_missed_day(hall):
    await until(hall, 12)
    days = [(0, 1, 10), (1, 2, 20), (2, 3, 30), (1, 4, 40), (2, 5, 50), (1, 6, 50), (3, 1, 10)]
    for days_later, streak, given in days:
        await hall.wait(days_later * DAY)
        answer = await hall.jeff.type("craps daily")
        assert f"your {given} daily credits" in answer and f"streak is {streak} day" in answer
    assert "your 10 daily credits" in await hall.in_dm(hall.jeff).type("craps daily")


@on_both_back_ends
async def test_a_topup_raises_everyone_who_has_less_counting_credits_in_play(hall):
    await bet(hall.jeff, "place 6", 6)
    await hall.admin.type("admin credits", player=hall.ann, amount=500)
    await hall.bob.type("craps daily")
    await hall.in_another_server(hall.bob).type("craps daily")
    await hall.pig(hall.mod.at(hall.other_channel))
    assert "0 players" in await hall.admin.type("admin topup", amount=10)
    answer = await hall.admin.type("admin topup", amount=200)
    assert "Mo (200 credits)" in await hall.mod.type("craps credits")
    assert "4 players had less than 200" in answer and "still starts with 10" in answer
    await hall.wait(2)
    assert "Jeff (200 credits, 6 in play)" in hall.board()
    totals = await hall.db.fetch("SELECT free + in_play FROM wallets ORDER BY 1")
    assert [total // 100 for (total,) in totals] == [20, 200, 200, 200, 200, 500]
    assert "0 players" in await hall.admin.type("admin topup", amount=200)
    assert "Ada topped everyone up to 200" in await hall.admin.type("admin settings")
    export = json.loads((await hall.admin.type("privacy export")).file)
    assert "topped everyone up to 200" in str(export["changes_made_as_admin"])
    assert "Net winnings" not in await hall.bob.type("stats")


@pytest.mark.parametrize("amount", [0, -1, 10**9 + 1, 2**53 - 1])
async def test_a_topup_out_of_range_is_refused_with_the_cap(hall, amount):
    assert (await hall.admin.type("admin topup", amount=amount)).refuses("1,000,000,000")


async def test_admins_can_cap_a_days_rebuys(hall):
    await until(hall, 22)
    assert "Rebuys a day: no cap" in await hall.admin.type("admin settings")
    await hall.admin.type("admin settings", rebuys_a_day=1, daily_credits=0)
    await hall.jeff.press(await lose_it_all(hall, hall.jeff), "Rebuy")
    board = await lose_it_all(hall, hall.jeff)
    for refusal in (await hall.jeff.press(board, "Rebuy"), await hall.jeff.type("craps rebuy")):
        assert refusal.refuses("allows 1 rebuy a day, and you have had it. Come back in 2 h")
    assert (await hall.jeff.type("craps comeout")).refuses("You can get more in 2 h")
    assert "You can get more in 2 h" in await hall.jeff.type("craps panel")
    await hall.wait(2 * HOUR + 1)
    assert "Jeff (10 credits)" in await hall.jeff.type("craps rebuy")
    await hall.admin.type("admin settings", rebuys_a_day=0)
    assert "Rebuy" not in (await lose_it_all(hall, hall.jeff)).buttons
    assert (await hall.jeff.type("craps rebuy")).refuses("switched off")
    await hall.admin.type("admin settings", rebuys_a_day=-1)
    assert "Jeff (10 credits)" in await hall.jeff.type("craps rebuy")


@on_both_back_ends
async def test_the_leaderboard_shows_that_seasons_rebuys_beside_net_winnings(hall):
    async def rebuy():
        await lose_it_all(hall, hall.jeff)
        await hall.jeff.type("craps rebuy")

    await rebuy()
    await rebuy()
    await hall.come_out(hall.ann, 7)
    await hall.admin.press(await hall.admin.type("admin season"), "Start new season")
    await rebuy()
    first = await hall.bob.type("leaderboard", game="craps", season=1)
    assert "net +1 (line bets: 1 won, 0 lost)\n" in first and "0 won, 2 lost) · 2 rebuys" in first
    assert "· 1 rebuy\n" in await hall.bob.type("leaderboard", game="craps")
    await hall.admin.press(await hall.admin.type("admin reset", player=hall.jeff), "Clear")
    await hall.come_out(hall.jeff, 7)
    assert "· 1 rebuy" not in await hall.bob.type("leaderboard", game="craps")
