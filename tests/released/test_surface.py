"""Commands, options, flags, settings and JSON keys may only grow."""

import json
from pathlib import Path

import pytest

from bot.cli import main
from tests.released import surface

each_release = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda folder: folder.name
)


def lost(frozen, today):
    promised = frozen.read_text(encoding="utf-8").splitlines()
    assert promised
    return sorted({*promised} - {*today})


@each_release
async def test_slash_commands(release, hall):
    assert lost(release / "slash-commands.txt", surface.slash_commands(hall.bot.tree)) == []


@each_release
def test_the_command_line(release):
    assert lost(release / "command-line.txt", surface.command_line()) == []


@each_release
def test_settings(release):
    assert lost(release / "settings.txt", surface.settings()) == []


@each_release
def test_the_odds_as_json(release, capsys):
    for line, promised in json.loads((release / "odds.json").read_bytes()).items():
        assert main(line.split()) == 0
        today = json.loads(capsys.readouterr().out)
        for key, value in promised.items():
            assert today[key] == (pytest.approx(value) if isinstance(value, float) else value)


@each_release
async def test_the_keys_of_an_export(release, hall):
    assert lost(release / "export.txt", await surface.export(hall)) == []
