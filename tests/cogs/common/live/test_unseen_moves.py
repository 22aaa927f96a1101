import pytest

from tests.cogs.pig.test_several_games import match


async def lose(hall, request, seconds=3):
    hall.env.inject_error("*", "/*", status=503, times=None)
    await request
    await hall.wait(seconds)
    hall.recover()


def is_refused(answer):
    return any(each.refuses("Your last move counted") for each in (answer, *answer.then))


@pytest.mark.parametrize("seconds", [3, 300])
async def test_a_roll_that_is_typed_again_is_refused_once_with_the_board(hall, seconds):
    await hall.pig(hall.jeff)
    await lose(hall, hall.roll(hall.jeff, 6), seconds)
    await lose(hall, hall.jeff.type("roll"), 0)
    assert is_refused(await hall.jeff.type("roll")) and "turn total 6" in hall.board()
    await hall.roll(hall.jeff, 4)
    assert "turn total 10" in hall.board()


async def test_a_bet_is_not_staked_twice(hall):
    await hall.come_out(hall.jeff, 6)
    await lose(hall, hall.jeff.type("craps bet", bet="field", amount=3))
    answer = await hall.jeff.type("craps bet", bet="field", amount=3)
    assert is_refused(answer) and "4 in play" in answer


async def test_nor_does_the_command_go_to_the_game_that_is_left(hall):
    await match(hall, hall.jeff, hall.ann)
    await match(hall, hall.jeff, hall.bob)
    await lose(hall, hall.jeff.press(await hall.jeff.type("pig leave"), "Jeff 0–0 Ann"))
    answer = await hall.jeff.type("pig leave")
    assert is_refused(answer) and "Ann wins" in answer
    assert not any("Bob wins" in post for post in hall.posts())


async def test_a_board_that_has_shown_the_move_for_a_while_is_answer_enough(hall):
    await hall.pig(hall.jeff)
    await lose(hall, hall.roll(hall.jeff, 6))
    await hall.wait(70)
    assert "turn total 10" in await hall.roll(hall.jeff, 4)
