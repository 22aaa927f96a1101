"""Every message in the source can be extracted, and a translator gets all of its parts."""

import ast
import re
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[3]
TEMPLATES = {"say": slice(0, 1), "say_count": slice(0, 2), "say_as": slice(1, 2)}


def calls():
    """Each call's place, function, templates and named parts."""
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in TEMPLATES:
                templates = [ast.literal_eval(each) for each in node.args[TEMPLATES[name]]]
                parts = {keyword.arg for keyword in node.keywords}
                yield f"{path.relative_to(ROOT).as_posix()}:{node.lineno}", name, templates, parts


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    file = tmp_path_factory.mktemp("catalogue") / "dicehall.pot"
    pybabel = [sys.executable, "-m", "babel.messages.frontend", "--quiet"]
    extract = ["extract", "-F", "pyproject.toml", "-o", file, "bot", "cogs"]
    subprocess.run([*pybabel, *extract], cwd=ROOT, check=True)
    with file.open("rb") as template:
        return {entry.id[0] if entry.pluralizable else entry.id for entry in read_po(template)}


def test_every_part_is_named_and_given():
    checked = 0
    for place, name, templates, parts in calls():
        for template in templates:
            fields = [field[1:] for field in Formatter().parse(template) if field[1] is not None]
            given = parts | {"count"} if name == "say_count" else parts
            assert {*fields} == {(part, "", None) for part in given}, place
            checked += 1
    assert checked > 300


def test_babel_finds_every_message(extracted):
    assert {templates[0] for _, _, templates, _ in calls()} - extracted == set()


async def test_babel_finds_every_description_of_a_command_or_option(extracted, hall):
    commands = list(hall.bot.tree.walk_commands())
    options = [option for command in commands for option in getattr(command, "parameters", [])]
    assert {each.description for each in (*commands, *options)} - extracted == set()


def test_only_the_cogs_speak_of_slash_commands():
    slashed = {place for place, _, [english, *_], _ in calls() if re.search(r"/[a-z]", english)}
    assert slashed and [place for place in slashed if not place.startswith("cogs/")] == []
