import asyncio
import json

import pytest

from bot.games.pig import PIG
from bot.games.pig.actions import Hold, Roll, Start
from tests.support.engine import Bench
from tests.support.hall import on_both_back_ends

NEW = "New server record"


def unset(records):
    [line] = [line for line in records.text.splitlines() if "Not set yet" in line]
    return len(line.split(" · "))


@on_both_back_ends
async def test_a_broken_record_gets_a_line_until_the_next_move(hall):
    assert unset(await hall.bob.type("records")) == 6
    await hall.pig(hall.jeff, hall.ann)
    assert NEW not in await hall.bank(hall.jeff, 6, 6)  # The first breaks none.
    assert NEW not in await hall.bank(hall.ann, 6, 6)  # Nor does an equal.
    assert f"{NEW} for Jeff! Biggest Pig turn: 13 points" in await hall.bank(hall.jeff, 6, 5, 2)
    await hall.restart()
    assert NEW in await hall.bob.type("pig join")
    assert NEW not in await hall.roll(hall.ann, 2)
    assert "Biggest Pig turn\n13 points · Jeff" in await hall.bob.type("records")
    assert "Jeff" not in await hall.in_another_server(hall.bob).type("records")


async def test_a_computer_sets_none_and_its_reply_hides_none(hall):
    await hall.pig(hall.jeff, opponent="steady")
    hall.dice.script(2, 6, 6, 6, 6, 3, 1)
    for command in ("roll", "hold", "roll", "hold"):
        board = await hall.jeff.type(command)
    assert "Steady Bot (24 points)" in board and "Biggest Pig turn: 3 points" in board


async def win_in(hall, player, turns):
    await hall.pig(player)
    hall.dice.script(*[1] * (turns - 1), *[6] * 17)
    for _ in range(turns + 16):
        board = await player.type("roll")
    return board


async def test_fewer_turns_to_a_hundred_are_better_and_outlast_the_moves(hall):
    await win_in(hall, hall.jeff, 3)
    assert NEW not in await win_in(hall, hall.bob, 4)
    assert "Fewest turns to 100: 2 turns" in await win_in(hall, hall.ann, 2)
    await hall.wait(31 * 24 * 3600)
    assert (await hall.dump())["moves"] == "[]"
    records = await hall.bob.type("records")
    assert "2 turns · Ann" in records and "102 points · Jeff" in records
    assert json.loads((await hall.ann.type("privacy export")).file)["bests"][0]["value"] == 2


@pytest.mark.parametrize("options", [{"target": 50}, {"target": 101}, {"sides": 20}])
async def test_only_a_standard_game_counts(hall, options):
    await hall.pig(hall.jeff, **options)
    await hall.bank(hall.jeff, 6)
    assert (await hall.dump())["bests"] == "[]"


async def test_nothing_is_kept_outside_servers(hall):
    await hall.come_out(hall.in_dm(hall.jeff), 7)
    assert (await hall.dump())["bests"] == "[]"
    assert "belong to a server" in await hall.in_dm(hall.jeff).type("records")


async def shoot(hall, player, *totals):
    board = await hall.come_out(player, totals[0])
    for total in totals[1:]:
        board = await (hall.shoot if "Roll" in board.enabled else hall.come_out)(player, total)
        assert total == 7 or "hand" not in board.text.partition(NEW)[2].partition("\n")[0]
    return board


@on_both_back_ends
async def test_a_hand_is_measured_once_it_has_ended(hall):
    await shoot(hall, hall.jeff, 4, 4, 5, 7)
    board = await shoot(hall, hall.ann, 4, 4, 5, 5, 6, 7)
    assert "for Ann! Longest Craps hand: 6 rolls" in board and "hand: 2 points" in board
    await hall.bob.type("craps bet", bet="field", amount=3)
    await hall.bob.type("craps ready")
    assert "for Bob! Biggest win on one Craps roll: 9 credits" in await hall.come_out(hall.ann, 12)
    assert "9 credits · Bob" in await hall.bob.type("records")


async def test_the_dice_that_close_a_table_set_no_record(hall):
    await shoot(hall, hall.jeff, 4, 5)
    hall.dice.totals(6, 8, 4)
    await hall.mod.type("craps close")
    records = await hall.bob.type("records")
    assert "2 rolls · Jeff" in records and unset(records) == 5


async def test_of_two_channels_at_once_the_better_turn_holds_the_record(db, dice):
    bench = Bench(db)
    dice.script(2, 6, 4)
    for channel in (1, 2, 3):
        await bench.play(PIG, channel, Start(), channel)
        await bench.play(PIG, channel, Roll(), channel)
    await bench.play(PIG, 1, Hold(), 1)
    better, worse = await asyncio.gather(*(bench.play(PIG, n, Hold(), n) for n in (2, 3)))
    assert better.after.new_bests and not worse.refusal and worse.after.state.players[0].score == 4
    assert [tuple(row) for row in await db.fetch("SELECT user_id, value FROM bests")] == [(2, 6)]
