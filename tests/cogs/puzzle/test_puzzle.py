import json
import re

import discord

from tests.support.hall import on_both_back_ends
from tests.support.puzzle import ASKED, label_for, solve

DAY = 24 * 3600


async def test_each_position_is_shown_with_dice_that_add_up_and_a_bar_each(hall):
    card = await hall.jeff.type("pig daily")
    for _ in range(5):
        score, rival, total = map(
            int, re.search(r"have (\d+), .* has (\d+), .* is (\d+)", card.text).groups()
        )
        assert sum(card.dice) == total and 1 not in card.dice
        mine, theirs = card.bars
        assert [bar.count("b") for bar in card.bars] == [
            max(n > 0, n // 10) for n in (score, rival)
        ]
        assert "r" in mine and "r" not in theirs
        card = await hall.jeff.press(card, "Roll")


@on_both_back_ends
async def test_five_answers_are_graded_in_private_on_one_card(hall):
    first = await hall.jeff.type("pig daily")
    assert first.private and first.text == (await hall.ann.type("pig daily")).text
    second = await hall.jeff.press(first, label_for(first, False))
    assert second.id == first.id and "❌" in second and "Position 2" in second
    assert len(re.findall(r"\d+\.\d%", second.text)) == 2 and "20" in second
    end = await solve(hall.jeff, "1111")
    assert "4 of 5" in end and "Streak: 1 day" in end and "first in this server" in end
    assert not hall.posts() and not re.search(ASKED, end.text)
    other = await solve(hall.ann)
    assert "2 people have finished it, with 4.5 right" in other and "Perfect scores: 1" in other
    leaders = await hall.bob.type("leaderboard", game="daily")
    assert "🥇 Ann · 5 of 5 right, in 1 puzzle" in leaders and "🥈 Jeff · 4 of 5" in leaders
    assert "4 of 5 right" in await hall.jeff.type("stats")


@on_both_back_ends
async def test_one_try_goes_on_wherever_they_ask_and_counts_once_in_each_server(hall):
    spare = await hall.jeff.type("pig daily")
    await solve(hall.in_dm(hall.jeff), "01")
    again = await hall.jeff.press(spare, label_for(spare, True))
    assert "the first answer stands" in again and "Position 3" in again and "🟥🟩⬜" in again
    await hall.restart()
    abroad = hall.in_another_server(hall.jeff)
    assert "4 of 5" in await solve(abroad, "111")
    assert "Nobody is ranked" in await hall.jeff.type("leaderboard", game="daily")
    for _ in range(2):
        assert (await hall.jeff.type("pig daily")).enabled == ["Share"]
    for player in (hall.jeff, abroad):
        assert "4 of 5 right, in 1 puzzle" in await player.type("leaderboard", game="daily")
    assert "this server" not in await hall.in_dm(hall.jeff).type("pig daily")


async def test_a_second_try_is_told_that_the_first_stands(hall):
    assert "already had" not in await hall.jeff.type("pig daily")
    assert "already had" not in await solve(hall.jeff, "10111")
    again = await hall.jeff.type("pig daily")
    assert again.refuses("already had today's try") and "4 of 5" in again


async def test_share_posts_squares_once_and_no_answer(hall):
    end = await solve(hall.jeff, "10111")
    post = await hall.jeff.press(end, "Share")
    assert not post.private and "Jeff" in post and "🟩🟥🟩🟩🟩 4 of 5" in post
    assert not re.search("roll|hold|%", post.text, re.IGNORECASE)
    assert (await hall.jeff.press(end, "Share")).refuses("already") and len(hall.posts()) == 1


async def test_a_streak_survives_one_missed_day_and_not_two(hall):
    streaks = []
    for gap in (0, 1, 2, 3):
        await hall.wait(gap * DAY)
        end = await solve(hall.jeff, "00000")
        streaks.append((re.search(r"Streak: (\d+)", end.text)[1], "New server record" in end))
    assert streaks == [("1", False), ("2", True), ("3", True), ("1", False)]
    assert "Longest puzzle streak\n3 days · Jeff" in await hall.ann.type("records")


async def test_yesterdays_buttons_count_for_nothing(hall):
    card, end = await hall.jeff.type("pig daily"), await solve(hall.ann)
    await hall.wait(DAY)
    olds = [card.buttons["Roll"]["custom_id"], end.buttons["Share"]["custom_id"]]
    answer, share = [await hall.post(discord.ui.Button(label="Go", custom_id=id_)) for id_ in olds]
    today = await hall.jeff.press(answer, "Go")
    assert "did not count" in today and "Position 1" in today
    assert re.search(ASKED, today.text)[0] != re.search(ASKED, card.text)[0]
    assert (await hall.ann.press(share, "Go")).refuses("Only today's")


@on_both_back_ends
async def test_tries_are_exported_pruned_and_forgotten_and_streaks_outlast_them(hall):
    await solve(hall.jeff, "10111")
    export = json.loads((await hall.jeff.type("privacy export")).file)
    assert export["puzzle_tries"][0]["marks"] == "10111" and export["puzzle_scores"]
    assert export["puzzle_streaks"][0]["days"] == export["bests"][0]["value"] == 1
    await hall.wait(31 * DAY + 601)
    stored = await hall.dump()
    assert stored["puzzle_tries"] == stored["puzzle_scores"] == "[]" != stored["puzzle_streaks"]
    assert "4 of 5" in await hall.ann.type("leaderboard", game="daily")
    await solve(hall.jeff)
    await hall.jeff.press(await hall.jeff.type("privacy forget"), "Forget me")
    assert str(hall.jeff.id) not in str(await hall.dump())
    assert "1 day · Former player" in await hall.ann.type("records")


async def test_it_is_played_only_where_games_are_allowed(hall):
    await hall.admin.type("admin settings", allow_channel=hall.other_channel)
    assert (await hall.jeff.type("pig daily")).refuses("not allowed in this channel")
