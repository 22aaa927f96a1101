import re

import pytest

from data import standings
from data.database import Unavailable
from tests.support.hall import on_both_back_ends


async def play_out(board, *players):
    """Everyone holds at 15, on the true dice."""
    by_name = {player.actor.name: player for player in players}
    while turn := re.search(r"(\w+)'s turn · turn total (\d+)", board.text):
        board = await by_name[turn[1]].type("hold" if int(turn[2]) >= 15 else "roll")
        board = [board, *board.then][-1]
    return board


async def test_the_computers_whole_turn_is_one_line(hall):
    await hall.pig(hall.jeff, opponent="steady")
    hall.dice.script(1, 6, 6, 5, 3)
    board = await hall.jeff.type("roll")
    assert "Steady Bot rolled 6, 6, 5, 3. Steady Bot holds and banks 20." in board
    assert "Jeff's turn" in board and "Steady Bot (20 points)" in board


async def test_a_long_computer_turn_is_shortened(hall):
    await hall.pig(hall.jeff, opponent="steady", sides=10)
    hall.dice.script(1, *[2] * 27)
    assert "rolled 2, 2, 2 … 2 (27 rolls)" in await hall.jeff.type("roll")


async def test_computers_join_by_command_or_button_and_do_not_play_on_alone(hall):
    board = await hall.pig(hall.jeff)
    chooser = await hall.jeff.press(await hall.jeff.press(board, "More"), "Add computer")
    closed = await hall.jeff.press(chooser, "Easy")
    assert closed.id == chooser.id and closed.text == "Easy Bot joined." and not closed.buttons
    assert hall.board().id == board.id and "Easy Bot (0 points)" in hall.board()
    assert "Easy Bot 2 joined" in await hall.jeff.type("pig bot", level="easy")
    assert "no winner" in await hall.jeff.type("pig leave")


@on_both_back_ends
async def test_a_perfect_seat_thinks_until_its_table_is_ready_even_through_a_restart(hall):
    hall.bot.engine.computers["pig"] = lambda game: None
    await hall.pig(hall.jeff, opponent="perfect")
    board = await hall.roll(hall.jeff, 1)
    assert "Perfect Bot's turn · thinking" in board and "Roll" not in board.enabled
    await hall.restart()
    hall.dice.script(6, 6, 6, 2, 2)  # It rolls on at 20, where the steady player holds.
    await hall.wait(8)
    assert "Perfect Bot holds and banks 22" in hall.posts()[-1]


async def test_a_perfect_seat_beyond_the_solver_says_that_it_estimates(hall):
    assert "estimate" not in await hall.pig(hall.jeff, opponent="perfect", target=20)
    assert "can only estimate" in await hall.ann.type("pig join")
    there = hall.jeff.at(hall.other_channel)
    assert "can only estimate" in await hall.pig(there, opponent="perfect", sides=101)


async def test_a_hint_is_private_and_exact(hall):
    await hall.pig(hall.jeff, opponent="easy")
    for face in (6, 6, 6, 3):
        await hall.roll(hall.jeff, face)
    hint = await hall.jeff.type("pig hint")
    assert hint.private and hint.text == (
        "Hold. It is a close call.\n"
        "Rolling: 62.6% chance of winning\nHolding: 62.7% chance of winning"
    )
    await hall.jeff.type("pig bot")
    assert "This is an estimate" in await hall.jeff.type("pig hint")
    await hall.ann.type("pig join")
    assert (await hall.jeff.type("pig hint")).refuses("while another person is in the game")


async def test_against_three_computers_the_hint_and_the_review_agree(hall):
    await hall.pig(hall.jeff)
    for _ in range(3):
        await hall.jeff.type("pig bot", level="easy")
    assert "Rolling: 27.9%" in await hall.jeff.type("pig hint")
    await hall.roll(hall.jeff, 2)
    await hall.jeff.type("pig stop")
    assert "At the start: 27.9%" in await hall.jeff.press(
        await hall.jeff.type("pig review"), "My luck and skill"
    )


async def test_a_hint_alone_counts_turns(hall):
    await hall.pig(hall.jeff)
    assert "11.55 more turns after this one" in await hall.jeff.type("pig hint")


@on_both_back_ends
async def test_a_rated_game_is_reviewed_and_ranked(hall):
    board = await play_out(await hall.pig(hall.jeff, hall.ann), hall.jeff, hall.ann)
    winner = re.search(r"(\w+) wins", board.text)[1]
    review = await hall.bob.press(board, "Review")
    assert not review.private and f"{winner} won" in review and "estimate" not in review
    assert review.file.startswith(b"\x89PNG") and "Jeff: 53%" in review.alt_texts[0]
    for player in (hall.jeff, hall.ann):
        details = await player.press(review, "My luck and skill")
        assert details.private and "Rolling would have raised your chance of winning" in details
        *parts, result = map(float, re.findall(r": ([-+\d.]+)%", details.text))
        assert len(parts) == 4 and sum(parts) == pytest.approx(result)
        assert result == 100 * (player.actor.name == winner)
    assert (await hall.bob.type("pig review")).text == review.text
    assert f"🥇 {winner}" in await hall.bob.type("leaderboard", by="rating")
    assert "decisions" in await hall.bob.type("leaderboard", by="accuracy")
    assert "after 1 game" in await hall.jeff.type("stats")


@pytest.mark.parametrize("options", [{"target": 99}, {"sides": 20}, {"opponent": "easy"}])
async def test_other_games_do_not_count_towards_the_rankings(hall, options):
    players = [hall.jeff] if "opponent" in options else [hall.jeff, hall.ann]
    board = await play_out(await hall.pig(*players, **options), *players)
    assert "Final score" in await hall.jeff.press(board, "Review")
    assert "Nobody is ranked" in await hall.bob.type("leaderboard", by="rating")


async def test_a_game_with_no_roll_has_no_review(hall):
    await hall.pig(hall.jeff)
    assert "Review" not in (await hall.jeff.type("pig stop")).enabled
    assert (await hall.jeff.type("pig review")).refuses("nothing to review")


@pytest.mark.faulty
async def test_a_rating_waits_out_an_outage_with_one_line_in_the_log(hall, monkeypatch, caplog):
    async def away(*_):
        raise Unavailable("The database is away.")

    board = await hall.pig(hall.jeff, hall.ann)
    with monkeypatch.context() as outage:
        outage.setattr(standings, "skill_of", away)
        while "wins" not in board:
            player = hall.jeff if "Jeff's turn" in board else hall.ann
            board = await player.type("roll" if "turn total 0" in board else "hold")
        while "The database is away." not in caplog.text:
            await hall.wait(1)
    assert "Traceback" not in caplog.text
    await hall.wait(601)
    while "after 1 game" not in await hall.jeff.type("stats"):
        await hall.wait(1)
