"""Every message in the source can be extracted, and each catalogue translates exactly those."""

import ast
import re
import subprocess
import sys
from pathlib import Path
from string import Formatter

import discord
import pytest
from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from bot.text.catalogues import CATALOGUES, language_for
from bot.text.messages import render
from bot.text.numbers import decimals, percent
from cogs.craps.panel import amount_form

ROOT = Path(__file__).parents[3]
BUTTON_LENGTH = 20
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
        return read_po(template)


def singulars(catalogue):
    return {entry.id[0] if entry.pluralizable else entry.id for entry in catalogue}


def keys(catalogue):
    return {(entry.context, entry.id) for entry in catalogue if entry.id}


def shape(text):
    """What a translation has to keep."""
    fields = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    commands = set(
        re.findall(r"(?<!\w)/(?:(?:pig|craps|admin|privacy) )?[a-z]+(?: \w+:\w*)?", text)
    )
    return fields, commands, text.count("**"), text.count("`")


def faults(catalogue, template):
    found = [f"missing: {key}" for key in keys(template) - keys(catalogue)]
    found += [f"stale: {key}" for key in keys(catalogue) - keys(template)]
    found += [f"stale: {key}" for key in catalogue.obsolete]
    for entry in filter(lambda entry: entry.id, catalogue):
        english = entry.id[1] if entry.pluralizable else entry.id
        forms = entry.string if entry.pluralizable else [entry.string]
        if entry.fuzzy or not all(forms):
            found.append(f"unfinished: {english}")
        elif any(shape(form) != shape(english) for form in forms):
            found.append(f"parts, commands or markup differ: {english}")
        elif (
            entry.context == "button" and len(re.sub(r"{\w+}", "00", entry.string)) > BUTTON_LENGTH
        ):
            found.append(f"too wide for a phone: {english}")
    return found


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
    assert {templates[0] for _, _, templates, _ in calls()} - singulars(extracted) == set()


async def test_babel_finds_every_description_of_a_command_or_option(extracted, hall):
    commands = list(hall.bot.tree.walk_commands())
    options = [option for command in commands for option in getattr(command, "parameters", [])]
    assert {each.description for each in (*commands, *options)} - singulars(extracted) == set()


def test_only_the_cogs_speak_of_slash_commands():
    slashed = {place for place, _, [english, *_], _ in calls() if re.search(r"/[a-z]", english)}
    assert slashed and [place for place in slashed if not place.startswith("cogs/")] == []


def test_each_catalogue_is_whole_and_current(extracted):
    assert CATALOGUES.keys() >= {"de", "es", "fr", "pt-BR", "ru"}
    for code, path in CATALOGUES.items():
        with path.open("rb") as file:
            assert faults(read_po(file, abort_invalid=True), extracted) == [], code


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda de: de.delete("{name} wins!"), "missing"),
        (lambda de: de.add("{name} lost!", "{name} verliert!"), "stale"),
        (lambda de: de["{name} wins!"].flags.add("fuzzy"), "unfinished"),
        (lambda de: setattr(de["{name} wins!"], "string", ""), "unfinished"),
        (lambda de: setattr(de["{name} wins!"], "string", "{Name} gewinnt!"), "parts"),
        (lambda de: setattr(de["{name} wins!"], "string", "{name.upper} gewinnt!"), "parts"),
    ],
)
def test_a_spoilt_catalogue_is_noticed(spoil, fault):
    template, german = Catalog(), Catalog("de")
    template.add("{name} wins!")
    german.add("{name} wins!", "{name} gewinnt!")
    spoil(german)
    [found] = faults(german, template)
    assert found.startswith(fault)


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_catalogue_serves_a_locale_of_discords_and_writes_numbers_as_unicode_says(code):
    language, locale = language_for(code), Locale.parse(code, sep="-")
    assert language in {language_for(each.value) for each in discord.Locale}
    assert render(decimals(12345.5, 1), language) == format_decimal(12345.5, locale=locale)
    assert render(percent(0.25), language) == format_percent(0.25, locale=locale)


@pytest.mark.parametrize("code", CATALOGUES)
def test_the_form_fits(code):
    sizes = [len(render(text, language_for(code))) for text in amount_form("1", None)[:3]]
    assert max(sizes[:2]) <= 45 and sizes[2] <= 100
