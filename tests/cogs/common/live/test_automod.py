import pytest

each_code = pytest.mark.parametrize("code", [200000, 240000])
by_button_or_command = pytest.mark.parametrize(
    "by_button", [True, False], ids=["button", "command"]
)


async def roll_4(hall, by_button, code, refusals):
    board = await hall.pig(hall.jeff, hall.ann)
    hall.env.inject_error("POST", "/interactions/*", status=400, code=code, times=refusals)
    hall.dice.script(4)
    return await (hall.jeff.press(board, "Roll") if by_button else hall.jeff.type("roll"))


@each_code
@by_button_or_command
async def test_a_board_that_it_refuses_goes_without_names(hall, by_button, code):
    board = await roll_4(hall, by_button, code, 1)
    assert f"<@{hall.jeff.id}> rolled 4" in board and "Jeff" not in board and "Ann" not in board
    assert not board.private and not hall.pings_sent() and hall.board().id == board.id


@each_code
@by_button_or_command
async def test_failing_that_a_private_answer_gives_the_result_and_the_cause(hall, by_button, code):
    answer = await roll_4(hall, by_button, code, 2)
    assert answer.refuses("AutoMod") and "rolled 4" in answer and "turn total 4" in answer


async def test_whatever_else_it_refuses_is_answered_with_the_cause(hall):
    hall.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert (await hall.jeff.type("craps bet", bet="field", amount=1)).refuses("has counted")
    assert "1 on field" in hall.board()


async def test_a_challenge_goes_without_names_too(hall):
    hall.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    card = await hall.jeff.type("pig challenge", player=hall.ann)
    assert "Jeff" not in card and {*hall.pings_sent()} == {hall.ann.id} and "Accept" in card.buttons


async def test_a_ping_that_it_refuses_does_not_stop_the_clock(hall):
    await hall.pig(hall.jeff, hall.ann)
    await hall.bank(hall.jeff, 4)
    hall.env.inject_error("POST", "/channels/*", status=400, code=200000)
    await hall.wait(12, every_tick=True)
    await hall.wait(80)
    assert "Ann ran out of time" in hall.board()


async def test_someone_who_was_told_in_private_can_play_on(hall):
    await roll_4(hall, False, 200000, 2)
    hall.env.inject_error("*", "/channels/*", status=400, code=200000, times=None)
    await hall.wait(4)
    assert "turn total 9" in await hall.roll(hall.jeff, 5)
