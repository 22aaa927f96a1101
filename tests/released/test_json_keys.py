"""Programs read these, so their keys may only grow."""

import json
from pathlib import Path

import pytest

from bot.cli import main
from tests.support.puzzle import solve

HERE = Path(__file__).parent


def test_the_odds(capsys):
    for line, promised in json.loads((HERE / "1.0.0" / "odds.json").read_bytes()).items():
        assert main(line.split()) == 0
        today = json.loads(capsys.readouterr().out)
        for key, value in promised.items():
            assert today[key] == (pytest.approx(value) if isinstance(value, float) else value)


async def test_the_export_of_someone_who_has_a_row_in_every_section(hall):
    ada = hall.admin
    board = await hall.pig(ada, hall.ann)
    while "wins" not in board:
        player = ada if "Ada's turn" in board else hall.ann
        board = await player.type("roll" if "turn total 0" in board else "hold")
    await ada.type("admin credits", player=ada, amount=5)
    await solve(ada)
    await ada.press(await ada.type("admin season"), "Start new season")
    await ada.type("pig challenge", player=hall.ann)
    await hall.ann.type("pig challenge", player=ada, games=3)
    document = json.loads((await ada.type("privacy export")).file)
    sections = {name: rows for name, rows in document.items() if isinstance(rows, list) and rows}
    keys = {*document, *(f"{name}.{key}" for name, rows in sections.items() for key in rows[0])}
    assert {*(HERE / "1.1.0" / "export.txt").read_text(encoding="utf-8").split()} - keys == set()
