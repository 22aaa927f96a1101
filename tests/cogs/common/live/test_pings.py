import pytest
from simcord.backend.models import Overwrite

from tests.support.hall import on_both_back_ends

SEND_MESSAGES = 1 << 11


async def anns_turn(hall):
    await hall.pig(hall.jeff, hall.ann)
    return await hall.roll(hall.jeff, 1)


@pytest.mark.parametrize(("turn_seconds", "patience"), [(90, 10), (15, 5)])
async def test_a_slow_player_gets_one_ping_on_a_new_board(hall, turn_seconds, patience):
    await hall.admin.type("admin settings", turn_seconds=turn_seconds)
    old = await anns_turn(hall)
    await hall.wait(patience - 1)
    assert hall.board().id == old.id
    await hall.wait(3)
    [board] = hall.posts()
    assert board.id != old.id and board.pinged == [hall.ann.id] and "Jeff rolled 1" in board
    hall.dice.script(4)
    await hall.ann.press(board, "Roll")
    await hall.wait(patience + 2)
    assert hall.board().id == board.id and hall.attempts_to_post() == 1
    await hall.ann.press(hall.board(), "Hold")
    await hall.wait(patience + 2)
    assert hall.board().pinged == [hall.jeff.id]


async def test_a_long_turn_of_prompt_rolls_is_not_pinged(hall):
    await anns_turn(hall)
    for _ in range(4):
        await hall.wait(8)
        await hall.roll(hall.ann, 2)
    assert hall.attempts_to_post() == 0


async def test_nobody_is_pinged_who_keeps_no_person_waiting(hall):
    await hall.pig(hall.jeff, opponent="easy")
    await hall.roll(hall.jeff, 1)
    await hall.come_out(hall.ann, 4)
    await hall.wait(60)
    assert hall.attempts_to_post() == 0


async def test_a_shooter_is_pinged_only_after_the_betting_pause(hall):
    await hall.jeff.type("craps bet", bet="pass", amount=1)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    await hall.come_out(hall.jeff, 4)
    await hall.wait(24)
    assert hall.attempts_to_post() == 0
    await hall.wait(4)
    assert hall.board().pinged == [hall.jeff.id] and len(hall.posts()) == 1


@pytest.mark.parametrize("by_button", [True, False], ids=["button", "command"])
async def test_where_the_bot_cannot_post_it_pings_at_once(hall, by_button):
    denial = Overwrite(hall.guild.me.id, 1, 0, SEND_MESSAGES)
    hall.env.backend.set_overwrite(hall.channel.id, denial)
    await hall.pig(hall.jeff, hall.ann)
    old = await hall.roll(hall.jeff, 4)
    assert not old.pinged
    await (hall.jeff.press(old, "Hold") if by_button else hall.jeff.type("hold"))
    [board] = hall.posts()
    assert board.id != old.id and board.pinged == [hall.ann.id]
    await hall.wait(30)
    assert hall.attempts_to_post() == 0


async def test_after_a_ping_is_forbidden_the_next_goes_with_the_answer(hall):
    hall.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await anns_turn(hall)
    await hall.wait(12)
    assert (await hall.roll(hall.ann, 1)).pinged == [hall.jeff.id]
    await hall.wait(12)
    assert hall.attempts_to_post() == 1


@on_both_back_ends
async def test_a_restart_neither_loses_a_ping_nor_repeats_one(hall):
    await anns_turn(hall)
    await hall.restart(down_for=60)
    await hall.wait(4)
    await hall.wait(12)
    assert hall.board().pinged == [hall.ann.id] and "time is up" in hall.board()
    await hall.restart(down_for=600)
    await hall.wait(4)
    await hall.wait(12)
    assert hall.attempts_to_post() == 1 and "time is up" not in hall.board()  # She has 90 s again.


async def test_a_slow_shooter_is_pinged_once_in_each_round(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    for total, pings in ((5, 1), (4, 1), (7, 2)):
        await hall.wait(16)
        await hall.wait(12)
        assert hall.attempts_to_post() == pings
        await (hall.come_out if total == 7 else hall.shoot)(hall.jeff, total)
