import pytest
from simcord.backend.models import Overwrite

from tests.support.hall import on_both_back_ends

SEND_MESSAGES = 1 << 11


def pings(hall):
    return [user_id for post in hall.posts() for user_id in post.pinged]


async def anns_turn(hall):
    await hall.pig(hall.jeff, hall.ann)
    return await hall.roll(hall.jeff, 1)


@pytest.mark.parametrize(("turn_seconds", "patience"), [(90, 10), (15, 5)])
async def test_a_slow_player_gets_one_ping_which_goes_as_they_move(hall, turn_seconds, patience):
    await hall.admin.type("admin settings", turn_seconds=turn_seconds)
    old = await anns_turn(hall)
    await hall.wait(patience - 1)
    assert not pings(hall)
    await hall.wait(3)
    board, ping = hall.posts()
    link = f"https://discord.com/channels/{hall.guild.id}/{hall.channel.id}/{old.id}"
    assert ping.message.content == f"<@{hall.ann.id}>, you're up in Pig: {link}"
    assert ping.pinged == [hall.ann.id] and not ping.components and not ping.silent
    assert board.id == old.id and "time is up" in board
    hall.dice.script(4)
    await hall.ann.press(board, "Roll")
    assert len(hall.posts()) == 1
    await hall.wait(patience + 2)
    assert not pings(hall)
    assert (await hall.ann.press(hall.board(), "Hold")).id == old.id  # The ping buried nothing.
    await hall.wait(patience + 2)
    assert pings(hall) == [hall.jeff.id]


async def test_a_ping_follows_its_board_and_goes_when_the_time_runs_out(hall):
    await anns_turn(hall)
    await hall.wait(12)
    board = await hall.bob.type("pig board")
    assert hall.posts()[0].text.endswith(f"/{board.id}") and hall.attempts_to_post() == 1
    await hall.wait(80)
    [board] = hall.posts()
    assert "Ann ran out of time" in board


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
    assert pings(hall) == [hall.jeff.id]


@pytest.mark.parametrize("by_button", [True, False], ids=["button", "command"])
async def test_where_the_bot_cannot_post_a_ping_follows_up_the_board(hall, by_button):
    denial = Overwrite(hall.guild.me.id, 1, 0, SEND_MESSAGES)
    hall.env.backend.set_overwrite(hall.channel.id, denial)
    await hall.pig(hall.jeff, hall.ann)
    old = await hall.roll(hall.jeff, 4)
    await (hall.jeff.press(old, "Hold") if by_button else hall.jeff.type("hold"))
    assert not pings(hall)
    await hall.wait(12)
    assert pings(hall) == [hall.ann.id]
    assert "I need Send Messages" in await hall.roll(hall.ann, 1) and not pings(hall)
    await hall.wait(12)
    assert pings(hall) == [hall.jeff.id] and hall.attempts_to_post() == 1


@on_both_back_ends
async def test_a_restart_neither_loses_a_ping_nor_repeats_one(hall):
    await anns_turn(hall)
    await hall.restart(down_for=60)
    await hall.wait(4)
    await hall.wait(12)
    assert pings(hall) == [hall.ann.id] and "time is up" in hall.board()
    await hall.restart(down_for=600)
    await hall.wait(4)
    await hall.wait(12)
    assert hall.attempts_to_post() == 1 and "time is up" not in hall.board()  # She has 90 s again.
    await hall.roll(hall.ann, 2)
    assert not pings(hall)


async def test_a_slow_shooter_is_pinged_once_in_each_round(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.ann.type("craps bet", bet="place 6", amount=6)
    for total, sent in ((5, 1), (4, 1), (7, 2)):
        await hall.wait(16)
        await hall.wait(12)
        assert hall.attempts_to_post() == sent
        await (hall.come_out if total == 7 else hall.shoot)(hall.jeff, total)
