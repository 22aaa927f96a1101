import pytest


async def test_a_whole_game_by_command(hall):
    jeff, ann = hall.jeff, hall.ann
    board = await hall.pig(jeff, ann, target=20, sides=6)
    assert "Jeff's turn" in board and "Jeff (0 points)" in board and "Ann (0 points)" in board
    hall.dice.script(4, 6)
    assert "Jeff rolled 4" in await jeff.type("roll")
    board = await jeff.type("roll")
    assert "turn total 10" in board and board.dice == [4, 6]
    board = await jeff.type("hold")
    assert "Jeff holds" in board and "Jeff (10 points)" in board and board.bars[0] == "bbbbbeeeee"
    assert "Ann's turn" in board and not board.pinged
    await hall.roll(ann, 5)
    board = await hall.roll(ann, 1)
    assert "Ann (0 points)" in board and "Jeff's turn" in board
    await hall.roll(jeff, 6)
    board = await hall.roll(jeff, 4)
    assert "Jeff wins" in board and "Jeff (20 points)" in board
    assert board.enabled == ["Review", "Rematch"]
    assert "1 game, 1 win (1 against people)" in await jeff.type("stats")
    assert "1 game, 0 wins" in await ann.type("stats")


async def test_a_whole_game_by_button(hall):
    jeff, ann = hall.jeff, hall.ann
    hall.dice.script(3, 6, 4)
    first = await jeff.type("pig start", target=10)
    assert first.enabled == ["Roll", "Join", "More", "Play the computer"]
    board = await jeff.press(await ann.press(first, "Join"), "Roll")
    assert board.id == first.id and "Hold 3" in board.enabled and not board.pinged
    board = await jeff.press(board, "Hold")
    assert board.id == first.id and not board.pinged and "Hold" not in board.enabled
    board = await ann.press(await ann.press(board, "Roll"), "Roll")
    assert "Ann wins" in board
    board = await jeff.press(board, "Rematch")
    assert "Ann's turn" in board and "Ann (0 points)" in board and "Ann has won 1 game" in board


async def test_channels_have_games_of_their_own(hall):
    there = hall.jeff.at(hall.other_channel)
    await hall.pig(hall.jeff)
    await hall.pig(there, target=50)
    await hall.roll(hall.jeff, 6)
    assert "turn total 2" in await hall.roll(there, 2)
    assert "turn total 9" in await hall.roll(hall.jeff, 3)


async def test_a_restart_in_mid_turn_keeps_the_turn_and_the_buttons(hall):
    await hall.pig(hall.jeff, hall.ann)
    board = await hall.roll(hall.jeff, 5)
    await hall.restart()
    hall.dice.script(4)
    board = await hall.jeff.press(board, "Roll")
    assert "turn total 9" in board and board.dice == [5, 4]


async def test_starting_during_a_game_is_refused_with_the_board(hall):
    await hall.pig(hall.jeff)
    answer = await hall.ann.type("pig start")
    assert answer.refuses("already running") and "Jeff (0 points)" in answer
    board = await hall.ann.press(answer, "Join")
    assert not board.private and "Ann joined" in board


@pytest.mark.parametrize("sides", [1, 0, -3])
async def test_too_few_sides_become_six(hall, sides):
    assert "six-sided die" in await hall.jeff.type("pig start", sides=sides)


async def test_options_out_of_range_are_refused(hall):
    for target in (0, -1, 1_000_001, 2**53 - 1):
        assert (await hall.jeff.type("pig start", target=target)).refuses("from 1 to 1,000,000")
    assert (await hall.jeff.type("pig start", sides=1_000_001)).refuses("at most 1,000,000")
    assert "first to 1,000,000" in await hall.jeff.type("pig start", target=10**6, sides=10**6)
    assert "🎲 654,321" in await hall.roll(hall.jeff, 654321)


async def test_nothing_can_be_done_without_a_game(hall):
    for command in ("roll", "hold", "pig roll", "pig join", "pig leave", "pig stop", "pig board"):
        assert (await hall.jeff.type(command)).refuses("/pig start"), command
    for command in ("pig rematch", "pig hint", "pig review", "pig bot"):
        assert (await hall.jeff.type(command)).refuses("/pig start"), command


async def test_refused_moves_change_nothing(hall):
    await hall.pig(hall.jeff, hall.ann)
    before = await hall.dump()
    assert (await hall.jeff.type("hold")).refuses("Roll at least once")
    assert (await hall.ann.type("roll")).refuses("It is Jeff's turn")
    assert (await hall.ann.type("hold")).refuses("It is Jeff's turn")
    assert (await hall.bob.type("roll")).refuses("/pig join")
    assert (await hall.ann.type("pig join")).refuses("already in this game")
    assert (await hall.ann.type("pig rematch")).refuses("still running")
    assert await hall.dump() == before


async def test_seats_close_at_half_the_target(hall):
    await hall.pig(hall.jeff, target=12)
    await hall.bank(hall.jeff, 3)
    assert "Ann joined" in await hall.ann.type("pig join")
    board = await hall.bank(hall.jeff, 3)
    assert "Join" not in board.buttons
    assert (await hall.bob.type("pig join")).refuses("half the target")


async def test_the_eleventh_player_is_refused(hall):
    await hall.pig(*(hall.member(f"P{number}") for number in range(10)))
    assert (await hall.jeff.type("pig join")).refuses("full")


async def test_a_stale_button_moves_nothing_and_gives_the_current_board(hall):
    old = await hall.pig(hall.jeff)
    hall.fail_deletes()
    await hall.roll(hall.jeff, 4)
    answer = await hall.jeff.press(old, "Roll")
    assert answer.refuses("nothing moved") and "turn total 4" in answer
    hall.dice.script(2)
    assert "turn total 6" in await hall.jeff.press(answer, "Roll")


async def test_a_join_makes_no_button_stale(hall):
    board = await hall.pig(hall.jeff)
    await hall.ann.press(board, "Join")
    assert "Jeff rolled" in await hall.jeff.press(board, "Roll")


async def test_leaving_after_three_turns_is_a_loss(hall):
    await hall.pig(hall.jeff, hall.ann, target=50)
    for player in (hall.jeff, hall.ann) * 3:
        await hall.roll(player, 1)
    board = await hall.jeff.type("pig leave")
    assert "counts as a loss" in board and "Ann wins" in board
    assert "1 game, 0 wins" in await hall.jeff.type("stats")


async def test_leaving_early_passes_the_die_and_counts_for_nobody(hall):
    await hall.pig(hall.jeff, hall.ann)
    await hall.roll(hall.jeff, 6)
    board = await hall.jeff.type("pig leave")
    assert "Ann's turn · turn total 0" in board and "wins" not in board
    assert "No finished game" in await hall.jeff.type("stats")


async def test_who_may_stop_a_game(hall):
    await hall.pig(hall.jeff, hall.ann)
    assert (await hall.ann.type("pig stop")).refuses("Only the host, Jeff")
    assert "Nobody wins" in await hall.jeff.type("pig stop")
    await hall.pig(hall.jeff, hall.ann)
    await hall.roll(hall.jeff, 3)
    assert (await hall.jeff.type("pig stop")).refuses("Manage Messages")
    assert "A moderator stopped the game" in await hall.mod.type("pig stop")
    assert "No finished game" in await hall.jeff.type("stats")


async def test_a_moderator_unseats_a_player(hall):
    await hall.pig(hall.jeff, hall.ann, hall.bob)
    assert (await hall.ann.type("pig kick", player=hall.jeff)).refuses("Manage Messages")
    assert (await hall.mod.type("pig kick", player=hall.admin)).refuses("not in this game")
    board = await hall.mod.type("pig kick", player=hall.jeff)
    assert "Jeff was unseated" in board and "Ann's turn" in board
    assert (await hall.jeff.type("pig join")).refuses("seat in this game is gone")


async def test_a_deleted_board_comes_back(hall):
    await hall.pig(hall.jeff)
    board = await hall.roll(hall.jeff, 4)
    hall.env.backend.delete_message(hall.channel.id, board.id)
    board = await hall.ann.type("pig board")
    assert not board.private and "turn total 4" in board
    assert "Jeff (4 points)" in await hall.jeff.press(board, "Hold")


async def test_roll_goes_to_the_game_that_awaits_it(hall):
    jeff = hall.jeff
    await hall.come_out(jeff, 4)
    await hall.pig(hall.ann, jeff)
    hall.dice.totals(5)
    assert "Jeff rolled 5 (4 + 1)" in await jeff.type("roll")
    await hall.roll(hall.ann, 1)
    hall.dice.script(3)
    assert "turn total 3" in await jeff.type("roll")
    await hall.shoot(jeff, 9)
    hall.dice.totals(10)
    assert "Jeff rolled 10" in await jeff.type("roll")
