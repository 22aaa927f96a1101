import hashlib
import json
import re

import pytest

from bot.cli import main
from tests.support.dice import TRUE_FACE


def verified(answer, tmp_path):
    file = tmp_path / answer.attachments[0].filename
    file.write_bytes(answer.file)
    assert main(["verify", str(file)]) == 0
    return json.loads(answer.file)


@pytest.mark.parametrize("ending", ["pig stop", "pig leave", "timeout"])
async def test_a_games_seed_is_revealed_however_it_ends(hall, tmp_path, ending):
    promised = (await hall.pig(hall.jeff, opponent="easy")).dice_hash
    for _ in range(8):
        await hall.jeff.type("roll")
    running = await hall.jeff.type("fair")
    assert running.refuses("stays secret")
    whole = re.search("[0-9a-f]{64}", running.text)[0]
    await (hall.wait(8 * 24 * 3600) if ending == "timeout" else hall.jeff.type(ending))
    record = verified(await hall.ann.type("fair"), tmp_path)
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == whole
    assert hall.posts()[-1].dice_hash == promised == whole[:12]


async def test_a_phrase_is_public_and_changes_the_rolls_after_it(hall, tmp_path):
    await hall.pig(hall.jeff, sides=10**5, target=10**6)
    await hall.jeff.type("roll")
    assert (await hall.ann.type("fair", phrase="me too")).refuses("Take a seat")
    assert (await hall.jeff.type("fair", phrase="x" * 101)).refuses("1 to 100 characters")
    answer = await hall.jeff.type("fair", phrase="**hi** @everyone")
    assert not answer.private and "\\*\\*hi\\*\\* @\u200beveryone" in answer.raw
    await hall.jeff.type("roll")
    await hall.jeff.type("pig stop")
    record = verified(await hall.jeff.type("fair"), tmp_path)
    before, after = (die for move in record["moves"] for die in move.get("dice", []))
    assert before == TRUE_FACE(record["seed"], 0, "", 10**5)
    assert after != TRUE_FACE(record["seed"], 1, "", 10**5)


async def test_a_table_shows_the_next_hands_hash_when_one_ends(hall, tmp_path):
    board = await hall.jeff.type("craps comeout")
    promised = board.dice_hash
    while "seven out" not in board:
        assert board.dice_hash == promised
        board = await hall.jeff.press(board, board.enabled[0])
    assert board.dice_hash != promised
    assert f"last hand's dice hash {promised} · next hand's {board.dice_hash}" in board
    assert verified(await hall.jeff.type("fair"), tmp_path)["seed_hash"][:12] == promised
    await hall.jeff.type("craps bet", bet="fire", amount=1)
    await hall.jeff.type("craps comeout")
    await hall.mod.type("craps close")
    assert verified(await hall.jeff.type("fair"), tmp_path)["seed_hash"][:12] == board.dice_hash
