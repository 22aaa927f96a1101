import json
from unittest.mock import patch

import pytest

from bot.coach import sitting
from data.database import Statement
from data.sittings import ReadLimits
from tests.cogs.craps.test_full_table import bet
from tests.cogs.craps.test_simple_game import go_broke
from tests.cogs.test_privacy import DAY
from tests.support.hall import on_both_back_ends


@on_both_back_ends
async def test_it_splits_the_net_and_names_the_costliest_bet_while_the_hand_runs(hall):
    jeff = hall.jeff
    await hall.admin.type("admin settings", starting_credits=500)
    await hall.come_out(jeff, 4)
    for total in (5, 6, 8):
        await bet(jeff, "any seven", 60)
        await hall.shoot(jeff, total)
    review = await jeff.type("craps review")
    assert review.private and review.file.startswith(b"\x89PNG")
    assert "Your net is -180 over 4 rolls" in review
    assert "The house edge cost you 30, and luck cost you 150." in review
    assert "Any seven cost you 30.00. On the pass line, the same stakes cost 2.55." in review
    assert "ordinary" in review and "The 1 credit still in play is not counted" in review
    assert "from 500 to 320. The house edge alone would have left 470." in review.alt_texts[0]
    await hall.shoot(jeff, 4)
    assert "The house edge cost 30.01, and luck cost 148.99." in await jeff.type("stats")
    [standing, *_] = json.loads((await jeff.type("privacy export")).file)["standings"]
    assert standing["luck"] - standing["edge"] == standing["net"] * 1980 != 0


async def test_the_pass_line_is_named_only_if_it_would_have_cost_less(hall):
    for _ in range(5):
        await hall.come_out(hall.jeff, 7)
    review = await hall.jeff.type("craps review")
    assert "house edge cost you 0.07, and luck gave you 5.07" in review
    assert "Pass cost you 0.07.\n" in review and "that good about 1 time in 30" in review


async def test_a_dont_bet_that_came_down_counts_as_edge(hall):
    await bet(hall.jeff, "don't pass", 9)
    await hall.come_out(hall.jeff, 4)
    await hall.jeff.type("craps remove", bet="don't pass")
    review = await hall.jeff.type("craps review")
    assert "net is 0" in review and "gave up 3.00" in review
    assert "house edge cost you 3.12, and luck gave you 3.12" in review
    assert "house edge cost 3.12, and luck gave 3.12" in await hall.jeff.type("stats")


async def test_each_button_reviews_the_pressers_own_time_at_that_table(hall):
    jeff, ann = hall.jeff, hall.ann
    await hall.come_out(jeff, 7)
    await hall.come_out(jeff, 4)
    await bet(ann, "field", 2)
    await hall.wait(15)
    await hall.shoot(jeff, 7)
    await ann.type("craps leave")
    await hall.come_out(jeff, 11)
    await jeff.type("craps leave")
    await hall.come_out(ann, 2)
    await hall.restart()
    summary, farewell, closed, _ = hall.posts()
    for old in (summary, farewell, closed):
        assert (await jeff.press(old, "Review")).refuses("net is +1 over 4 rolls")
        assert (await ann.press(old, "Review")).refuses("net is -2 over 1 roll")
    assert (await hall.bob.press(summary, "Review")).refuses("you did not play there")
    assert "net is -1 over 1 roll" in await ann.type("craps review")
    assert "net is +1 over 4 rolls" in await jeff.type("craps review")
    assert [post.id for post in hall.posts()][:3] == [summary.id, farewell.id, closed.id]
    await hall.wait(31 * DAY)
    assert (await jeff.press(summary, "Review")).refuses("no longer kept")


async def test_with_nothing_to_review_it_says_why(hall):
    assert (await hall.jeff.type("craps review")).refuses("no moves of yours")
    await hall.come_out(hall.jeff, 4)
    assert (await hall.jeff.type("craps review")).refuses("No bet of yours has been decided")
    with patch("cogs.craps.reviews.LIMITS", ReadLimits(100, 10)):
        assert (await hall.jeff.type("craps review")).refuses("too many moves")


async def test_a_rebuy_is_no_winnings(hall):
    board = await go_broke(hall, hall.jeff)
    assert board.enabled[-3:] == ["Rebuy", "Review", "Take a break"]
    assert "Rebuys" not in await hall.jeff.press(board, "Review")
    await hall.jeff.press(board, "Rebuy")
    await hall.come_out(hall.jeff, 2)
    review = await hall.jeff.type("craps review")
    assert "net is -11" in review and "move both lines" in review and "1 time in 1,000" in review
    assert "from 10 to 9. The house edge alone would have left 19.84." in review.alt_texts[0]


@pytest.mark.parametrize("limit", ["of rolls", "of reading", "of keeping"])
async def test_it_says_when_it_leaves_rolls_out(hall, monkeypatch, limit):
    for _ in range(3):
        await hall.come_out(hall.jeff, 4)
        await hall.shoot(hall.jeff, 7)
    if limit == "of rolls":
        monkeypatch.setattr(sitting, "MOST_ROLLS", 4)
    elif limit == "of reading":
        monkeypatch.setattr("cogs.craps.reviews.LIMITS", ReadLimits(4, 10**6))
    else:
        await hall.db.commit([withdraw_the_first_log()])
    review = await hall.jeff.type("craps review")
    assert "net is -2 over your last 4 rolls here. Earlier ones are left out" in review


def withdraw_the_first_log():
    return Statement("UPDATE logs SET seed = NULL WHERE id = (SELECT min(id) FROM logs)")


async def test_hands_from_before_logs_named_their_table_are_found(hall):
    for totals in ([7], [4, 7], [4, 7]):
        await hall.come_out(hall.jeff, totals[0])
        await (hall.shoot(hall.jeff, 7) if totals[1:] else hall.jeff.type("craps leave"))
    await hall.db.commit([Statement("UPDATE logs SET game_id = NULL WHERE ended_at IS NOT NULL")])
    assert "net is -2 over 4 rolls at this table" in await hall.jeff.type("craps review")


async def test_stats_tell_what_was_decided_before_the_split_was_counted(hall):
    await hall.come_out(hall.jeff, 2)
    tables = ("results", "standings")
    await hall.db.commit([Statement(f"UPDATE {each} SET edge = 0, luck = 0") for each in tables])
    assert "house edge" not in await hall.jeff.type("stats")
    await hall.come_out(hall.jeff, 7)
    stats = await hall.jeff.type("stats")
    assert (
        "cost 0.01, and luck gave 1.01. The other -1 is from before the edge was counted." in stats
    )


async def test_it_takes_its_turn_with_the_reviews_of_pig(hall):
    await hall.come_out(hall.jeff, 7)
    async with hall.bot.review_turns.take(hall.jeff.id):
        assert (await hall.jeff.type("craps review")).refuses("still under way")
