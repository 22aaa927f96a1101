"""The simple game: one credit on the pass line."""


async def go_broke(hall, player):
    for _ in range(10):
        board = await hall.come_out(player, 2)
    return board


async def test_a_whole_game_by_command(hall):
    jeff = hall.jeff
    hall.dice.script(5, 3)
    board = await jeff.type("craps comeout")
    assert "Welcome to the table, Jeff! You start with 10 credits." in board
    assert "Jeff rolled 8 (5 + 3)" in board and "point is 8" in board
    assert "<:die5:" in board and "<:die3:" in board
    assert "Jeff (10 credits, 1 in play)" in board and board.enabled == ["Roll", "Bet"]
    hall.dice.totals(11, 8)
    assert "Welcome" not in await jeff.type("roll")
    board = await jeff.type("roll")
    assert "Jeff (11 credits)" in board and board.enabled == ["Come out", "Bet"]
    assert "crapped out" in await hall.come_out(jeff, 12)
    stats = await jeff.type("stats")
    assert "1 won, 1 lost" in stats and "Net winnings: 0" in stats and "10 credits" in stats


async def test_a_whole_game_by_button(hall):
    first = await hall.come_out(hall.jeff, 7)
    hall.dice.totals(4, 5, 7, 11)
    board = await hall.jeff.press(first, "Come out")
    board = await hall.jeff.press(await hall.jeff.press(board, "Roll"), "Roll")
    assert "seven out" in board and "Jeff (10 credits)" in board and board.id == first.id
    assert "Jeff (11 credits)" in await hall.jeff.press(board, "Come out")


async def test_the_reminders_roll_nothing(hall):
    jeff = hall.jeff
    assert (await jeff.type("craps roll")).refuses("/craps comeout")
    await hall.come_out(jeff, 7)
    assert (await jeff.type("roll")).refuses("/craps comeout")
    await hall.come_out(jeff, 6)
    before = await hall.dump()
    assert (await jeff.type("craps comeout")).refuses("The point is 6. Use `/roll`")
    assert await hall.dump() == before


async def test_a_restart_keeps_the_point_the_stake_and_the_buttons(hall):
    board = await hall.come_out(hall.jeff, 9)
    await hall.restart()
    assert "Jeff (10 credits, 1 in play)" in await hall.jeff.type("craps credits")
    hall.dice.totals(9)
    assert "Jeff (11 credits)" in await hall.jeff.press(board, "Roll")


async def test_a_broke_player_is_told_and_can_rebuy(hall):
    jeff = hall.jeff
    assert (await jeff.type("craps rebuy")).refuses("less than 1 credit")
    board = await go_broke(hall, jeff)
    assert "Jeff (0 credits)" in board
    assert (await jeff.type("craps comeout")).refuses("/craps rebuy")
    assert "Jeff (10 credits)" in await jeff.press(board, "Rebuy")
    stats = await jeff.type("stats")
    assert "1 rebuy" in stats and "Net winnings: -10" in stats


async def test_no_rebuy_with_a_bet_on_any_table(hall):
    await hall.admin.type("admin credits", player=hall.jeff, amount=1)
    await hall.come_out(hall.jeff.at(hall.other_channel), 4)
    assert (await hall.jeff.type("craps rebuy")).refuses("still have a bet")
    assert (await hall.jeff.type("craps comeout")).refuses("at least 1 credit")


async def test_someone_who_tries_during_a_point_gets_the_dice_next(hall):
    await hall.come_out(hall.jeff, 4)
    assert (await hall.ann.type("craps comeout")).refuses("Jeff is shooting. You get the dice next")
    assert (await hall.ann.type("craps roll")).refuses("Jeff is shooting")
    board = await hall.shoot(hall.jeff, 4)
    assert "The dice go to Ann" in board and not board.pinged
    assert (await hall.jeff.type("craps comeout")).refuses("Ann is shooting")
    assert "Ann (11 credits)" in await hall.come_out(hall.ann, 7)


async def test_with_no_point_on_anyone_may_come_out_at_once(hall):
    for player, name in ((hall.jeff, "Jeff"), (hall.ann, "Ann")) * 2:
        assert f"{name} rolled 11" in await hall.come_out(player, 11)
