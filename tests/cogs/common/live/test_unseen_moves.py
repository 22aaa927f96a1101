import pytest

from bot.games.party import PARTY
from cogs.common.live.answers import Answer
from tests.cogs.pig.test_several_games import board_of, match


@pytest.fixture
async def two_matches(hall):
    for opponent in (hall.ann, hall.bob):
        await match(hall, hall.jeff, opponent)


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


async def test_nor_does_the_command_go_to_the_game_that_is_left(hall, two_matches):
    await lose(hall, hall.jeff.press(await hall.jeff.type("pig leave"), "Jeff 0–0 Ann"))
    answer = await hall.jeff.type("pig leave")
    assert is_refused(answer) and "Ann wins" in answer
    assert not any("Bob wins" in post for post in hall.posts())


async def test_a_board_that_has_shown_the_move_for_a_while_is_answer_enough(hall):
    await hall.pig(hall.jeff)
    await lose(hall, hall.roll(hall.jeff, 6))
    await hall.wait(70)
    assert "turn total 10" in await hall.roll(hall.jeff, 4)


async def test_nor_does_a_party_that_was_left_pass_the_command_to_a_match(hall):
    await match(hall, hall.jeff, hall.ann)
    await hall.party(hall.bob, hall.jeff, hall.ann)
    question = await hall.jeff.type("pig leave")
    party = next(label for label in question.buttons if "Party" in label)
    await lose(hall, hall.jeff.press(question, party))
    assert is_refused(await hall.jeff.type("pig leave"))
    assert not any("Ann wins" in post for post in hall.posts())


async def test_a_partys_choice_is_not_made_again_for_a_roll_that_nobody_saw(hall):
    await hall.party(hall.jeff, hall.ann)
    await hall.ann.type("roll")
    await lose(hall, hall.roll(hall.jeff, 4))
    assert is_refused(await hall.jeff.type("roll"))
    assert not any(player.has_chosen for player in (await hall.game(PARTY)).state.players)


async def test_a_press_that_shares_an_edit_has_had_its_answer(hall, monkeypatch):
    await hall.party(hall.jeff, hall.ann)
    monkeypatch.setattr(Answer, "_can_share_an_edit", lambda _: True)
    await hall.jeff.press(hall.board(), "Roll")
    await hall.wait(4)
    assert "You chose" in await hall.jeff.type("hold")


async def test_the_echo_of_a_choice_of_game_is_no_answer_to_the_move(hall, two_matches):
    question = await hall.jeff.type("pig leave")
    for path in ("/webhooks/*", "/channels/*"):
        hall.env.inject_error("*", path, status=503, times=None)
    assert "You chose" in await hall.jeff.press(question, "Jeff 0–0 Ann")
    await hall.wait(3)
    hall.recover()
    assert is_refused(await hall.jeff.type("pig leave"))


async def test_a_press_in_another_game_does_not_show_the_move(hall, two_matches):
    await lose(hall, hall.jeff.press(await hall.jeff.type("pig leave"), "Jeff 0–0 Ann"))
    hall.dice.script(4)
    await hall.jeff.press(board_of(hall, "Bob"), "Roll")
    assert is_refused(await hall.jeff.type("pig leave"))


async def test_a_restart_forgets_no_unshown_move_and_holds_up_nobody_else(hall, two_matches):
    await lose(hall, hall.jeff.press(await hall.jeff.type("pig leave"), "Jeff 0–0 Ann"))
    await hall.restart()
    assert is_refused(await hall.jeff.type("pig leave"))
    assert not is_refused(await hall.ann.type("pig start"))
    assert "turn total 4" in await hall.roll(hall.jeff, 4)


async def test_a_move_that_was_shown_before_a_restart_refuses_nothing(hall):
    await hall.pig(hall.jeff)
    await hall.roll(hall.jeff, 6)
    await hall.restart()
    await hall.wait(2)
    assert "turn total 10" in await hall.roll(hall.jeff, 4)


async def test_where_the_bot_cannot_post_a_restart_forgets_no_move_while_it_is_unshown(hall):
    await hall.pig(hall.jeff)
    hall.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    for path in ("/webhooks/*", "/channels/*"):
        hall.env.inject_error("*", path, status=403, code=50013, times=None)
    await hall.roll(hall.jeff, 6)
    await hall.restart()
    await hall.wait(300)
    await hall.wait(4)
    hall.recover()
    answer = await hall.jeff.type("roll")
    assert is_refused(answer) and "turn total 6" in answer


async def test_a_command_that_is_typed_again_is_refused_before_it_asks_for_the_game(
    hall, two_matches
):
    hall.dice.script(4)
    await lose(hall, hall.jeff.press(await hall.jeff.type("roll"), "Jeff 0–0 Ann"))
    assert is_refused(await hall.jeff.type("roll"))
    assert "In which game" in await hall.jeff.type("roll")


async def test_a_command_that_is_typed_again_at_once_is_refused_too(hall, two_matches):
    await lose(hall, hall.jeff.press(await hall.jeff.type("pig leave"), "Jeff 0–0 Ann"), 0)
    assert is_refused(await hall.jeff.type("pig leave"))
    assert not any("Bob wins" in post for post in hall.posts())


@pytest.mark.parametrize("restarts", [1, 2])
async def test_a_restart_forgets_no_unanswered_move_that_a_board_has_since_shown(
    hall, two_matches, restarts
):
    await lose(hall, hall.jeff.press(await hall.jeff.type("pig leave"), "Jeff 0–0 Ann"))
    for _ in range(restarts):
        await hall.wait(12, every_tick=True)
        assert any("Ann wins" in post for post in hall.posts())
        await hall.restart()
    assert is_refused(await hall.jeff.type("pig leave"))
    await hall.restart()
    assert "Bob wins" in await hall.jeff.type("pig leave")
