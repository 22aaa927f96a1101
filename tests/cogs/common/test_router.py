import re
from pathlib import Path

import discord
import pytest

from bot.games.pig import PIG, turns

ROOT = Path(__file__).parents[3]


@pytest.mark.faulty
async def test_a_move_that_fails_gets_an_apology_and_stops_nothing_else(hall, monkeypatch, caplog):
    board = await hall.pig(hall.jeff)
    with monkeypatch.context() as broken:
        broken.setattr(turns, "roll", lambda *_: 1 / 0)
        assert (await hall.jeff.type("pig roll")).refuses("Sorry")
        assert (await hall.jeff.press(board, "Roll")).refuses("Sorry")
        assert "Jeff rolled 7" in await hall.come_out(hall.jeff, 7)
    assert [r.exc_info[0] for r in caplog.records if r.exc_info] == [ZeroDivisionError] * 2
    hall.dice.script(4)
    assert "turn total 4" in await hall.jeff.press(board, "Roll")


@pytest.mark.parametrize(
    "custom_id",
    [
        *("chess:move", "pig:fly:1", "craps:fly", "panel:a:b:c", "pig:roll:x", "pig:roll:1:2:3"),
        *(
            "helpful:pig",
            "help:chess",
            "top:chess:server:wins:1:0:en",
            "top:craps:server:rating:1:0:en",
        ),
    ],
)
async def test_an_unknown_button_is_answered(hall, custom_id):
    old = await hall.post(discord.ui.Button(label="Go", custom_id=custom_id))
    assert (await hall.jeff.press(old, "Go")).refuses("no longer does anything")


async def test_no_two_cogs_answer_the_same_buttons(hall):
    prefixes = [
        prefix
        for cog in hall.bot.cogs.values()
        for prefix in {kind.prefix.split(":")[0] for kind in cog.custom_ids}
    ]
    assert len(prefixes) == len(set(prefixes)) > 1


async def test_the_docs_name_every_command_and_no_other(hall):
    commands = list(hall.bot.tree.walk_commands())
    groups = "|".join(command.name for command in commands if hasattr(command, "commands"))
    page = "".join(
        (ROOT / "docs" / name).read_text("utf-8")
        for name in ("rules.md", "servers.md", "tournaments.md")
    )
    assert set(re.findall(rf"`/((?:(?:{groups}) )?\w+)", page)) == {
        command.qualified_name for command in commands if not hasattr(command, "commands")
    }


@pytest.mark.parametrize(
    ("custom_id", "words"),
    [("pig:levels:{log}", "Jeff's turn"), ("panel:bet:1:main", "point is 4")],
)
async def test_a_button_of_the_first_release_says_so_and_brings_its_games_board(
    hall, custom_id, words
):
    await hall.pig(hall.jeff)
    await hall.come_out(hall.jeff, 4)
    custom_id = custom_id.format(log=(await hall.game(PIG)).row.log_id)
    old = await hall.post(discord.ui.Button(label="Go", custom_id=custom_id))
    answer = await hall.jeff.press(old, "Go")
    assert (
        answer.refuses("no longer does anything") and words in answer and "Roll" in answer.enabled
    )
