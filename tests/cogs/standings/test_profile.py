import re

import pytest

from tests.cogs.pig.test_results import rated_game
from tests.cogs.test_privacy import DAY
from tests.support.hall import on_both_back_ends
from tests.support.odds import odds_for
from tests.support.puzzle import solve


async def beat_the_computer(hall, *holds, hint=False, target=30):
    """Jeff holds at each of these, against a computer that rolls only 1s, and then races home."""
    await hall.pig(hall.jeff, opponent="easy", target=target)
    if hint:
        await hall.jeff.type("pig hint")
    for total in holds:
        await hall.roll(hall.jeff, total)
        hall.dice.script(1)
        await hall.jeff.type("hold")
    return await hall.race(hall.jeff)


def cost_of_holding(score, total, target=30):
    roll, hold = odds_for(100, 6).turn(target - score, target).choice(total)
    return roll - hold


def asked(card):
    [numbers] = re.findall(
        r"You have (\d+), your opponent has 0, and your turn total is (\d+)", card.text
    )
    return tuple(map(int, numbers))


@on_both_back_ends
async def test_it_has_a_place_and_a_chart_that_goes_back_to_where_the_rating_began(hall):
    await rated_game(hall, hall.jeff, hall.ann)
    await rated_game(hall, hall.jeff, hall.ann)
    stats = await hall.bob.type("stats", player=hall.ann)
    assert "2 games\nPlace in this server, by rating: 2" in stats and stats.file.startswith(
        b"\x89PNG"
    )
    assert "over 2 games: from 1,000 to" in stats.alt_texts[0]
    await hall.admin.press(await hall.admin.type("admin season"), "Start new season")
    assert not (await hall.ann.type("stats")).attachments
    await rated_game(hall, hall.ann, hall.jeff)
    assert "over 1 game: from 1,000 to 1,138" in (await hall.ann.type("stats")).alt_texts[0]
    past = await hall.ann.type("stats", season=1)
    assert past.alt_texts == stats.alt_texts and "given away" not in past


async def test_the_puzzle_streak_is_told_while_it_lasts_and_where_they_play_for_it(hall):
    await solve(hall.in_dm(hall.jeff))
    assert "Streak: 1 day" in await hall.jeff.type("stats")
    assert "Streak" not in await hall.ann.type("stats", player=hall.jeff)
    await hall.jeff.type("pig daily")
    assert "Streak: 1 day" in await hall.ann.type("stats", player=hall.jeff)
    await hall.wait(3 * DAY)
    assert "Streak" not in await hall.jeff.type("stats")


@on_both_back_ends
async def test_what_decisions_gave_away_counts_games_against_computers_without_a_hint(hall):
    await beat_the_computer(hall, 2, hint=True)
    await hall.restart()
    assert "given away" not in await hall.jeff.type("stats")
    await beat_the_computer(hall, 2, 3)
    lost = cost_of_holding(0, 2) + cost_of_holding(2, 3)
    assert f"per game: {lost:.1%} lately (1 game)\n" in await hall.jeff.type("stats")
    for _ in range(10):
        await beat_the_computer(hall, target=12)
    assert f"0.0% lately (10 games), {lost:.1%} before (1 game)" in await hall.jeff.type("stats")


@pytest.mark.parametrize(
    "options", [{"variant": "big", "opponent": "easy"}, {"sides": 8, "opponent": "easy"}, {}]
)
async def test_other_kinds_of_game_are_not_judged(hall, options):
    await hall.pig(hall.jeff, target=24, **options)
    await hall.race(hall.jeff)
    stats = await hall.jeff.type("stats")
    assert "1 win" in stats and "given away" not in stats
    assert (await hall.jeff.press(stats, "Practise")).refuses("no mistakes to practise")


@on_both_back_ends
async def test_practice_asks_the_five_costliest_and_one_that_is_put_right_makes_way(hall):
    jeff, holds = hall.jeff, (2, 3, 4, 5, 6, 2, 3)
    result = await beat_the_computer(hall, *holds, target=40)
    made = [(sum(holds[:turn]), total) for turn, total in enumerate(holds)]
    made.sort(key=lambda position: -cost_of_holding(*position, 40))
    ranked = (await hall.dump())["standings"]
    details = await jeff.press(await jeff.press(result, "Review"), "My luck and skill")
    card, seen = await jeff.press(details, "Practise my mistakes"), []
    for move in ("Roll", "Hold", "Roll", "Roll", "Roll"):
        assert card.private
        seen.append(asked(card))
        card = await jeff.press(card, move)
        assert ("Right: rolling" if move == "Roll" else "You held, but") in card
    await hall.restart()
    assert "4 of 5" in card and "🟩🟥🟩🟩🟩" in card
    assert seen == made[:5] and await positions_left(hall, card) == [made[1], *made[5:]]
    assert (await hall.dump())["standings"] == ranked
    assert (await hall.ann.press(await jeff.type("stats"), "Practise")).refuses("no mistakes")


async def positions_left(hall, ending):
    card, seen = await hall.jeff.press(ending, "Another round"), []
    while "Roll" in card.buttons:
        seen.append(asked(card))
        card = await hall.jeff.press(card, "Hold")
    return seen


async def test_a_mistake_comes_back_if_it_is_made_again_and_goes_with_the_moves(hall):
    for _ in range(2):
        await beat_the_computer(hall, 2)
        stats = await hall.jeff.type("stats")
        card = await hall.jeff.press(stats, "Practise")
        assert asked(card) == (0, 2) and "The target is 30" in card
        assert "every recent mistake right" in await hall.jeff.press(card, "Roll")
    await beat_the_computer(hall, 2)
    card = await hall.jeff.press(stats, "Practise")
    await hall.wait(31 * DAY)
    assert "no mistakes to practise" in await hall.jeff.press(card, "Roll")
    assert "lately (3 games)" in await hall.jeff.type("stats")
