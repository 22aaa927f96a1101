import json

import discord
import pytest

from benchmarks.standin.limits import breaches
from bot.cli import main
from data.database import Statement
from tests.support.hall import on_both_back_ends


def bodies(hall):
    return [each.json for each in hall.env.http_requests if isinstance(each.json, dict)]


def boards_sent(hall):
    return sum("components" in body.get("data", body) for body in bodies(hall))


async def choose(hall, faces=(), **labels):
    hall.dice.script(*faces)
    for name, label in labels.items():
        await getattr(hall, name).press(hall.board(), label)
    return hall.board()


@on_both_back_ends
async def test_a_party_is_played_on_one_message_from_lobby_to_podium(hall):
    lobby = await hall.jeff.type("pig party", target=9)
    assert "1 of 50" in lobby and "Start" not in lobby.enabled
    await hall.ann.press(lobby, "Join")
    lobby = await hall.bob.press(lobby, "Join")
    hall.dice.script(5)
    board = await hall.jeff.press(lobby, "Start")
    assert "New round" in board and "turn total 5" in board and "Chosen: 0 of 3" in board
    board = await choose(hall, [4], jeff="Hold", ann="Roll", bob="Roll")
    assert "Jeff (5 points)" in board and "Still in: Ann, Bob" in board and board.dice == [5, 4]
    assert "New round" not in board and "turn total 9" in board
    podium = await choose(hall, [1], ann="Hold", bob="Roll")
    assert "Ann wins" in podium and "🥇 Ann (9 points)" in podium and "🥈 Jeff (5" in podium
    assert [post.id for post in hall.posts()] == [lobby.id]
    assert (await hall.bob.press(podium, "My place")).refuses("Your place: 3 of 3")
    assert "🥇 Ann · 1 win, 1 party" in await hall.bob.type("leaderboard")
    assert "Nobody is ranked" in await hall.bob.type("leaderboard", game="pig")
    assert "0 wins, 1 party" in await hall.bob.type("stats")
    again = await hall.bob.press(podium, "New party")
    assert "first to 9" in again and "Bob, the host" in again
    assert "Ann wins" in hall.posts()[0] and not hall.posts()[0].buttons


@pytest.mark.parametrize("command", ["roll", "hold", "pig roll", "pig hold"])
async def test_nobody_else_can_tell_what_was_chosen(hall, command):
    board = await hall.party(hall.jeff, hall.ann, hall.bob)
    typed = await hall.jeff.type(command)
    assert typed.private and f"You chose {command.split()[-1].title()}" in typed and not typed.then
    after_one = await hall.ann.press(board, "Roll")
    assert "Chosen: 2 of 3" in after_one and [post.id for post in hall.posts()] == [board.id]
    assert (await hall.ann.press(board, "Hold")).refuses("You chose Hold, at turn total 5")
    assert hall.board().text == after_one.text
    [game] = json.loads((await hall.bob.type("privacy export")).file)["games"]
    assert "choice" not in game["state"] and "hold" not in game["recap"]


async def test_the_last_typed_choice_shows_on_the_board_at_once(hall):
    board = await hall.party(hall.jeff, hall.ann)
    hall.dice.script(3)
    await hall.jeff.type("roll")
    assert (await hall.ann.type("hold")).refuses("Ann holds and banks 5.\nThe die shows 3.")
    assert "turn total 8" in hall.board() and hall.board().id == board.id


async def test_the_clock_edits_the_board_in_place_and_a_late_press_chooses_nothing(hall):
    board = await hall.party(hall.jeff, hall.ann)
    await hall.jeff.press(board, "Roll")
    hall.dice.script(3)
    await hall.wait(8)
    assert "turn total 5" in hall.board()
    await hall.wait(4)
    now = hall.board()
    assert "Ann ran out of time and banks 5" in now and "turn total 8" in now
    assert now.id == board.id and not hall.attempts_to_post()
    old = discord.ui.Button(label="Hold", custom_id=board.buttons["Hold 5"]["custom_id"])
    late = await hall.jeff.press(await hall.post(old), "Hold")
    assert late.refuses("too late") and "turn total 8" in late and "0 of 1" in hall.board()


async def test_a_buried_board_comes_down_when_a_round_ends(hall):
    board = await hall.party(hall.jeff, hall.ann)
    chat = await hall.bob.actor.send(hall.channel, "go go go")
    await hall.jeff.press(board, "Roll")
    hall.dice.script(3, 4)
    await hall.wait(12)
    assert hall.board().id == board.id
    await hall.wait(12)
    assert "New round" in hall.board() and hall.board().id > chat.id


async def test_one_silent_round_brings_a_warning_that_a_press_clears(hall):
    await hall.party(hall.jeff, hall.ann)
    await choose(hall, [4], jeff="Hold")
    await hall.wait(12)
    assert "Will sit out after one more silent round: Ann" in hall.board()
    assert "Will sit out" not in await hall.ann.press(hall.board(), "Roll")


async def test_the_silent_sit_out_and_come_back_and_a_silent_party_ends(hall):
    await hall.party(hall.jeff, hall.ann)
    for face in (4, 3):
        await choose(hall, [face], jeff="Hold")
        await hall.wait(12)
    assert "Sitting out until they press Roll: Ann" in hall.board()
    board = await hall.ann.press(hall.board(), "Hold")
    assert "Ann is back" in board and "Chosen: 1 of 2" in board and "sits out" not in board
    hall.dice.script(2, 2, 2)
    for _ in range(3):
        await hall.wait(12)
    [result] = hall.posts()
    assert "no winner" in result and "No finished game" in await hall.jeff.type("stats")


async def test_fifty_fit_on_the_board_and_their_presses_share_edits(hall):
    crowd = [hall.member(f"P{n}", nick=f"{n:*>32}") for n in range(50)]
    lobby = await crowd[0].type("pig party")
    for player in crowd[1:]:
        await player.press(lobby, "Join")
    assert (await hall.jeff.type("pig join")).refuses("full, at 50")
    await hall.wait(2)
    hall.dice.script(5, 6)
    board, before = await crowd[0].press(hall.board(), "Start"), boards_sent(hall)
    for number, player in enumerate(crowd[:-1]):
        await player.press(board, "Hold" if number % 7 == 0 else "Roll")
    await hall.wait(2)
    assert "Chosen: 49 of 50" in hall.board() and boards_sent(hall) - before == 3
    assert "Waiting for: " in hall.board() and "Waiting for" not in board
    board = await crowd[-1].press(board, "Roll")
    assert "Chosen: 0 of 43" in board and "and 45 more players" in board
    assert (await crowd[-1].press(board, "My place")).refuses("Your place: 8 of 50")
    assert [breach for body in bodies(hall) for breach in breaches(body)] == []


@on_both_back_ends
async def test_a_channel_has_a_party_or_a_game_of_pig(hall):
    await hall.pig(hall.jeff, target=2)
    assert (await hall.ann.type("pig party")).refuses("A game of Pig is running here")
    result = await hall.roll(hall.jeff, 2)
    await hall.ann.type("pig party")
    for refused in (
        await hall.bob.type("pig start"),
        await hall.jeff.press(result, "Rematch"),
    ):
        assert refused.refuses("Party Pig is running here") and "in a thread" in refused
    hint = await hall.jeff.type("pig hint")
    assert hint.refuses("A party has no hints") and "Once the party here is over" in hint
    assert "/pig start" not in await hall.jeff.type("fair", phrase="hello")
    assert "point is 4" in await hall.come_out(hall.bob, 4)
    assert "called the party off" in await hall.ann.type("pig stop")
    assert "Bob's turn" in await hall.bob.type("pig start")
    assert "Bob's turn" in await hall.bob.type("pig board")


async def test_a_rematch_is_of_whichever_game_was_played_last(hall):
    await hall.party(hall.jeff, hall.ann, target=5)
    assert (await hall.jeff.type("pig rematch")).refuses("A party is already on here")
    await choose(hall, [1], jeff="Hold", ann="Roll")
    lobby = await hall.jeff.type("pig rematch")
    assert "Jeff opened a party" in lobby and "first to 5" in lobby
    await hall.jeff.type("pig stop")
    await hall.pig(hall.jeff, target=2)
    await hall.roll(hall.jeff, 2)
    assert "Jeff's turn" in await hall.jeff.type("pig rematch")


async def test_a_party_replaces_a_game_of_pig_that_lies_idle(hall):
    await hall.pig(hall.jeff)
    await hall.wait(30 * 60)
    await hall.ann.type("pig party")
    old, lobby = hall.posts()
    assert "expired" in old and "Roll" not in old.buttons and "Ann opened a party" in lobby


async def test_pigs_commands_go_to_the_party(hall):
    board = await hall.party(hall.jeff, hall.ann)
    assert (await hall.bob.type("pig join")).refuses("from the next round")
    assert "Bob joined" in hall.board() and hall.board().id == board.id
    assert (await hall.ann.type("pig kick", player=hall.bob)).refuses("Manage Messages")
    assert "Bob was unseated" in await hall.mod.type("pig kick", player=hall.bob)
    assert (await hall.jeff.type("pig stop")).refuses("no player can stop it")
    assert (await hall.ann.type("pig leave")).refuses("You have left")
    assert "Chosen: 0 of 1" in await hall.jeff.type("pig board")
    assert "A moderator stopped the party" in await hall.mod.type("pig stop")
    assert len(hall.posts()) == 1 and (await hall.jeff.type("hold")).refuses("party is over")


async def test_my_place_offers_only_what_that_person_may_do(hall):
    board = await hall.party(hall.jeff, hall.ann, hall.bob)
    assert (await hall.mod.press(board, "My place")).enabled == ["How to play", "Stop party"]
    menu = await hall.ann.press(board, "My place")
    assert menu.enabled == ["How to play", "Leave"]
    assert "You have left" in await hall.ann.press(menu, "Leave")
    assert "Ann left the party" in hall.board()
    assert "How to play Party Pig" in await hall.bob.type("help", topic="party")


@on_both_back_ends
async def test_a_choice_survives_a_restart_and_the_others_get_their_time_again(hall):
    board = await hall.party(hall.jeff, hall.ann)
    await hall.jeff.press(board, "Hold")
    await hall.restart(down_for=600)
    await hall.wait(6)
    assert "Chosen: 1 of 2" in hall.board()
    hall.dice.script(2)
    assert "Jeff (5 points)" in await hall.ann.press(board, "Roll")


@on_both_back_ends
async def test_a_forgotten_player_leaves_the_party_and_holds_nobody_up(hall):
    board = await hall.party(hall.jeff, hall.ann)
    await hall.ann.press(board, "Roll")
    hall.dice.script(2)
    await hall.jeff.press(await hall.jeff.type("privacy forget"), "Forget me")
    assert "Former player left" in hall.board() and "turn total 7" in hall.board()
    assert "Jeff" not in hall.board() and "Jeff" not in str(await hall.dump())


async def test_the_record_of_a_party_verifies(hall, tmp_path, capsys):
    lobby = await hall.jeff.type("pig party", target=20)
    await hall.jeff.press(await hall.ann.press(lobby, "Join"), "Start")
    assert "Party Pig dice" in await hall.ann.type("fair", phrase="lucky")
    assert "seed stays secret" in await hall.ann.type("fair")
    while "New party" not in hall.board().buttons:
        for player, total in ((hall.jeff, 2), (hall.ann, 9)):
            await player.type("roll" if sum(hall.board().dice) < total else "hold")
    (tmp_path / "party.json").write_bytes((await hall.bob.type("fair")).file)
    assert main(["verify", str(tmp_path / "party.json")]) == 0
    assert hall.board().dice_hash in (out := capsys.readouterr().out) and "Party Pig" in out


async def test_a_party_needs_company_and_an_allowed_channel(hall):
    assert "nobody could join" in await hall.in_dm(hall.jeff).type("pig party")
    await hall.party(hall.jeff, hall.ann)
    await hall.admin.type("admin settings", allow_channel=hall.other_channel)
    [result] = hall.posts()
    assert "no longer allowed" in result and "New party" not in result.buttons
    assert (await hall.jeff.type("pig party")).refuses("not allowed in this channel")


async def test_a_lobby_that_nobody_starts_closes(hall):
    await hall.jeff.type("pig party")
    await hall.wait(30 * 60 + 2)
    assert "lobby has closed" in hall.board() and "turn" in await hall.ann.type("pig start")


async def test_a_deleted_board_is_posted_again_by_the_clock(hall):
    board = await hall.party(hall.jeff, hall.ann)
    with hall.as_the_bot():
        await hall.bot.get_channel(hall.channel.id).get_partial_message(board.id).delete()
    hall.dice.script(4)
    await hall.wait(12)
    assert "turn total 4" in hall.board()


async def test_a_player_who_ran_out_of_time_is_told_so(hall):
    board = await hall.party(hall.jeff, hall.ann)
    await hall.jeff.press(board, "Roll")
    hall.dice.script(3)
    await hall.wait(12)
    assert (await hall.ann.press(hall.board(), "Roll")).refuses("ran out of time in this round")


async def test_someone_who_joins_in_the_last_round_is_promised_nothing_and_not_ranked(hall):
    await hall.party(hall.jeff, hall.ann, target=5)
    assert "The target is reached" in await choose(hall, [2], jeff="Hold", ann="Roll")
    answer = await hall.bob.type("pig join")
    assert answer.refuses("This round began without you. It is the last round")
    await hall.wait(2)
    assert "Bob joined in the last round" in hall.board() and "next round" not in hall.board()
    assert "You held in this round, and banked 5. It is the last" in await hall.jeff.type("hold")
    podium = await choose(hall, [1], ann="Roll")
    assert "Jeff wins" in podium and "Bob" not in podium
    assert [[button["label"] for button in row] for row in podium.rows] == [
        ["My place"],
        ["New party"],
    ]


async def test_a_roll_goes_to_the_party_before_the_craps_table(hall):
    await hall.party(hall.jeff, hall.ann)
    await hall.come_out(hall.jeff, 4)
    assert (await hall.jeff.type("roll")).refuses("You chose Roll")


async def test_any_player_can_start_once_the_host_is_away(hall):
    lobby = await hall.ann.press(await hall.jeff.type("pig party"), "Join")
    assert (await hall.ann.press(lobby, "Start")).refuses("for another 5 min, any player can")
    await hall.wait(300)
    assert (await hall.bob.press(lobby, "Start")).refuses("not in this party")
    assert "New round" in await hall.ann.press(lobby, "Start")


async def test_a_command_makes_no_choice_about_a_roll_that_could_not_be_shown(hall):
    await hall.party(hall.jeff, hall.ann, hall.bob)
    for player in (hall.jeff, hall.ann):
        await player.type("roll")
    await hall.restart()
    for method in ("PATCH", "POST"):
        hall.env.inject_error(method, "/channels/*", status=403, code=50013, times=9)
    hall.dice.script(3)
    await hall.wait(12)
    assert (await hall.jeff.type("hold")).refuses("too late")
    assert "turn total 8" in hall.posts()[-1] and "✓" not in hall.posts()[-1]


async def test_a_leaver_keeps_their_name_through_a_restart_and_loses_it_when_forgotten(hall):
    await hall.party(hall.jeff, hall.ann)
    await hall.bob.type("pig join")
    await hall.bob.type("pig leave")
    await hall.restart()
    assert "Bob left" in await hall.jeff.type("pig board")
    await hall.bob.press(await hall.bob.type("privacy forget"), "Forget me")
    assert "Former player left" in hall.board()


@pytest.mark.faulty
async def test_an_unreadable_party_spoils_no_export(hall):
    await hall.party(hall.jeff, hall.ann)
    await hall.db.commit([Statement("UPDATE games SET state = '[]'")])
    assert json.loads((await hall.jeff.type("privacy export")).file)["games"][0]["state"] is None


async def test_a_command_that_comes_after_its_round_says_that_another_has_begun(hall):
    await hall.party(hall.jeff, hall.ann)
    assert "has begun" not in await hall.jeff.type("hold")
    hall.dice.script(2)
    await hall.wait(12)
    assert (await hall.ann.type("hold")).refuses("Round 2 has begun, and you have 5 points")
    hall.dice.script(3)
    assert (await hall.jeff.type("roll")).refuses("Round 2 has begun, and you have 5 points")


async def test_the_board_counts_the_rounds_that_opened_on_a_one(hall):
    await hall.party(hall.jeff, hall.ann, target=5)
    podium = await choose(hall, [1, 1, 1], jeff="Hold", ann="Hold")
    assert "3 rounds opened on a 1" in podium and "share the win" in podium


async def test_the_leave_button_comes_with_what_it_would_cost(hall):
    await hall.party(hall.jeff, hall.ann)
    board = await choose(hall, [2], jeff="Hold", ann="Roll")
    assert "you lose your points" in await hall.jeff.press(board, "My place")
    assert "you lose your points" not in await hall.ann.press(board, "My place")


async def test_a_holder_a_leaver_and_a_reader_of_the_help_are_told_what_follows(hall):
    await hall.party(hall.jeff, hall.ann)
    board = await choose(hall, [2], jeff="Hold", ann="Roll")
    assert (await hall.jeff.press(board, "Roll")).refuses("You held in this round, and banked 5")
    assert (await hall.jeff.type("pig leave")).refuses("you start with no points")
    assert (await hall.jeff.type("pig join")).refuses("began without you. You play from the next")
    assert "ends with no winner" in await hall.bob.type("help", topic="party")
