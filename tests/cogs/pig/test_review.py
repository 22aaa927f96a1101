"""A review tells the game that was played."""

import re

import pytest

from bot.games.pig import PIG
from tests.cogs.pig.test_consent import from_menu

TURN = 92  # The turn time, and a pass of the timer loop.


def figures(details):
    """By label, in percent or in turns."""
    found = re.findall(r"^(?:- )?([^:\n]+): ([-+\d.]+)", details.text, re.MULTILINE)
    return {label.partition(" (")[0]: float(figure) for label, figure in found}


async def win(hall, player):
    while "wins" not in await hall.roll(player, 6):
        pass


async def test_a_late_join_is_no_skill(hall):
    await hall.pig(hall.jeff, hall.ann, target=20)
    await hall.bank(hall.jeff, 2)
    await hall.bob.type("pig join")
    await win(hall, hall.ann)
    review = await hall.bob.type("pig review")
    assert "Final score: Ann (24 points), Jeff (2 points), Bob (0 points)" in review
    assert "Joined late: Bob" in review and "(an estimate)" in review
    bob, ann = [
        figures(await each.press(review, "My luck and skill")) for each in (hall.bob, hall.ann)
    ]
    assert bob["Skill"] == bob["At the end"] == 0 and bob["When you joined"] == -bob["Luck"] > 0
    assert ann["Skill"] == 0 and ann["Others joining"] < 0


@pytest.mark.parametrize(
    ("how", "told", "own", "others"),
    [
        ("leave", "Left the game", "Leaving the game", "Others leaving"),
        (
            "kick",
            "Unseated by a moderator",
            "Being unseated by a moderator",
            "Others being unseated",
        ),
    ],
)
async def test_whoever_went_is_still_in_it_with_their_own_line(hall, how, told, own, others):
    await hall.pig(hall.jeff, hall.ann, target=20)
    await hall.bank(hall.jeff, 5, 4)
    await hall.bank(hall.ann, 2)
    await (
        hall.mod.type("pig kick", player=hall.jeff)
        if how == "kick"
        else hall.jeff.type("pig leave")
    )
    await win(hall, hall.ann)
    assert ("only a win against another person counts" in hall.board()) == (how == "kick")
    assert ("No finished game" in await hall.ann.type("stats")) == (how == "kick")
    review = await hall.bob.type("pig review")
    assert f"Ann won.\nFinal score: Ann (20 points)\n{told}: Jeff (9 points)" in review
    assert re.search(r"Jeff (left|was unseated).* rose from \d+% to 100%", review.text)
    jeff, ann = [
        figures(await each.press(review, "My luck and skill")) for each in (hall.jeff, hall.ann)
    ]
    assert jeff[own] == pytest.approx(-ann[others], abs=0.21) and jeff[own] < -50
    assert (jeff["At the end"], ann["At the end"]) == (0, 100)


async def test_the_last_one_left_is_named_as_the_winner(hall):
    await hall.pig(hall.jeff, hall.ann, target=50)
    for _ in range(3):
        await hall.bank(hall.jeff, 6)
        await hall.roll(hall.ann, 1)
    await hall.jeff.type("pig leave")
    review = await hall.ann.type("pig review")
    assert "Ann won, as no opponent remained." in review
    assert "Left the game: Jeff (18 points)" in review


async def test_running_out_of_time_is_no_decision(hall):
    await hall.pig(hall.jeff, hall.ann, target=20)
    await hall.roll(hall.jeff, 1)
    await hall.roll(hall.ann, 5)
    await hall.wait(TURN)
    await win(hall, hall.jeff)
    review = await hall.ann.type("pig review")
    jeff, ann = [
        figures(await each.press(review, "My luck and skill")) for each in (hall.jeff, hall.ann)
    ]
    assert (
        ann["Skill"] == 0 and jeff["Others running out of time"] == -ann["Running out of time"] > 0
    )


async def test_someone_who_came_back_is_named(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob, target=20)
    await hall.bank(hall.jeff, 6)
    await hall.jeff.type("pig leave")
    await hall.jeff.type("pig join")
    await win(hall, hall.ann)
    review = await hall.ann.type("pig review")
    assert "Left and came back, from zero: Jeff" in review and "Joined late" not in review
    assert (
        figures(await hall.jeff.press(review, "My luck and skill"))["Leaving and joining again"] < 0
    )


async def test_in_a_game_that_nobody_won_whoever_went_ends_with_no_chance(hall):
    await hall.pig(hall.jeff, hall.ann, target=50)
    await hall.bank(hall.jeff, 3)
    await hall.ann.type("pig leave")
    await hall.jeff.type("pig leave")
    review = await hall.jeff.type("pig review")
    jeff = figures(await hall.jeff.press(review, "My luck and skill"))
    assert "turning point" not in review and "100%" not in review
    assert -60 < jeff["Leaving the game"] < -40 and jeff["At the end"] == 0


async def test_in_a_game_that_was_stopped_the_last_one_left_never_reaches_certainty(hall):
    await hall.pig(hall.jeff, hall.ann, target=50)
    await hall.bank(hall.jeff, 3)
    await hall.bank(hall.ann, 3)
    await hall.mod.type("pig kick", player=hall.ann)
    await hall.bank(hall.jeff, 6)
    await hall.jeff.type("pig stop")
    review = await hall.jeff.type("pig review")
    assert "Nobody wins" in review and "100%" not in review.alt_texts[0]
    assert (
        40 < figures(await hall.jeff.press(review, "My luck and skill"))["When play stopped"] < 60
    )


async def test_a_match_that_is_given_up(hall):
    card = await hall.jeff.type("pig challenge", player=hall.ann, games=3, target=6)
    hall.dice.script(6, 1)
    await hall.ann.press(card, "Accept")
    await win(hall, hall.jeff)
    await hall.bank(hall.ann, 2)
    await hall.jeff.type("pig leave")
    review = await hall.bob.type("pig review")
    assert "The match went to Ann" in review and "Jeff has won 1 game" in review
    await hall.restart()
    jeff, ann = [
        figures(await each.press(review, "My luck and skill")) for each in (hall.jeff, hall.ann)
    ]
    assert jeff["At the end"] == 0 < ann["When play stopped"] < 100


async def test_a_favourites_winning_turn_is_not_the_turning_point(hall):
    await hall.pig(hall.jeff, hall.ann, target=50)
    await hall.roll(hall.jeff, 1)
    await hall.roll(hall.ann, 1)
    await win(hall, hall.jeff)
    assert "Ann began a turn with a 1" in await hall.jeff.type("pig review")


async def test_of_a_log_that_an_earlier_release_cut_short_it_says_what_is_counted(hall):
    card = await hall.jeff.type("pig challenge", player=hall.ann, games=3, target=12)
    hall.dice.script(6, 1)
    await hall.ann.press(card, "Accept")
    await hall.bank(hall.jeff, 6)
    await hall.cut_log_short(PIG)
    await hall.roll(hall.ann, 1)
    await win(hall, hall.jeff)
    review = await hall.bob.type("pig review")
    assert "only the moves since are counted" in review and "turning point" in review
    assert "no review yet" not in review  # The match is on, but no game of it is.
    assert "When the bot was restored" in await hall.jeff.press(review, "My luck and skill")
    await hall.cut_log_short(PIG)
    await hall.wait(TURN + 10)
    assert review.text in await hall.bob.type("pig review")


async def test_a_crowd_that_asks_gets_one_post(hall):
    await hall.pig(hall.jeff, target=6)
    await win(hall, hall.jeff)
    first, second = [await player.type("pig review") for player in (hall.ann, hall.bob)]
    assert second.private and second.text == first.text and second.file == first.file
    assert hall.posts()[-1].id == first.id
    await hall.wait(601)
    assert not (await hall.bob.type("pig review")).private


async def test_alone_good_dice_are_plus_and_mistakes_are_minus(hall):
    await hall.pig(hall.jeff, target=30)
    await hall.bank(hall.jeff, 6)
    await win(hall, hall.jeff)
    review = await hall.jeff.type("pig review")
    details = await hall.jeff.press(review, "My luck and skill")
    assert "Jeff won alone, in 2 turns." in review
    assert figures(details)["Luck"] > 0 > figures(details)["Skill"]
    assert "You held a turn total of 6. Rolling would have saved" in details


async def test_a_slow_solo_game_turns_on_its_worst_bust(hall):
    await hall.pig(hall.jeff, target=30)
    for face in (1, 6, 6, 1, 1, 2, 1):
        await hall.roll(hall.jeff, face)
    await win(hall, hall.jeff)
    assert "Jeff lost a turn total of 12 to a 1. That cost" in await hall.jeff.type("pig review")


async def test_playing_on_without_the_computer_is_said_not_to_count(hall):
    await hall.pig(hall.jeff, target=20, opponent="easy")
    hall.dice.script(1, 1)
    await hall.jeff.type("roll")
    await from_menu(hall, hall.jeff, "Remove computer", "Easy Bot")
    await win(hall, hall.jeff)
    details = await hall.jeff.press(await hall.jeff.type("pig review"), "My luck and skill")
    assert figures(details)["Computers being removed"] > 0 and "are not counted" in details


async def test_a_mistake_is_told_in_plain_words_and_only_to_its_player(hall):
    await hall.pig(hall.jeff, hall.ann)
    await hall.bank(hall.jeff, 6, 6, 5)
    await hall.mod.type("pig stop")
    review, posts = await hall.bob.type("pig review"), len(hall.posts())
    assert "A moderator stopped the game" in review and "mistake" not in review
    details = await hall.jeff.press(review, "My luck and skill")
    assert (
        details.private
        and (
            "You had 0 points, and your opponent had 0. You held a turn total of 17. Rolling would "
            "have raised your chance of winning from 59.6% to 60.1%."
        )
        in details
    )
    assert (await hall.bob.press(review, "My luck and skill")).refuses("no moves of yours")
    assert len(hall.posts()) == posts


async def test_an_opponents_early_hold_can_be_the_turning_point(hall):
    await hall.pig(hall.jeff, hall.ann, target=20)
    await hall.bank(hall.jeff, 6, 6, 6)
    await hall.roll(hall.ann, 1)
    await hall.roll(hall.jeff, 2)
    assert "Ann began a turn with a 1" in await hall.jeff.type("pig review")
    await hall.jeff.type("pig rematch")
    await hall.bank(hall.ann, 6, 6, 6)
    await hall.bank(hall.jeff, 6, 6, 6)
    await hall.roll(hall.ann, 2)
    assert "Jeff held a turn total of 18, when rolling was better" in await hall.jeff.type(
        "pig review"
    )


async def test_ten_players_fit_one_screen(hall):
    players = [hall.member(f"Player{number}") for number in range(10)]
    await hall.pig(*players, target=6)
    await win(hall, players[0])
    review = await hall.bob.type("pig review")
    assert len(review.text.splitlines()) == 5 and len(review.text) < 400
    assert all(f"Player{number} (" in review for number in range(10))


async def test_it_is_of_the_last_game_in_which_someone_rolled(hall):
    await hall.pig(hall.jeff, hall.ann, target=6)
    await win(hall, hall.jeff)
    for _ in range(2):
        await hall.jeff.type("pig rematch")
        await hall.jeff.type("pig stop")
    assert "Jeff won." in (review := await hall.ann.type("pig review"))
    assert "Nobody rolled in the latest game" in review
    await hall.pig(hall.bob)
    assert "The game that is running has no review yet" in await hall.ann.type("pig review")
    await hall.bob.type("pig stop")
    await hall.party(hall.ann, hall.bob)
    review = await hall.ann.type("pig review")
    assert "Jeff won." in review and "A party has no review" in review
