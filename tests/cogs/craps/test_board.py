from bot.games.craps.bets import BETS
from tests.cogs.craps.test_full_table import bet
from tests.cogs.craps.test_simple_game import go_broke

HOPS = [name for name in BETS if name.startswith("hop")]


async def test_private_changes_show_and_erase_no_result(hall):
    jeff, ann = hall.jeff, hall.ann
    await hall.come_out(jeff, 8)
    await bet(ann, "place 6", 6)
    await bet(ann, "field", 1)
    await hall.wait(15)
    first = await hall.shoot(jeff, 6)
    assert "<:box6:" in first and "<:point8:" in first and "<:box8:" not in first
    await hall.restart()
    panel = await ann.type("craps panel")
    for change, shows in (
        (lambda: bet(hall.bob, "hard 4", 2), "Bob (10 credits, 2 in play)\n-# 2 on hard 4"),
        (lambda: ann.press(panel, "Ready"), "in play) · ready"),
        (lambda: ann.type("craps remove", bet="place 6"), "Ann takes back 6 on place 6"),
        (lambda: ann.at(hall.other_channel).type("craps daily"), "Ann (26 credits)"),
        (lambda: hall.admin.type("admin credits", player=ann, amount=3), "Ann (3 credits)"),
    ):
        await change()
        await hall.wait(2)
        [board] = hall.posts()
        assert shows in board and board.id == first.id and board.dice == [5, 1]
        assert "Ann wins 7 on place 6. Ann loses 1 on field." in board
    assert "Ann wins" not in await hall.shoot(jeff, 5)


async def test_a_rebuy_shows(hall):
    await hall.jeff.press(await go_broke(hall, hall.jeff), "Rebuy")
    assert "Jeff (10 credits)" in hall.board() and "Rebuy" not in hall.board().buttons


async def test_bets_that_come_close_together_share_an_edit(hall):
    await hall.come_out(hall.jeff, 4)
    for player in (hall.ann, hall.bob) * 4:
        await bet(player, "field", 1)
    await hall.wait(2)
    edits = sum(request.method == "PATCH" for request in hall.env.http_requests)
    assert edits == 3 and hall.board().text.count("-# 4 on field") == 2


async def test_a_bet_that_is_off_says_so(hall):
    await bet(hall.jeff, "place 6", 6)
    await bet(hall.jeff, "hard 8", 1)
    await hall.wait(2)
    assert "6 on place 6 (off), 1 on hard 8\n-# Off: it sits out" in hall.board()
    await hall.jeff.type("craps working", on=True)
    await hall.wait(2)
    assert "off" not in hall.board()
    await hall.jeff.type("craps working", on=False)
    assert "off" not in await hall.come_out(hall.jeff, 4)


async def test_there_is_a_countdown_only_while_someone_is_waited_for(hall):
    def counts_down():
        board = hall.board()
        assert ("to bet" in board) == ("Ready" in board.buttons)
        return "to bet" in board

    await hall.come_out(hall.jeff, 4)
    await bet(hall.jeff, "field", 1)
    await hall.shoot(hall.jeff, 7)
    assert not counts_down() and len(hall.posts()) == 1
    await hall.come_out(hall.jeff, 4)
    await bet(hall.ann, "place 6", 6)
    assert counts_down() and "Not ready: Ann." in hall.board()
    await hall.restart()
    await hall.wait(4)
    await hall.wait(17)
    assert not counts_down()
    await hall.shoot(hall.jeff, 5)
    assert counts_down()
    await hall.ann.press(hall.board(), "Ready")
    assert not counts_down()


async def test_nothing_is_cut_while_there_is_room(hall):
    await hall.admin.type("admin settings", starting_credits=100)
    await hall.bet_directly([hall.jeff, hall.ann], HOPS, 1)
    await hall.jeff.type("craps ready")
    assert hall.board().text.count("1 on hop") == 42
    hall.dice.script(2, 6)
    board = await hall.jeff.type("craps comeout")
    assert board.text.count("wins 15 on hop 2-6") == 2 and board.text.count("1 on hop") == 40


async def test_short_of_room_the_losses_are_summed_up_and_the_wins_are_not(hall):
    await hall.admin.type("admin settings", starting_credits=100)
    players = [hall.member(f"p{number}", nick=f"{'*' * 30}{number}") for number in range(12)]
    await hall.bet_directly(players, [*HOPS, "field", "horn"], 1)
    hall.dice.script(6, 6)
    board = await players[0].type("craps comeout")
    assert board.text.count("30 on hop 6-6, 6.75 on horn and 3 on field") == 12
    assert board.text.count("1 on hop") < 240 and "`/craps panel` shows your own" in board
    assert (await players[5].press(board, "Bet")).text.count("1 on hop") == 20


async def test_a_leaver_is_told_how_their_sitting_went(hall):
    await hall.come_out(hall.jeff, 4)
    await bet(hall.ann, "place 6", 6)
    for total in (6, 5, 6):
        await hall.wait(15)
        await hall.shoot(hall.jeff, total)
    await hall.ann.type("craps leave")
    farewell, board = hall.posts()
    assert "Ann's time at the table\nnet +14 over 3 rolls · best win 7" in farewell
    assert (
        "Ann left the table" in board and "Ann wins 7" in board and farewell.enabled == ["Review"]
    )


async def test_a_newcomer_never_inherits_the_last_rolls_result(hall):
    await bet(hall.jeff, "pass", 1)
    await bet(hall.ann, "field", 1)
    await bet(hall.bob, "place 6", 6)
    await hall.come_out(hall.jeff, 11)
    await hall.ann.type("craps leave")
    await hall.jeff.type("craps passdice")  # A new hand, which frees the seats of those who left.
    await bet(hall.mod, "horn", 1)
    assert "Ann wins 1 on field" in hall.board() and "Mo bets 1 on horn" in hall.board()


async def test_a_hand_is_its_shooters_even_if_another_rolled_the_seven(hall):
    await hall.come_out(hall.jeff, 4)
    await bet(hall.ann, "place 6", 6)
    await hall.wait(92)
    await hall.shoot(hall.ann, 7)
    assert "Jeff's hand ended" in hall.posts()[0]


async def test_the_closing_counts_all_of_everyones_play(hall):
    await hall.come_out(hall.bob, 4)
    await hall.shoot(hall.bob, 7)
    assert "Bob (" not in await hall.come_out(hall.jeff, 11)
    await bet(hall.ann, "pass", 2)
    await hall.wait(15)
    await hall.come_out(hall.jeff, 5)
    await hall.ann.type("craps leave")
    await hall.shoot(hall.jeff, 5)
    await hall.jeff.type("craps leave")
    farewell, closed = hall.posts()
    assert "net 0 over 1 roll\nThat leaves out 2 credits still riding" in farewell
    assert "Ann (12 credits)\nnet +2 over 2 rolls" in closed and "Bob (9 credits)\nnet -1" in closed


async def test_a_leaver_is_not_written_into_later_hands(hall):
    await hall.come_out(hall.jeff, 4)
    await bet(hall.ann, "field", 1)
    await hall.ann.type("craps leave")
    await hall.shoot(hall.jeff, 7)
    assert await hall.db.fetch("SELECT count(*) FROM seats WHERE name = 'Ann'") == [(1,)]


async def test_the_board_says_what_decides_the_line_bets_that_are_down(hall):
    jeff, ann = hall.jeff, hall.ann
    await jeff.type("craps bet", bet="don't pass", amount=2)
    assert "Don't pass wins on 2 or 3, and loses on 7 or 11" in hall.board()
    assert "Don't pass wins on a 7, and loses on another 6" in await hall.come_out(jeff, 6)
    await hall.shoot(jeff, 7)
    await ann.type("craps bet", bet="pass", amount=1)
    assert "and don't pass on 2 or 3" in await ann.type("craps ready")
    board = await hall.come_out(jeff, 4)
    assert "Jeff bets 1 on don't pass" in board
    assert "Pass wins on another 4, and don't pass on a 7" in board
    await jeff.type("craps remove", bet="don't pass")
    assert "Another 4 wins, and a 7 loses" in await ann.type("craps ready")
    alone = hall.bob.at(hall.other_channel)
    await alone.type("craps bet", bet="don't pass", amount=1)
    await hall.come_out(alone, 9)
    await alone.type("craps remove", bet="don't pass")
    assert "The round ends on another 9 or a 7" in await hall.shoot(alone, 5)


async def test_a_table_waits_two_minutes_at_most_for_an_idle_shooter(hall):
    await hall.admin.type("admin settings", turn_seconds=86_400)
    await hall.come_out(hall.jeff, 4)
    assert (await hall.ann.type("craps roll")).refuses("idle for another 2 min")
    await hall.wait(120)
    assert "Ann rolls in place of Jeff" in await hall.shoot(hall.ann, 5)
    assert "idle for 2 min" in await hall.ann.type("help", topic="craps")
