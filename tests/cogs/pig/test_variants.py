import json

import pytest

from bot.cli import main
from cogs.common.cards.card import PINK, RED
from tests.cogs.pig.test_coaching import play_out


async def throw(hall, player, *faces):
    hall.dice.script(*faces)
    return await player.type("roll")


def colour(board):
    return board.components[0]["accent_color"]


async def test_two_dice_on_the_board(hall):
    board = await hall.pig(hall.jeff, hall.ann, variant="two-dice")
    assert "Two-dice Pig · first to 100" in board and "two 1s lose your whole score" in board
    board = await throw(hall, hall.jeff, 4, 4)
    assert "Jeff rolled 8 (4 + 4)" in board and board.dice == [4, 4] and "Hold 8" in board.enabled
    await hall.jeff.type("hold")
    await throw(hall, hall.ann, 2, 3)
    board = await throw(hall, hall.ann, 1, 6)
    assert "Ann rolled 1 + 6 and loses 5" in board and colour(board) == RED
    board = await throw(hall, hall.jeff, 1, 1)
    assert "whole score of 8 points" in board and "Jeff (0 points)" in board
    assert "last turn: lost the whole score of 8" in board and "Ann's turn" in board


async def test_big_on_the_board(hall):
    await hall.pig(hall.jeff, variant="big", opponent="steady")
    board = await throw(hall, hall.jeff, 1, 1)
    assert "Jeff rolled 1 + 1, a double worth 25" in board and colour(board) == PINK
    assert "turn total 37" in await throw(hall, hall.jeff, 3, 3)
    hall.dice.script(1, 1, 2, 3)
    board = await hall.jeff.type("hold")
    assert "Steady Bot rolled 1+1, 2+3. Steady Bot holds and banks 30." in board


@pytest.mark.parametrize(("variant", "chance"), [("two-dice", "52.0%"), ("big", "53.6%")])
async def test_a_hint_is_for_the_variant(hall, variant, chance):
    await hall.pig(hall.jeff, variant=variant, opponent="perfect")
    hint = await hall.jeff.type("pig hint")
    assert f"Rolling: {chance}" in hint and "estimate" not in hint


async def test_it_counts_as_a_win_verifies_and_is_kept_but_sets_no_rating_or_record(hall, tmp_path):
    board = await hall.pig(hall.jeff, hall.ann, variant="big")
    board = await play_out(board, hall.jeff, hall.ann)
    assert "Big Pig review" in await hall.bob.press(board, "Review")
    assert "1 win (1 against people)" in await hall.bob.type("leaderboard", game="pig")
    assert "Nobody is ranked" in await hall.bob.type("leaderboard", by="rating")
    assert "Not set yet: Biggest Pig turn" in await hall.bob.type("records")
    record = tmp_path / "game.json"
    record.write_bytes((await hall.bob.type("fair")).file)
    assert main(["verify", str(record)]) == 0 and json.loads(record.read_bytes())["format"] == 7
    assert "Big Pig" in await hall.ann.press(board, "Rematch")


async def test_a_match_keeps_its_variant_from_the_challenge_to_the_next_one(hall):
    terms = {"player": hall.ann, "variant": "two-dice", "games": 3, "target": 4}
    card = await hall.jeff.type("pig challenge", **terms)
    assert "Two-dice Pig" in card and "whole score" in card
    hall.dice.script(6, 2)
    await hall.ann.press(card, "Accept")
    await throw(hall, hall.jeff, 2, 2)
    await hall.restart()
    await throw(hall, hall.ann, 1, 2)
    result = await throw(hall, hall.jeff, 2, 2)
    assert "Jeff rolled 4 (2 + 2)" in result and "wins the match" in result
    assert "Two-dice Pig · first to 4 · best of 3" in await hall.ann.press(result, "Rematch")


async def test_terms_that_a_variant_does_not_have_are_refused(hall):
    for command, terms, cause in (
        ("pig start", {"target": 201}, "from 1 to 200"),
        ("pig start", {"sides": 8}, "six-sided"),
        ("pig challenge", {"target": 201, "player": hall.ann}, "from 1 to 200"),
    ):
        assert (await hall.jeff.type(command, variant="big", **terms)).refuses(cause)
    assert not hall.posts()
    assert "first to 200" in await hall.pig(hall.jeff, variant="big", target=200)


async def test_its_board_and_how_to_play_teach_the_game_that_is_being_played(hall):
    board = await hall.pig(hall.jeff, variant="two-dice", target=60)
    assert "then hold to bank it" in board
    rules = await hall.jeff.press(await hall.jeff.press(board, "More"), "How to play")
    assert rules.text.startswith("### How to play Two-dice Pig\nTwo-dice Pig is a race with two")
    assert "60 points" in rules and "Press Hold" in rules and "100 points" not in rules
    assert "Dicehall" in await hall.jeff.press(rules, "Overview")
