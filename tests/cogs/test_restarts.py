"""After a restart nobody knows a coming die, and the game is still one game."""

import json
import re
import shutil

import pytest

from bot.cli import database, main
from bot.community import privacy
from bot.games.craps import CRAPS
from bot.games.pig import PIG
from bot.games.pig.actions import Join, Roll, Start
from bot.records import replay
from data.games import Shards
from data.store import is_url
from tests.cogs.test_advice import Snapshot
from tests.cogs.test_fair import verified
from tests.support.dice import TRUE_FACE
from tests.support.engine import Bench
from tests.support.hall import on_both_back_ends
from tests.support.postgres import drop_connections

SIDES = 10**5
NOTE = "the bot restarted"


async def rolls(player, count=3):
    return [
        re.search(r"rolled ([\d,]+)", (await player.type("roll")).text)[1] for _ in range(count)
    ]


async def whole_hash(player):
    return re.search("[0-9a-f]{64}", (await player.type("fair")).text)[0]


@pytest.mark.parametrize("by", ["db restore", "the data folder"])
async def test_no_roll_repeats_after_a_copy_is_put_back(hall, tmp_path, tmp_path_factory, by):
    await hall.pig(hall.jeff, sides=SIDES, target=10**6)
    await hall.stop()
    copy = shutil.copytree(tmp_path, tmp_path_factory.mktemp("copy") / "data")
    futures = []
    for _ in range(2):
        if by == "db restore":
            await database.restore(hall.location, copy / "dicehall.db")
        else:
            shutil.copytree(copy, tmp_path, dirs_exist_ok=True)
        await hall.start()
        futures += await rolls(hall.jeff)
        await hall.stop()
    await hall.start()
    assert len(set(futures)) == 6


@on_both_back_ends
async def test_nor_after_rows_are_put_back_under_a_running_bot(hall):
    await hall.pig(hall.jeff, sides=SIDES, target=10**6)
    await (dump := Snapshot(hall)).take()
    seen = await rolls(hall.jeff)
    await dump.restore()
    assert not {*seen} & {*await rolls(hall.jeff)}


@on_both_back_ends
async def test_it_stays_one_game_with_one_record_and_one_review(hall, tmp_path, capsys):
    await hall.pig(hall.jeff, hall.ann, sides=SIDES, target=10**6)
    await hall.jeff.type("fair", phrase="lucky")
    board = await hall.jeff.type("roll")
    hashes = [await whole_hash(hall.ann)]
    assert NOTE not in board
    await hall.restart()
    board = await hall.jeff.press(board, "Roll")
    assert "Jeff rolled" in board and NOTE in board and not board.then
    hashes.append(await whole_hash(hall.ann))
    await hall.restart()
    hashes.append(await whole_hash(hall.ann))
    await hall.wait(2)
    assert hashes[-1] in await hall.jeff.press(hall.board(), "More")
    await hall.jeff.type("roll")
    assert len(hall.posts()) == 2  # The phrase, and one board.
    assert (await hall.mod.type("pig stop")).dice_hash == hashes[-1][:12]
    answer = await hall.ann.type("fair")
    record = verified(answer, tmp_path)
    seeds = [record, *record["restarts"]]
    assert [each["seed_hash"] for each in seeds] == hashes and len(set(hashes)) == 3
    assert [each["after_move"] for each in seeds[1:]] == [4, 5] and record["format"] == 7
    assert "The file lists each seed" in answer
    told = capsys.readouterr().out
    assert f"restarted before move 5, and went on under this hash:\n{hashes[1]}" in told
    [mix] = await hall.db.fetch("SELECT mix FROM games")
    assert [die for move in record["moves"] for die in move.get("dice", [])] == [
        TRUE_FACE(each["seed"], number, *mix, SIDES) for number, each in enumerate(seeds)
    ]


async def test_a_review_covers_the_moves_before_a_restart(hall):
    await hall.pig(hall.jeff, hall.ann, target=12)
    await hall.bank(hall.jeff, 6)
    await hall.restart()
    await hall.roll(hall.ann, 1)
    await hall.roll(hall.jeff, 6)
    review = await hall.bob.type("pig review")
    details = await hall.jeff.press(review, "My luck and skill")
    assert "restored" not in review and "At the start" in details and "of 1 decision" in details


async def test_a_party_and_a_table_go_on_under_one_new_seed_each(hall):
    party = await hall.party(hall.jeff, hall.ann)
    await hall.come_out(hall.bob, 4)
    before = [await whole_hash(player) for player in (hall.jeff, hall.bob)]
    assert before[0] in await hall.jeff.press(party, "My place")
    await hall.restart()
    hall.dice.script(3)
    for player in (hall.jeff, hall.ann):
        after = await player.press(party, "Roll")
    assert "turn total 8" in after and await whole_hash(hall.jeff) != before[0] and NOTE in after
    after = await hall.shoot(hall.bob, 5)
    assert await whole_hash(hall.bob) != before[1] and NOTE in after
    assert NOTE not in await hall.shoot(hall.bob, 7)
    assert await Bench(hall.db).count("restarts") == 2


async def test_a_reconnection_is_a_restart_and_a_second_look_is_not(db, location):
    bench = Bench(db)
    first = (await bench.play(PIG, 1, Start(10**6, 6))).after.seed_hash
    bench.engine.drop_cache()
    assert (await bench.play(PIG, 1, Roll())).after.seed_hash == first
    if is_url(location):
        drop_connections(location)
        assert (await bench.play(PIG, 1, Roll())).after.seed_hash != first
    await bench.play(PIG, None, PIG.close("moderator"))
    [record] = await bench.records()
    replay.verify(record)
    assert len(record.restarts) == is_url(location)


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ({"seed": "0" * 64}, "Restart 1: the seed does not match"),
        ({"after_move": 1}, "Move 2: the record has"),
        ({"after_move": 3}, "Move 3: the record has"),
        ({"after_move": 99}, "Restart 1 cannot have come after move 99"),
    ],
)
async def test_an_altered_restart_is_caught(hall, tmp_path, capsys, change, finding):
    await hall.pig(hall.jeff, sides=SIDES, target=10**6)
    await hall.jeff.type("roll")
    await hall.restart()
    await hall.jeff.type("roll")
    await hall.jeff.type("pig stop")
    record = json.loads((await hall.jeff.type("fair")).file)
    record["restarts"][0] |= change
    (file := tmp_path / "altered.json").write_text(json.dumps(record))
    assert main(["verify", str(file)]) == 1 and finding in capsys.readouterr().err


@pytest.mark.parametrize("look", ["pig board", "craps panel"])
async def test_a_look_shows_the_hash_of_the_next_roll(hall, look):
    game = PIG if "pig" in look else CRAPS
    await (hall.pig(hall.jeff) if game is PIG else hall.come_out(hall.jeff, 4))
    await hall.jeff.full_panel()
    first = await hall.running_hash(game)
    await hall.restart()
    shown = await hall.jeff.press(await hall.jeff.type(look), "More")
    hall.dice.script(2, 3)
    await hall.jeff.type("roll")
    assert f"`{await hall.running_hash(game)}" in shown and first not in shown
    assert len(hall.posts()) == 1


async def test_the_last_hands_hash_is_not_called_new(hall):
    await hall.come_out(hall.jeff, 4)
    rolled = await hall.running_hash(CRAPS)
    await hall.shoot(hall.jeff, 7)
    await hall.restart()
    assert "add one again" in await hall.jeff.type("fair")
    result = await hall.jeff.type("craps leave")
    assert result.dice_hash == rolled and NOTE not in result


async def test_a_game_that_is_only_stopped_needs_no_new_seed(hall, tmp_path):
    await hall.pig(hall.jeff)
    known = await hall.running_hash(PIG)
    await hall.restart()
    assert (await hall.jeff.type("pig stop")).dice_hash == known
    record = verified(await hall.jeff.type("fair"), tmp_path)
    assert "restarts" not in record and record["format"] == 7


async def test_a_forgetting_in_another_process_is_no_restart(db):
    owner, other = Bench(db), Bench(db)
    other.engine.clock.shards = Shards(2, (0,))
    seed = (await owner.play(PIG, 1, Start())).after.seed_hash
    await owner.play(PIG, 2, Join())
    await privacy.forget(other.engine, 2, [])
    await other.engine.look((await owner.stored(PIG)).row)
    after = (await owner.play(PIG, 1, Roll())).after
    assert after.seed_hash == seed and len(after.state.players) == 1
