"""What whole games leave in the channel."""

import re
from copy import deepcopy
from unittest.mock import patch

import pytest

from bot.app import latest_message
from bot.engine.request import Request
from bot.games.pig import PIG
from bot.games.pig.actions import Roll
from data.database import Unavailable
from data.games import Person
from tests.support.hall import on_both_back_ends

by_button_or_command = pytest.mark.parametrize(
    "by_button", [True, False], ids=["button", "command"]
)


@pytest.fixture
def four(hall):
    return {"Jeff": hall.jeff, "Ann": hall.ann, "Bob": hall.bob, "Mo": hall.mod}


async def chat(hall):
    await hall.bob.actor.send(hall.channel, "Good luck!")


@by_button_or_command
async def test_four_players_of_pig_to_100_leave_one_result(hall, four, by_button):
    board, moves = await hall.jeff.type("pig start"), 0
    for player in [*four.values()][1:]:
        board = await (player.press(board, "Join") if by_button else player.type("pig join"))
    while turn := re.search(r"(\w+)'s turn · turn total (\d+)", board.text):
        player, move = four[turn[1]], "Hold" if int(turn[2]) >= 20 else "Roll"
        board = await (player.press(board, move) if by_button else player.type(move.lower()))
        moves += 1
        if moves % 10 == 0:
            await hall.wait(4)
        if moves == 30:
            await hall.restart()
            before, board = board, hall.board()
            assert board.id == before.id and board.texts[:-1] == before.texts[:-1]  # But the hash.
        assert [post.raw for post in hall.posts()] == [board.raw]
    await hall.wait(20)
    [result] = hall.posts()
    assert moves > 30 and " wins!" in result and result.text.count(" points)") == 4
    assert not hall.pings_sent()
    await hall.jeff.press(result, "Rematch")
    await hall.wait(12)
    assert hall.pings_sent() == [hall.ann.id]


@by_button_or_command
async def test_four_players_of_craps_leave_a_summary_for_each_hand(hall, four, by_button):
    await hall.admin.type("admin settings", starting_credits=100)
    hall.dice.totals(6, 8, 6, 4, 7, 5, 7)
    bets = dict(zip(four.values(), ("pass", "don't pass", "place 8", "field"), strict=True))
    for rolls, shooter in ((5, hall.jeff), (2, hall.bob)):
        for player, bet in bets.items():
            await player.type("craps bet", bet=bet, amount=6)
        for _ in range(rolls):
            for player in four.values():
                await player.type("craps ready")
            board = hall.board()
            move = board.enabled[0]
            line = "roll" if move == "Roll" else "craps comeout"
            await (shooter.press(board, move) if by_button else shooter.type(line))
    await hall.mod.type("craps close")
    await hall.wait(30)
    first, second, closed = hall.posts()
    assert "Jeff's hand ended" in first and "5 rolls · 1 point made" in first
    for net in ("Jeff · net +5", "Bob · net +1", "Ann · net -6", "Mo · net -6"):
        assert net in first
    assert "Bob's hand ended" in second and "2 rolls · 0 points made" in second
    assert "🏆 Ann · net +6" in second and first.dice_hash != second.dice_hash == closed.dice_hash
    assert "Jeff (99 credits)\nnet -1 over 7 rolls · best win 6" in closed
    assert first.enabled == second.enabled == ["Review"] and not hall.pings_sent()


async def test_each_game_has_a_board_of_its_own(hall):
    await hall.pig(hall.jeff)
    await hall.come_out(hall.ann, 4)
    await hall.roll(hall.jeff, 3)
    await hall.shoot(hall.ann, 5)
    pig, craps = hall.posts()
    assert "turn total 3" in pig and "Ann rolled 5" in craps


@pytest.mark.parametrize("again", ["Rematch", "pig rematch", "pig start"])
async def test_a_result_stays_with_its_review_and_loses_rematch_to_the_next_game(hall, again):
    await hall.pig(hall.jeff, hall.ann, target=5)
    result = await hall.roll(hall.jeff, 6)
    await hall.restart()
    await (hall.ann.press(result, again) if again == "Rematch" else hall.ann.type(again))
    kept, board = hall.posts()
    assert (kept.id, kept.raw) == (result.id, result.raw) and kept.enabled == ["Review"]
    assert "Ann's turn" in board and await hall.running_hash(PIG) != kept.dice_hash
    assert "Jeff won" in await hall.bob.press(kept, "Review")
    assert [post.raw for post in hall.posts()[:2]] == [kept.raw, board.raw]


async def test_a_closed_table_stays_when_a_bet_opens_the_next(hall):
    await hall.come_out(hall.jeff, 7)
    await hall.jeff.type("craps leave")
    await hall.ann.type("craps bet", bet="field", amount=1)
    closed, board = hall.posts()
    assert "net +1 over 1 roll" in closed and closed.enabled == ["Review"]
    assert "Ann bets 1 on field" in board and "Jeff" not in board


async def test_a_buried_board_moves_down_when_the_turn_changes(hall):
    first = await hall.pig(hall.jeff, hall.ann)
    await chat(hall)
    hall.dice.script(4, 5)
    board = await hall.jeff.press(first, "Roll")
    assert board.id == first.id
    board = await hall.jeff.press(board, "Hold")
    assert [post.text for post in hall.posts()] == ["Good luck!", board.text]
    assert (await hall.ann.press(await hall.ann.press(board, "Roll"), "Hold")).id == board.id


async def test_a_buried_table_moves_down_when_the_round_ends(hall):
    first = await hall.come_out(hall.jeff, 4)
    await chat(hall)
    hall.dice.totals(5, 4)
    board = await hall.jeff.press(first, "Roll")
    assert board.id == first.id
    board = await hall.jeff.press(board, "Roll")
    assert [post.text for post in hall.posts()] == ["Good luck!", board.text]


async def test_a_board_is_deleted_by_its_token_while_that_lasts(hall):
    await hall.pig(hall.jeff)
    await hall.roll(hall.jeff, 2)
    await hall.wait(20 * 60)
    await hall.roll(hall.jeff, 2)
    deletes = [r.path.split("/")[1] for r in hall.env.http_requests if r.method == "DELETE"]
    assert deletes == ["webhooks", "channels"] and len(hall.posts()) == 1


async def test_a_board_that_could_not_be_deleted_goes_when_it_is_pressed(hall):
    old = await hall.pig(hall.jeff)
    hall.fail_deletes()
    board = await hall.roll(hall.jeff, 4)
    assert len(hall.posts()) == 2
    assert (await hall.jeff.press(old, "Roll")).refuses("nothing moved")
    assert [post.id for post in hall.posts()] == [board.id]


async def test_a_second_click_gets_a_note_and_not_a_second_board(hall):
    old = await hall.pig(hall.jeff)
    as_it_was = deepcopy(old.message.components)
    hall.dice.script(4)
    await hall.jeff.press(old, "Roll")
    hall.env.backend.edit_message(hall.channel.id, old.id, {"components": as_it_was})
    answer = await hall.jeff.press(old, "Roll")
    assert answer.refuses("nothing moved") and "turn total 4" in answer and not answer.buttons
    assert "Hold 4" in hall.board().enabled  # Even if it was the edit that went missing.


@pytest.mark.parametrize("late", ["Roll", "Bet"])
async def test_a_press_that_was_on_its_way_spares_the_hands_summary(hall, late):
    await hall.come_out(hall.jeff, 4)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    old = await hall.ann.type("craps ready")
    as_it_was = deepcopy(old.message.components)
    await hall.shoot(hall.jeff, 7)
    hall.env.backend.edit_message(hall.channel.id, old.id, {"components": as_it_was})
    assert (await hall.ann.press(old, late)).private
    assert len(hall.posts()) == 2 and hall.posts()[0].id == old.id


async def test_a_result_outlasts_a_players_being_forgotten(hall):
    await hall.pig(hall.jeff, hall.ann, target=5)
    result = await hall.roll(hall.jeff, 6)
    await hall.ann.press(await hall.ann.type("privacy forget"), "Forget me")
    await hall.pig(hall.bob)
    await hall.restart()
    board = await hall.roll(hall.bob, 2)
    assert [post.id for post in hall.posts()] == [result.id, board.id]


async def test_a_redraw_waits_for_the_database(hall):
    await hall.come_out(hall.jeff, 4)
    with patch.object(hall.bot.engine, "look", side_effect=Unavailable("It is away.")):
        await hall.ann.type("craps bet", bet="field", amount=1)
    assert "Ann" not in hall.board()
    await hall.wait(4)
    assert "1 on field" in hall.board()


async def test_a_board_that_a_moderator_deleted_comes_back_with_the_next_bet(hall):
    board = await hall.come_out(hall.jeff, 4)
    hall.env.backend.delete_message(hall.channel.id, board.id)
    await hall.ann.type("craps bet", bet="field", amount=1)
    assert "Jeff rolled 4" in hall.board() and "1 on field" in hall.board()


@on_both_back_ends
async def test_moves_store_no_token_and_take_one_commit_each(hall):
    await hall.pig(hall.jeff)
    commits = []
    hall.db.on_commit = commits.append
    for _ in range(10):
        await hall.roll(hall.jeff, 2)
    assert len(commits) == 10
    for _ in range(3):
        await hall.wait(61)
    stored = str(await hall.dump())
    assert len(commits) == 10 and str(hall.board().id) in stored
    assert not any(token in stored for token in hall.env.backend.interaction_tokens)


async def test_only_an_opening_and_a_result_notify(hall):
    opening = await hall.jeff.type("pig start", target=8)
    between = [
        await hall.ann.type("pig join"),
        await hall.roll(hall.jeff, 4),
        await hall.jeff.type("hold"),
    ]
    await hall.wait(92)
    between += [hall.board(), await hall.bob.type("pig board")]
    result = await hall.roll(hall.jeff, 4)
    between.append(await hall.bob.type("pig board"))
    assert all(board.silent for board in between) and not opening.silent and not result.silent


async def test_a_board_moves_down_by_the_channel_and_so_is_no_reply_to_the_old(hall):
    first = await hall.pig(hall.jeff, hall.ann)
    await chat(hall)
    hall.dice.script(1)
    await hall.jeff.press(first, "Roll")
    _, board = hall.posts()
    assert hall.attempts_to_post() == 1 and board.silent and "Jeff rolled 1" in board


async def test_a_bot_whose_hook_is_broken_plays_on_with_boards_that_stay_put(
    hall, monkeypatch, caplog
):
    monkeypatch.setattr(
        latest_message, "keep_it", lambda _, real=latest_message.keep_it: real(object())
    )
    await hall.restart()
    first = await hall.pig(hall.jeff, hall.ann)
    await chat(hall)
    hall.dice.script(1)
    assert (
        await hall.jeff.press(first, "Roll")
    ).id == first.id and "will not move down" in caplog.text


async def test_a_result_that_a_kill_cut_off_is_posted_after_the_start_and_only_once(hall):
    old = await hall.pig(hall.jeff, target=2)
    hall.dice.script(2)
    with hall.as_the_bot():
        request = Request((await hall.game(PIG)).row.address, Person(hall.jeff.id, "Jeff"))
        await hall.bot.places.play(PIG, request, Roll())
    for _ in range(2):
        await hall.restart()
        await hall.wait(4)
        [result] = hall.posts()
        assert "Jeff wins" in result and result.id != old.id and not result.silent
        await hall.jeff.press(await hall.jeff.type("privacy forget"), "Forget me")
    assert hall.attempts_to_post() == 1


async def test_a_game_that_has_been_replaced_leaves_the_bots_memory(hall):
    await hall.pig(hall.jeff, target=4)
    await hall.roll(hall.jeff, 4)
    old = (await hall.game(PIG)).row.id
    await hall.jeff.type("pig rematch")
    await hall.wait(14)
    assert old not in hall.bot.boards._tasks and not hall.bot.engine.remembered(old)
