import json
from copy import deepcopy

import pytest

from bot.cli import main
from bot.games.pig import PIG
from tests.support.hall import on_both_back_ends

TURN = 92  # The turn time, and a pass of the timer loop.


async def match(hall, games=3, target=2):
    """Between Jeff and Ann, in which the dice choose Ann."""
    card = await hall.jeff.type("pig challenge", player=hall.ann, games=games, target=target)
    hall.dice.script(4, 4, 2, 5)
    return await hall.ann.press(card, "Accept")


async def lose_to(hall, opener, other):
    await hall.roll(opener, 1)
    return await hall.roll(other, 2)


@on_both_back_ends
async def test_a_whole_match_through_restarts(hall):
    jeff, ann = hall.jeff, hall.ann
    card = await jeff.type("pig challenge", player=ann, games=3, target=2)
    assert card.pinged == [ann.id] and card.enabled == ["Accept", "Decline"] and "best of 3" in card
    await hall.restart()
    hall.dice.script(4, 4, 2, 5)
    board = await ann.press(card, "Accept")
    assert "chose Ann to open, with 5 against 2" in board and "Ann's turn" in board
    assert [post.id for post in hall.posts()] == [board.id] and "Join" not in board.buttons
    board = await lose_to(hall, ann, jeff)
    assert "Jeff wins game 1" in board and "In this match, Jeff has won 1 game." in board
    assert board.enabled == ["Review", "Next game", "More"]
    await hall.restart()
    board = await ann.press(board, "Next game")
    assert "Jeff's turn" in board and "In this match, Jeff has won 1 game." in board
    await lose_to(hall, jeff, ann)
    assert "Ann rolled 1" in await hall.roll(ann, 1)  # The opener's roll begins the next game.
    result = await hall.roll(jeff, 2)
    assert (
        "Jeff wins the match" in result and "Jeff has won 2 games and Ann has won 1 game" in result
    )
    assert [post.id for post in hall.posts()] == [result.id]
    assert "3 games, 2 wins (2 against people)" in await jeff.type("stats")
    assert "Bob started" in await hall.bob.type("pig start")


async def test_each_game_of_a_match_is_rated_reviewed_and_verified(hall, tmp_path):
    card = await hall.jeff.type("pig challenge", player=hall.ann, games=3)
    board = await hall.ann.press(card, "Accept")
    for game in (1, 2):
        promised = await hall.running_hash(PIG)
        while "wins" not in board:
            player = hall.jeff if "Jeff's turn" in board else hall.ann
            board = await player.press(
                board, "Hold" if len(board.dice) > 4 and "turn total 0" not in board else "Roll"
            )
        assert f"after {game} game" in await hall.ann.type("stats")
        assert "won." in await hall.bob.press(board, "Review")
        answer = await hall.bob.type("fair")
        (tmp_path / "game.json").write_bytes(answer.file)
        assert main(["verify", str(tmp_path / "game.json")]) == 0
        assert json.loads(answer.file)["seed_hash"][:12] == promised == board.dice_hash
        if game == 1:
            board = await hall.ann.type("pig rematch")


@pytest.mark.parametrize("restart", [False, True])
async def test_it_lapses_after_ten_minutes_at_no_cost(hall, restart):
    card = await hall.jeff.type("pig challenge", player=hall.ann)
    await hall.wait(595)
    assert hall.board().id == card.id
    if restart:
        await hall.restart()
    await hall.wait(8)
    [lapsed] = hall.posts()
    assert "lapsed" in lapsed and not lapsed.buttons
    await hall.wait(601)
    stored = await hall.dump()
    assert stored["challenges"] == stored["games"] == stored["standings"] == "[]"


async def test_only_its_two_people_answer_it(hall):
    card = await hall.jeff.type("pig challenge", player=hall.ann)
    for label in ("Accept", "Decline"):
        assert (await hall.bob.press(card, label)).refuses("for someone else")
    assert (await hall.jeff.press(card, "Accept")).refuses("Only your opponent")
    await hall.jeff.type("pig challenge", player=hall.ann, games=5)
    assert "best of 5" in hall.board()
    assert "Jeff withdrew" in await hall.jeff.press(hall.board(), "Decline")
    assert (await hall.dump())["challenges"] == "[]"


@on_both_back_ends
async def test_after_a_decline_that_pair_waits_an_hour_unless_the_other_one_asks(hall):
    jeff, ann = hall.jeff, hall.ann
    card = await jeff.type("pig challenge", player=ann)
    assert "Ann declined Jeff's challenge" in await ann.press(card, "Decline")
    await hall.restart(down_for=59 * 60)
    again = await jeff.at(hall.other_channel).type("pig challenge", player=ann)
    assert again.refuses("Ann declined your last challenge. You can ask again in")
    assert (await jeff.type("pig challenge", player=hall.bob)).pinged
    await hall.wait(61)
    await ann.press(await jeff.type("pig challenge", player=ann), "Decline")
    await ann.press(await ann.type("pig challenge", player=jeff), "Decline")
    assert (await jeff.type("pig challenge", player=ann)).pinged == [ann.id]


async def test_after_crossed_challenges_are_both_declined_either_may_ask_once(hall):
    jeff, ann = hall.jeff, hall.ann
    his = await jeff.type("pig challenge", player=ann, games=3)
    await jeff.press(await ann.type("pig challenge", player=jeff), "Decline")
    await ann.press(his, "Decline")
    assert (await jeff.type("pig challenge", player=ann)).pinged == [ann.id]
    assert (await jeff.type("pig challenge", player=ann)).refuses("Ann declined your last")


async def test_a_lapsed_challenge_says_who_did_not_answer_whom_unless_one_is_forgotten(hall):
    for opponent in (hall.ann, hall.bob):
        await hall.jeff.type("pig challenge", player=opponent)
    await hall.restart()
    await hall.wait(2)
    await hall.bob.press(await hall.bob.type("privacy forget"), "Forget me")
    await hall.wait(600)
    to_ann, to_bob = hall.posts()
    assert "Ann did not answer Jeff's challenge" in to_ann
    assert "no longer open" in to_bob and "Bob" not in to_bob


async def test_a_match_keeps_the_clock_that_it_began_with(hall):
    await hall.admin.type("admin settings", turn_seconds=86_400)
    await match(hall)
    assert "games that begin from now on" in await hall.admin.type(
        "admin settings", turn_seconds=15
    )
    await hall.restart()
    await hall.jeff.press(await lose_to(hall, hall.ann, hall.jeff), "Next game")
    assert "24 h a move" in await hall.roll(hall.jeff, 1)
    await hall.wait(60)
    assert "Ann's turn" in hall.board() and "ran out" not in hall.board()
    await hall.mod.type("pig stop")
    assert "15 s a move" in await match(hall)


async def test_a_challenge_that_could_not_be_played_is_refused(hall):
    jeff, ann = hall.jeff, hall.ann
    a_bot = hall.guild.add_member(hall.env.create_user("Robo", bot=True))
    assert (await jeff.type("pig challenge", player=jeff)).refuses("yourself")
    assert (await jeff.type("pig challenge", player=ann, target=0)).refuses("from 1 to")
    assert (await jeff.type("pig challenge", player=a_bot)).refuses("`opponent`")
    assert (await hall.in_dm(jeff).type("pig challenge", player=ann)).refuses("Nobody else")
    await hall.admin.type("admin settings", allow_channel=hall.other_channel)
    assert (await jeff.type("pig challenge", player=ann)).refuses("not allowed")


async def test_it_is_closed_to_other_people_to_computers_and_to_stopping(hall):
    board = await match(hall)
    assert (await hall.bob.type("pig join")).refuses("nobody can join a match")
    assert (await hall.jeff.type("pig bot")).refuses("nobody can join a match")
    assert (await hall.jeff.type("pig stop")).refuses("no player can stop")
    menu = await hall.jeff.press(board, "More")
    assert "Leaving gives up the match" in menu and menu.enabled == ["How to play", "Leave game"]
    assert (await hall.bob.press(await lose_to(hall, hall.ann, hall.jeff), "Next")).refuses(
        "not in"
    )
    ending = await hall.mod.type("pig kick", player=hall.ann)
    assert "Nobody wins" in ending and "🏆" not in ending


@pytest.mark.parametrize(
    ("when", "record"),
    [
        ("at once", "No finished game"),
        ("between games", "1 game, 1 win"),
        ("in play", "1 game, 0 wins"),
    ],
)
async def test_leaving_gives_up_the_match(hall, when, record):
    await match(hall)
    if when == "between games":
        await lose_to(hall, hall.ann, hall.jeff)
    for player in (hall.ann, hall.jeff) * 3 * (when == "in play"):
        await hall.roll(player, 1)
    result = await hall.jeff.type("pig leave")
    assert "Jeff left" in result and "Ann wins the match" in result
    assert ("was given up" in result) == (when != "in play") == ("(0 points)" not in result)
    assert record in await hall.jeff.type("stats")


async def test_a_match_goes_on_by_itself_and_an_absent_player_gives_it_up(hall):
    await match(hall)
    await lose_to(hall, hall.ann, hall.jeff)
    await hall.wait(TURN)
    assert "Game 2 is on, and Jeff opens" in hall.board()
    await hall.wait(TURN)
    await hall.roll(hall.ann, 1)
    await hall.wait(TURN)
    [result] = hall.posts()
    assert "Jeff missed two turns" in result and "Ann wins the match" in result


async def test_a_rematch_of_a_match_is_a_challenge(hall):
    await match(hall, games=1)
    result = await lose_to(hall, hall.ann, hall.jeff)
    assert (await hall.bob.press(result, "Rematch")).refuses("/pig challenge")
    card = await hall.ann.press(result, "Rematch")
    assert "Ann challenges Jeff" in card and card.pinged == [hall.jeff.id]
    board = await hall.jeff.press(result, "Rematch")
    assert "The match is on" in board and "won" not in board and "first to 2" in board
    assert [post.id for post in hall.posts()] == [result.id, board.id]


async def test_its_card_becomes_the_board_and_a_second_press_spares_that(hall):
    card = await hall.jeff.type("pig challenge", player=hall.ann)
    as_it_was = deepcopy(card.message.components)
    assert (await hall.ann.press(card, "Accept")).id == card.id
    hall.env.backend.edit_message(hall.channel.id, card.id, {"components": as_it_was})
    assert "Roll" in (await hall.ann.press(card, "Accept")).enabled


@pytest.mark.parametrize("restart", [False, True])
async def test_a_card_that_an_outage_kept_from_being_deleted_goes_later(hall, restart):
    await match(hall, games=1)
    result = await lose_to(hall, hall.ann, hall.jeff)
    await hall.ann.press(result, "Rematch")
    for path in ("/webhooks/*", "/channels/*"):
        hall.env.inject_error("DELETE", path, status=503)
    await hall.jeff.press(result, "Rematch")
    assert any("Accept" in post.buttons for post in hall.posts())
    if restart:
        await hall.restart()
    await hall.wait(8, every_tick=True)
    assert not any("Accept" in post.buttons for post in hall.posts())


async def test_a_card_that_lapses_during_an_outage_is_marked_later(hall):
    await hall.jeff.type("pig challenge", player=hall.ann)
    for path in ("/webhooks/*", "/channels/*"):
        hall.env.inject_error("PATCH", path, status=503)
    await hall.wait(608)
    await hall.wait(4)
    assert "lapsed" in hall.posts()[0]


@pytest.mark.parametrize(("label", "words"), [("Accept", "match is on"), ("Decline", "no longer")])
async def test_a_card_whose_answer_was_lost_loses_its_buttons(hall, label, words):
    card = await hall.jeff.type("pig challenge", player=hall.ann)
    hall.env.inject_error("*", "/*", status=503, times=None)
    await hall.ann.press(card, label)
    hall.recover()
    await hall.wait(4)
    [post] = hall.posts()
    assert words in post and "Accept" not in post.buttons


async def test_accepting_again_after_a_lost_answer_brings_the_board(hall):
    card = await hall.jeff.type("pig challenge", player=hall.ann)
    hall.env.inject_error("*", "/*", status=503, times=None)
    await hall.ann.press(card, "Accept")
    hall.recover()
    board = await hall.ann.press(card, "Accept")
    assert "The match is on" in board and hall.board().id == board.id


async def test_two_people_who_challenge_each_other_alike_get_one_match_and_no_spare_card(hall):
    await hall.jeff.type("pig challenge", player=hall.ann)
    await hall.ann.type("pig challenge", player=hall.jeff)
    [board] = hall.posts()
    assert "The match is on" in board
