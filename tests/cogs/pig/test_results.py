"""What a result tells beyond who won."""

import asyncio
import re

import pytest
from msgspec.structs import replace

from bot.engine.view import Moment
from bot.games.pig import PIG, actions
from data.games import Person
from tests.cogs.pig.test_challenge import lose_to, match
from tests.support.engine import REALM, Bench
from tests.support.hall import on_both_back_ends


async def win_rated(hall, winner, loser):
    """102 to 0, when the loser has the die. Both roll, and so are opponents."""
    await hall.roll(loser, 1)
    return await hall.race(winner)


async def rated_game(hall, winner, loser):
    await hall.pig(loser, winner)
    await win_rated(hall, winner, loser)
    return hall.posts(winner.channel)[-1]


async def rating_of(player):
    return re.search(r"Rating: ([\d,]+)", (await player.type("stats")).text)[1]


async def test_a_match_keeps_each_games_score_and_review_through_a_restart(hall):
    jeff, ann = hall.jeff, hall.ann
    await match(hall, target=5)
    await hall.bank(ann, 3)
    await hall.roll(jeff, 6)
    board = await ann.type("pig rematch")
    assert "Game 1: Jeff won 6–3" in board and board.enabled[-1] == "Review 1"
    assert (await hall.bob.press(board, "Review 1")).refuses(
        "Jeff won."
    )  # The board stays in view.
    await hall.roll(jeff, 1)
    assert (await hall.roll(ann, 5)).enabled == ["Review 1", "Review 2", "Next game", "More"]
    await hall.restart()
    await hall.roll(ann, 1)
    await hall.bank(jeff, 2)
    result = await hall.roll(ann, 6)
    assert "Game 1: Jeff won 6–3\n-# Game 2: Ann won 5–0\n-# Game 3: Ann won 6–2" in result
    assert result.enabled == ["Review 1", "Review 2", "Review 3", "Rematch"]
    await ann.press(await jeff.press(result, "Rematch"), "Accept")
    old = hall.posts()[0]
    assert old.text == result.text and old.enabled == result.enabled[:3]
    for number, score in enumerate(("Jeff (6 points), Ann (3", "Ann (5 points)", "Jeff (2"), 1):
        assert score in await hall.bob.press(old, f"Review {number}")


@pytest.mark.parametrize("ending", ["leave", "stop", "kick"])
async def test_a_match_that_ends_between_games_tells_only_those_that_were_played(hall, ending):
    await match(hall, games=5)
    await lose_to(hall, hall.ann, hall.jeff)
    options = {"player": hall.ann} if ending == "kick" else {}
    result = await (hall.ann if ending == "leave" else hall.mod).type(f"pig {ending}", **options)
    assert "Game 1: Jeff won 2–0" in result and "Game 2" not in result and "points" not in result
    assert "Jeff (2 points)" in await hall.bob.press(result, "Review")
    assert "`2`" not in await hall.jeff.type("history")


async def test_a_game_that_was_given_up_is_listed_as_unfinished(hall):
    await match(hall, target=20)
    await hall.bank(hall.ann, 4)
    assert "Game 1, unfinished: Jeff 0–4 Ann" in await hall.ann.type("pig leave")


@on_both_back_ends
async def test_a_rated_result_gains_both_ratings_and_keeps_them(hall):
    first = await rated_game(hall, hall.jeff, hall.ann)
    assert "Jeff's rating: 1,000 → 1,138\nAnn's rating: 1,000 → 927" in first
    assert "Head to head" not in first
    await hall.restart()
    second = await rated_game(hall, hall.ann, hall.jeff)
    assert f"Ann's rating: 927 → {await rating_of(hall.ann)}" in second
    assert "Ann and Jeff are level at 1–1" in second and hall.posts()[0].text == first.text
    await rated_game(hall, hall.ann, hall.jeff)
    assert "Ann leads Jeff 2–1" in hall.posts()[-1]


async def test_a_rating_that_a_restart_held_up_still_reaches_the_result(hall):
    hall.bot.engine.outbox.work_off = lambda kind: asyncio.sleep(0)
    assert "→" not in await rated_game(hall, hall.jeff, hall.ann)
    await hall.restart()
    await hall.wait(4)
    [result] = hall.posts()
    assert "Jeff's rating: 1,000 → 1,138" in result


async def test_a_matchs_result_gives_the_whole_matchs_change(hall):
    jeff, ann = hall.jeff, hall.ann
    await match(hall, target=100)
    await win_rated(hall, jeff, ann)
    assert "Jeff's rating: 1,000 → 1,138" in hall.board()
    await rated_game(hall, hall.bob.at(hall.other_channel), ann.at(hall.other_channel))
    elsewhere = await rating_of(ann.at(hall.other_channel))
    await hall.roll(jeff, 1)
    await win_rated(hall, jeff, ann)
    result = hall.posts()[0]
    assert f"Jeff's rating: 1,000 → {await rating_of(jeff)}\n" in result
    assert f"Ann's rating: 1,000 → 927, {elsewhere} → {await rating_of(ann)}" in result


@pytest.mark.parametrize(
    ("options", "why"),
    [({}, None), ({"target": 99}, "target is under 100"), ({"variant": "big"}, "only classic")],
)
async def test_a_challenge_says_why_it_will_not_be_rated(hall, options, why):
    card = await hall.jeff.type("pig challenge", player=hall.ann, **options)
    assert ("not be rated" in card) == bool(why) and (why or "") in card


@on_both_back_ends
async def test_only_the_first_win_over_each_level_is_celebrated(hall):
    async def beat(player, level):
        await hall.pig(player, opponent=level, target=5)
        return await hall.roll(player, 6)

    await hall.pig(hall.jeff, opponent="perfect", target=5)
    hall.dice.script(1, 6)
    await hall.jeff.type("roll")
    assert "Perfect Bot wins" in hall.posts()[-1] and "first win" not in hall.posts()[-1]
    assert "Jeff's first win over Perfect Bot" in await beat(hall.jeff, "perfect")
    await hall.restart()
    assert "first win over Perfect Bot" in await hall.jeff.type("pig board")
    assert "first win" not in await beat(hall.jeff, "perfect")
    assert "Jeff's first win over Easy Bot" in await beat(hall.jeff, "easy")
    assert "Ann's first win over Easy Bot" in await beat(hall.ann, "easy")
    for celebrated in (True, False):
        await hall.pig(hall.ann, opponent="easy")
        assert ("in a full classic game" in await hall.race(hall.ann)) == celebrated
    stats = await hall.jeff.type("stats")
    assert "Easy Bot, all time: 1 win, 0 losses" in stats and "Steady" not in stats
    assert "Perfect Bot, all time: 2 wins, 1 loss" in stats


async def test_resigning_loses_to_each_level_once(hall):
    await hall.pig(hall.jeff, opponent="easy")
    for level in ("easy", "steady"):
        await hall.jeff.type("pig bot", level=level)
    for _ in range(3):
        hall.dice.script(1, 1, 1, 1)
        await hall.jeff.type("roll")
    await hall.jeff.type("pig leave")
    assert (await hall.jeff.type("stats")).text.count("all time: 0 wins, 1 loss") == 2
    assert "Gave up 0–0 against Easy Bot, Easy Bot and 1 more" in await hall.jeff.type("history")


async def test_a_match_that_its_leader_gives_up_says_what_the_ratings_are_for(hall):
    await match(hall, target=100)
    await win_rated(hall, hall.jeff, hall.ann)
    result = await hall.jeff.type("pig leave")
    assert (
        "Ann wins the match" in result and "1,000 → 1,138" in result and "not the match" in result
    )


async def test_a_win_by_default_keeps_the_leavers_score(hall):
    await match(hall, games=1, target=50)
    for _ in range(3):
        await hall.bank(hall.ann, 6)
        await hall.roll(hall.jeff, 1)
    assert "Jeff won as Ann left, at 0–18" in await hall.ann.type("pig leave")
    page = await hall.jeff.type("history")
    assert "Won 0–18 against Ann" in page and "no opponent remained" in page


async def test_a_computer_that_was_added_after_a_head_start_is_not_beaten(hall):
    await hall.pig(hall.jeff, target=20)
    await hall.bank(hall.jeff, 6, 3)
    await hall.jeff.type("pig bot", level="perfect")
    assert "first win" not in await hall.race(hall.jeff)
    assert "Perfect Bot" not in await hall.jeff.type("stats")


async def test_a_stop_just_after_a_rating_edits_the_result_and_does_not_post_it_again(hall):
    hall.bot.engine.outbox.work_off = lambda kind: asyncio.sleep(0)
    result = await rated_game(hall, hall.jeff, hall.ann)
    await hall.restart()
    hall.bot.engine.outbox.afterwards.clear()
    await hall.wait(2)
    await hall.restart()
    await hall.wait(2)
    assert [(post.id, "→" in post) for post in hall.posts()] == [(result.id, True)]


async def win_at_once(db, realm):
    """Player 1 wins three matches against player 2, which all end in the same moment."""
    bench, rolls = Bench(db), []
    for channel in (1, 2, 3):
        request = bench.request(PIG, 1, channel)
        request = replace(request, address=request.address._replace(realm=realm))
        start = replace(request, guest=Person(2, "P2"), interaction_id=None)
        row = (await bench.submit(PIG, start, actions.StartMatch(target=1))).after.row
        rolls.append(replace(request, drawn_for=Moment(row.log_id)))
    outcomes = await asyncio.gather(*(bench.submit(PIG, each, actions.Roll()) for each in rolls))
    return sorted([*each.after.past[0].result.head_to_head.values()] for each in outcomes)


@pytest.mark.parametrize(("realm", "told"), [(REALM, [[1, 0], [2, 0], [3, 0]]), (0, [[]] * 3)])
async def test_each_result_has_its_own_head_to_head_and_none_outside_servers(db, dice, realm, told):
    dice.script(*(1, 6) * 3, 6, 6, 6)
    assert await win_at_once(db, realm) == told
