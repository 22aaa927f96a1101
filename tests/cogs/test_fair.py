import hashlib
import json
import re
from unittest.mock import patch

import pytest

from bot.cli import main
from bot.engine.request import Gone
from bot.games.craps import CRAPS
from bot.games.pig import PIG
from bot.text.messages import english
from cogs.common.base.which_game import MOVED_ON
from data.database import Statement
from tests.support.dice import TRUE_FACE


def verified(answer, tmp_path):
    file = tmp_path / answer.attachments[0].filename
    file.write_bytes(answer.file)
    assert main(["verify", str(file)]) == 0
    return json.loads(answer.file)


@pytest.mark.parametrize("ending", ["pig stop", "pig leave", "timeout"])
async def test_a_games_seed_is_revealed_however_it_ends(hall, tmp_path, ending):
    more = await hall.jeff.press(board := await hall.pig(hall.jeff, opponent="easy"), "More")
    assert "hash" not in board
    for _ in range(8):
        await hall.jeff.type("roll")
    running = await hall.jeff.type("fair")
    assert running.refuses("stays secret")
    whole = re.search("[0-9a-f]{64}", running.text)[0]
    await (hall.wait(8 * 24 * 3600) if ending == "timeout" else hall.jeff.type(ending))
    record = verified(await hall.ann.type("fair"), tmp_path)
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == whole
    assert hall.posts()[-1].dice_hash == whole[:12] and f"`{whole}`" in more


async def test_a_phrase_is_public_and_changes_the_rolls_after_it(hall, tmp_path):
    await hall.pig(hall.jeff, sides=10**5, target=10**6)
    await hall.jeff.type("roll")
    assert (await hall.ann.type("fair", phrase="me too")).refuses("`/pig join`")
    assert (await hall.jeff.type("fair", phrase="x" * 101)).refuses("1 to 100 characters")
    answer = await hall.jeff.type("fair", phrase="**hi** @everyone")
    assert not answer.private and "\\*\\*hi\\*\\* @\u200beveryone" in answer.raw
    await hall.jeff.type("roll")
    await hall.jeff.type("pig stop")
    record = verified(await hall.jeff.type("fair"), tmp_path)
    before, after = (die for move in record["moves"] for die in move.get("dice", []))
    assert before == TRUE_FACE(record["seed"], 0, "", 10**5)
    assert after != TRUE_FACE(record["seed"], 1, "", 10**5)


async def test_each_hand_has_a_hash_of_its_own_which_no_running_board_shows(hall, tmp_path):
    board = await hall.jeff.type("craps comeout")
    promised = await hall.running_hash(CRAPS)
    assert f"`{promised}" in await hall.jeff.press(await hall.jeff.full_panel(), "More")
    while "seven out" not in board:
        assert "hash" not in board
        board = await hall.jeff.press(board, board.enabled[0])
    assert f"last hand's dice hash {promised}" in board and board.dice_hash == promised
    assert (following := await hall.running_hash(CRAPS)) != promised
    assert verified(await hall.jeff.type("fair"), tmp_path)["seed_hash"][:12] == promised
    await hall.jeff.type("craps bet", bet="fire", amount=1)
    await hall.jeff.type("craps comeout")
    await hall.mod.type("craps close")
    assert verified(await hall.jeff.type("fair"), tmp_path)["seed_hash"][:12] == following


async def test_a_running_hand_is_named_with_its_hash_and_what_ends_it(hall):
    await hall.pig(hall.jeff)
    await hall.jeff.type("pig stop")
    await hall.come_out(hall.jeff, 7)
    promised = await hall.running_hash(CRAPS)
    answer = await hall.jeff.type("fair")
    assert "This hand of Craps is still being played" in answer and "seven out" in answer
    assert f"`{promised}" in answer and not answer.attachments
    assert "`/fair game:pig`" in answer
    assert "the last game of Pig" in await hall.jeff.type("fair", game="pig")
    await hall.come_out(hall.jeff, 4)
    await hall.shoot(hall.jeff, 7)
    answer = await hall.jeff.type("fair")
    assert answer.text.startswith("The file is the record of the last hand of Craps")
    assert promised in answer.attachments[0].filename
    assert answer.text.index(promised) < answer.text.index("under a new seed")
    await hall.come_out(hall.jeff, 4)
    answer = await hall.jeff.type("fair")
    assert answer.text.startswith("This hand of Craps") and "an earlier hand of Craps" in answer


@pytest.mark.faulty
async def test_a_phrase_is_taken_beside_an_unreadable_game(hall):
    await hall.come_out(hall.jeff, 4)
    await hall.pig(hall.jeff)
    await hall.db.commit([Statement("UPDATE games SET state = '{' WHERE game = 'craps'", ())])
    await hall.restart()
    assert "into the Pig dice" in await hall.jeff.type("fair", phrase="lucky")
    assert (await hall.jeff.type("fair", phrase="lucky", game="craps")).refuses("cannot be read")


async def test_it_means_the_askers_own_game_before_a_later_one(hall):
    assert (await hall.ann.type("fair")).refuses("no dice of Pig, Party Pig or Craps")
    await hall.pig(hall.ann)
    await hall.come_out(hall.jeff, 7)
    assert "This game of Pig" in await hall.ann.type("fair")
    assert "This hand of Craps" in await hall.bob.type("fair")


async def test_a_table_that_closes_between_hands_names_the_hand_that_was_rolled(hall):
    await hall.come_out(hall.jeff, 4)
    rolled = await hall.running_hash(CRAPS)
    await hall.shoot(hall.jeff, 7)
    assert (await hall.jeff.type("craps leave")).dice_hash == rolled
    assert json.loads((await hall.jeff.type("fair")).file)["seed_hash"][:12] == rolled


async def test_a_phrase_needs_a_seat_that_is_still_held(hall):
    await hall.come_out(hall.ann, 4)
    await hall.pig(hall.jeff, hall.ann, hall.bob)
    await hall.mod.type("pig kick", player=hall.bob)
    await hall.ann.type("pig leave")
    refusal = await hall.bob.type("fair", phrase="mine")
    assert refusal.refuses("with a seat") and "/pig" not in refusal
    assert "into the Craps dice" in await hall.ann.type("fair", phrase="mine")
    await hall.jeff.type("craps bet", bet="field", amount=1)
    await hall.ann.type("craps leave")
    assert (await hall.ann.type("fair", phrase="riding")).refuses("with a seat")


async def test_a_game_that_an_earlier_release_restored_has_a_record_of_each_part(hall):
    await hall.pig(hall.jeff, hall.ann)
    for player in (hall.jeff, hall.ann) * 3:
        await hall.roll(player, 1)
    await hall.cut_log_short(PIG)
    await hall.jeff.type("pig board")
    assert "play before the bot was restored" in await hall.ann.type("fair")
    assert "Ann has no opponent left" in await hall.jeff.type("pig leave")
    assert json.loads((await hall.ann.type("fair")).file)["closing"]["winner"] == 1
    assert "once it has ended" not in await hall.ann.type("pig review")


async def test_a_record_is_found_although_the_first_release_erased_its_game(hall):
    await hall.pig(hall.jeff)
    await hall.jeff.type("pig stop")
    await hall.db.commit([Statement("DELETE FROM places"), Statement("DELETE FROM games")])
    await hall.restart()
    assert "the last game of Pig" in await hall.jeff.type("fair")


async def test_a_game_that_is_replaced_meanwhile_is_no_failure(hall):
    await hall.pig(hall.jeff)
    with patch.object(hall.bot.engine, "look", side_effect=Gone):
        assert (await hall.jeff.type("fair")).refuses(english(MOVED_ON))
