"""The full table."""

import json

from bot.engine.request import Request
from bot.games.craps import CRAPS
from bot.games.craps.actions import Repeat
from data.games import Address, Person


async def bet(player, name, amount):
    return await player.type("craps bet", bet=name, amount=amount)


async def test_a_three_player_hand_through_a_restart(hall):
    jeff, ann, bob = hall.jeff, hall.ann, hall.bob
    await bet(jeff, "pass", 2)
    confirmation = await bet(ann, "Don’t Pass", 3)
    assert confirmation.private and "Ann (10 credits, 3 in play)" in confirmation
    await bet(bob, "place the 8", 6)
    board = await hall.come_out(jeff, 6)
    assert "point is 6" in board and "Jeff shooting" in board and "15 s to bet" in board
    assert "3 on don't pass" in board
    assert "Jeff bets 5 on odds 6" in await jeff.type("craps odds", amount=5)
    await bet(bob, "hard eight", 1)
    assert (await jeff.type("roll")).refuses("15 s more to bet")
    await bob.press(await ann.press(board, "Ready"), "Ready")
    hall.dice.script(4, 4)
    board = await jeff.type("roll")
    assert "Bob wins 16 credits: 9 on hard 8 and 7 on place 8." in board
    assert "Bob (26 credits, 7 in play)" in board

    await hall.restart()
    await hall.wait(5)
    hall.dice.totals(6)
    board = await jeff.press(board, "Roll")
    assert "Jeff wins 8 credits: 6 on odds 6 and 2 on pass." in board
    assert "Ann loses 3 on don't pass" in board
    assert (await ann.type("craps comeout")).refuses("Jeff is shooting")
    await hall.wait(15)
    await hall.come_out(jeff, 5)
    await hall.wait(15)
    board = await hall.shoot(jeff, 7)
    assert "seven out" in board and "The dice go to Ann" in board and not board.pinged
    assert "Last rolls: 6, 8, 6, 5, 7" in board
    for purse in ("Jeff (17 credits)", "Ann (7 credits)", "Bob (19 credits)"):
        assert purse in board


async def test_a_stake_out_of_range_is_refused_with_the_range(hall):
    for amount in (0, -5, 11, 2**53 - 1):
        assert (await bet(hall.jeff, "field", amount)).refuses("from 1 to 10")


async def test_an_unclear_bet_gets_the_nearest_names(hall):
    answer = await bet(hall.jeff, "place", 1)
    assert answer.refuses("nearest names") and "`place 4`" in answer
    assert (await hall.jeff.suggestions("craps bet", "bet", "boxc"))[0] == "twelve"
    assert len(await hall.jeff.suggestions("craps bet", "bet", "")) == 25


async def test_the_limit_holds_on_every_path(hall):
    jeff = hall.jeff
    await bet(jeff, "field", 5)
    await hall.come_out(jeff, 11)
    await hall.admin.type("admin settings", max_bet=3)
    assert (await jeff.type("craps repeat")).refuses("from 1 to 3")
    for _ in range(3):
        await bet(jeff, "field", 1)
    assert (await bet(jeff, "field", 1)).refuses("limit of 3")
    panel = await jeff.press(await jeff.type("craps panel"), "All-in")
    assert "Jeff bets 3 on horn" in await jeff.choose(panel, "horn")


async def test_lay_odds_behind_a_dont_come_win_on_a_come_out_seven(hall):
    jeff = hall.jeff
    await hall.come_out(jeff, 6)
    await bet(jeff, "don't come", 1)
    await hall.shoot(jeff, 4)
    await bet(jeff, "lay odds 4", 6)
    await hall.shoot(jeff, 6)
    assert "3 on lay odds 4" in await hall.come_out(jeff, 7)


async def test_a_leavers_contract_bets_ride_and_the_rest_come_back(hall):
    jeff, ann = hall.jeff, hall.ann
    await bet(jeff, "pass", 1)
    await bet(ann, "pass", 4)
    await bet(ann, "place 6", 6)
    await hall.come_out(jeff, 4)
    assert (await ann.type("craps remove", bet="pass")).refuses("cannot be taken down")
    board = await ann.type("craps leave")
    assert "4 credits still riding" in board and "Ann takes back 6 on place 6" in board
    assert "Ann loses 4 on pass" in await hall.shoot(jeff, 7)


async def test_the_last_leavers_bet_is_rolled_out(hall):
    await hall.come_out(hall.jeff, 4)
    hall.dice.totals(5, 7)
    board = await hall.jeff.type("craps leave")
    assert "rolled out: 5, 7" in board and "Jeff (9 credits)" in board


async def test_a_moderator_closes_the_table(hall):
    await hall.come_out(hall.jeff, 4)
    await bet(hall.jeff, "place 6", 6)
    assert (await hall.jeff.type("craps close")).refuses("Manage Messages")
    hall.dice.totals(4)
    board = await hall.mod.type("craps close")
    assert "takes back 6 on place 6" in board and "Jeff (11 credits)" in board
    assert (await hall.mod.type("craps close")).refuses("No Craps table is open")


async def test_the_panel_bets_in_two_taps_and_keeps_working(hall):
    jeff = hall.jeff
    board = await hall.come_out(jeff, 4)
    panel = await jeff.press(await jeff.press(board, "Bet"), "All bets")
    offered = {name: option for menu in panel.menus.values() for name, option in menu.items()}
    assert panel.private and offered["place 6"]["description"] == "Pays 7:6 · edge 1.52%"
    assert {"come", "odds 4"} <= offered.keys() and not {"pass", "odds 5", "fire"} & offered.keys()
    panel = await jeff.choose(panel, "place 6")
    assert "Jeff bets 3 on odds 4" in await jeff.press(panel, "Full odds")
    hall.dice.totals(6, 4)
    board = await jeff.press(board, "Roll")
    assert "Jeff (11.16 credits, 5 in play)" in board
    await jeff.press(board, "Roll")
    panel = await jeff.choose(await jeff.press(panel, "5"), "field")
    assert "1 on place 6 (off), 5 on field" in panel
    panel = await jeff.choose(await jeff.press(panel, "Take down"), "place 6")
    assert "Your bets: 5 on field." in panel
    await hall.come_out(jeff, 3)
    panel = await jeff.press(panel, "Repeat")
    assert "Jeff bets 5 on field" in panel
    panel = await jeff.press(await jeff.press(panel, "Take down"), "Take down everything")
    assert "takes back 1 on pass and 5 on field" in panel and "Your bets" not in panel
    assert "Odds go behind" in await jeff.press(panel, "Full odds")


async def test_commands_do_what_the_panel_does(hall):
    jeff = hall.jeff
    await bet(jeff, "Place6", 6)
    await bet(jeff, "yo", 1)
    assert (await jeff.suggestions("craps remove", "bet", "yo"))[0] == "eleven"
    assert "takes back 1 on eleven" in await jeff.type("craps remove", bet="yo")
    await jeff.type("craps working", on=True)
    assert "Jeff wins 7 on place 6" in await hall.come_out(jeff, 6)
    assert "Jeff bets 5 on odds 6" in await jeff.type("craps odds")
    assert "1 in play" in await jeff.type("craps remove", bet="everything")


async def test_the_shooter_passes_the_dice_between_rounds(hall):
    await bet(hall.jeff, "pass", 1)
    await bet(hall.ann, "field", 1)
    board = await hall.come_out(hall.jeff, 11)
    assert (await hall.ann.type("craps passdice")).refuses("Only the shooter")
    assert "The dice go to Ann" in await hall.jeff.press(board, "Pass dice")


async def test_the_table_comes_with_a_picture_and_its_words(hall):
    await hall.come_out(hall.jeff, 8)
    await bet(hall.ann, "place 6", 6)
    picture = await hall.bob.type("craps table")
    assert (
        not picture.private
        and picture.file.startswith(b"\x89PNG")
        and "Whose chips: J Jeff · A Ann" in picture
    )
    assert "Ann: 6 on place 6" in picture.alt_texts[0]
    board = hall.board()
    assert [post.id for post in hall.posts()] == [picture.id, board.id]
    await hall.wait(15)
    board = await hall.jeff.press(board, "Roll")
    assert "Jeff rolled" in board


async def test_asking_for_the_table_again_with_nothing_changed_is_answered_in_private(hall):
    assert (await hall.jeff.type("craps table")).refuses("No Craps table is open")
    await hall.come_out(hall.jeff, 8)
    await hall.jeff.type("craps table")
    posted = [post.id for post in hall.posts()]
    await hall.wait(58)
    again = await hall.ann.type("craps table")
    assert again.private and again.file and again.then[0].refuses("Nothing has changed")
    assert [post.id for post in hall.posts()] == posted and "Roll" in again.then[0].enabled
    await hall.wait(3)
    assert not (await hall.ann.type("craps table")).private
    await bet(hall.ann, "field", 1)
    assert not (await hall.ann.type("craps table")).private


async def test_a_skipped_bet_is_stored_as_figures_and_told_with_advice(hall):
    for name, amount in (("field", 4), ("two", 4), ("horn", 1)):
        await bet(hall.jeff, name, amount)
    await hall.come_out(hall.jeff, 7)
    await hall.admin.type("admin credits", player=hall.jeff, amount=5)
    table = Address(hall.channel.id, CRAPS.name, hall.guild.id)
    hall.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    with hall.as_the_bot():
        request = Request(table, Person(hall.jeff.id, "Jeff"))
        await hall.bot.boards.announce(await hall.bot.places.play(CRAPS, request, Repeat()))
    await hall.restart()
    [(missed,)] = await hall.db.fetch("SELECT missed FROM places")
    assert json.loads(missed)[2] == {"type": "skipped", "name": "two", "reason": {"kind": "broke"}}
    board = await hall.jeff.type("craps ready")
    assert "Skipped two and horn. It takes at least 1 credit" in board and "`/craps rebuy`" in board
