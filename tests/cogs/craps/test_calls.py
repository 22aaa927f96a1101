"""Calls, presses and standing orders, by command."""

import discord

from tests.cogs.craps.test_full_table import bet
from tests.cogs.test_fair import verified


async def labels(player, command, typed):
    choices = await player.actor.autocomplete(player.channel, command, "bet", typed)
    return {choice["name"]: choice["value"] for choice in choices}


async def test_a_call_is_answered_with_its_parts_and_total(hall):
    assert (await bet(hall.jeff, "across", 10)).refuses("it takes 64, and you have 10 credits")
    assert (await hall.dump())["games"] == "[]"
    await hall.admin.type("admin credits", player=hall.jeff, amount=64)
    answer = await bet(hall.jeff, "Across", 10)
    parts = "10 on place 4, 10 on place 5, 12 on place 6, 12 on place 8, 10 on place 9 and 10 on"
    assert f"Jeff bets 64 on across: {parts} place 10." in answer and answer.private
    assert "64 on across" in hall.board() and "Anyone may come out" in hall.board()


async def test_a_usual_total_is_asked_about_and_its_answer_stakes_once(hall):
    await hall.admin.type("admin credits", player=hall.jeff, amount=100)
    question = await bet(hall.jeff, "inside", 44)
    assert question.private and question.enabled == ["44 in all", "44 on each"]
    assert "up to 176" in question and (await hall.dump())["games"] == "[]"
    assert (await hall.jeff.press(question, "44 on each")).refuses("it takes 176")
    answer = await hall.jeff.press(question, "44 in all")
    assert "44 on inside: 10 on place 5, 12 on place 6, 12 on place 8 and 10 on" in answer
    assert not answer.enabled and "Jeff (100 credits, 44 in play)" in hall.board()
    twice = await hall.post(
        discord.ui.Button(label="x", custom_id=question.buttons["44 in all"]["custom_id"])
    )
    assert (await hall.jeff.press(twice, "x")).refuses("counted already")
    assert "Jeff bets 32 on across" in await hall.jeff.type("craps bet", bet="$32 across")
    assert (await hall.jeff.type("craps bet", bet="field")).refuses("`$5 field`")


async def test_the_panel_asks_too(hall):
    await hall.admin.type("admin credits", player=hall.jeff, amount=500)
    panel = await hall.jeff.fill_in(await hall.jeff.full_panel(), "Other…", "64")
    question = await hall.jeff.choose(panel, "across")
    assert question.enabled == ["64 in all", "64 on each", "Back"]
    panel = await hall.jeff.press(question, "64 on each")
    assert "Jeff bets 384 on across" in panel and "put 64 on it" in panel


async def test_every_suggestions_label_means_what_its_value_does(hall):
    await hall.admin.type("admin settings", starting_credits=5000, max_bet=5000)
    for typed in ("field", "iron", "horn high", "hop 2-3"):
        [(label, value), *_] = (await labels(hall.jeff, "craps bet", typed)).items()
        assert f"on {value}" in await bet(hall.jeff, label, 300)
    [label, *_] = await labels(hall.jeff, "craps press", "fie")
    assert "600 on field, making 1,200" in await hall.jeff.type("craps press", bet=label)
    [label, *_] = await labels(hall.jeff, "craps remove", "fie")
    assert "takes back 1,200 on field." in await hall.jeff.type("craps remove", bet=label)


async def test_no_suggestion_takes_down_the_opposite_bet_or_everything_by_surprise(hall):
    await bet(hall.jeff, "pass", 1)
    assert await hall.jeff.suggestions("craps remove", "bet", "dont pass") == []
    assert await hall.jeff.suggestions("craps remove", "bet", "") == ["pass", "everything"]
    assert await hall.jeff.suggestions("craps remove", "bet", "ev") == ["everything", "pass"]


async def test_press_and_remove(hall):
    jeff = hall.jeff
    await hall.come_out(jeff, 4)
    await bet(jeff, "6", 6)
    assert "Jeff bets 2 on odds 4" in await bet(jeff, "odds", 2)
    await hall.shoot(jeff, 6)
    assert "Jeff bets 6 on place 6, making 12" in await jeff.type("craps press")
    answer = await jeff.type("craps remove", bet="6", amount=5)
    assert "takes back 5 on place 6 (leaving 7)" in answer
    assert "takes back 2 on odds 4" in await jeff.type("craps remove", bet="odds")
    assert (await jeff.type("craps remove", bet="all")).refuses("/craps remove bet:everything")
    assert (await hall.ann.type("craps remove", bet="everything")).refuses("no bets on this table")


async def test_standing_orders_outlast_a_restart_and_say_when_they_stop(hall):
    await hall.admin.type("admin credits", player=hall.ann, amount=17)
    await bet(hall.ann, "pass", 2)
    answer = await hall.ann.type("craps auto", odds=True, repeat=True)
    assert answer.private and "standing orders: full odds and repeat bets" in answer
    await hall.restart()
    board = await hall.come_out(hall.jeff, 6)
    assert "Ann's standing orders put down 10 on odds 6" in board and "to bet" not in board
    assert "Ann (17 credits, 12 in play) · on standing orders" in board
    assert (await hall.ann.type("craps remove", bet="pass")).refuses("will then bet it again")
    assert "standing orders put down 2 on pass" in await hall.shoot(hall.jeff, 7)
    board = await hall.come_out(hall.ann, 8)
    assert "put down 3 on odds 8" in board and "Ann has too few credits for full odds" in board
    board = await hall.shoot(hall.ann, 7)
    assert "Ann's standing orders have stopped: too few credits" in board
    assert "Auto repeat: off" in (await hall.ann.type("craps auto")).buttons


async def test_a_hand_with_calls_and_orders_verifies(hall, tmp_path):
    await hall.admin.type("admin settings", starting_credits=1000)
    await bet(hall.jeff, "iron cross", 5)
    await hall.jeff.type("craps auto", odds=True, repeat=True)
    board = await hall.jeff.type("craps comeout")
    while "seven out" not in board:
        await hall.jeff.type("craps press")
        board = await hall.jeff.press(board, board.enabled[0])
    assert verified(await hall.jeff.type("fair"), tmp_path)["format"] == 7


async def test_the_board_always_names_who_may_roll(hall):
    await bet(hall.ann, "field", 1)
    assert "Anyone may come out" in hall.board()
    assert "Bob's roll" in await hall.come_out(hall.bob, 4)
    await hall.wait(15)
    assert "Bob comes out next" in await hall.shoot(hall.bob, 4)
    await hall.wait(20)
    await hall.wait(74)
    assert "Bob is idle, so anyone may roll" in hall.board()
    await hall.restart()
    await hall.wait(4)
    assert "Bob comes out next" in hall.board()
    alone = hall.jeff.at(hall.other_channel)
    assert "Jeff's roll" in await hall.come_out(alone, 4)
    assert "Jeff or anyone else may come out" in await hall.shoot(alone, 4)
