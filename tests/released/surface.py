"""What players and hosts can type, as one line for each fact that a habit could rest on."""

import argparse
import json

import msgspec

from bot.app import config
from bot.cli import _parser
from bot.engine.settings import RANGES, Settings
from data import restrictions
from tests.support.puzzle import solve

SUBCOMMAND_TYPES = (1, 2)


def slash_commands(tree):
    for command in tree.get_commands():
        listed = command.to_dict(tree)
        for key in ("contexts", "integration_types"):
            yield from (f"/{command.name} {key} {value}" for value in listed[key])
        yield f"/{command.name} permissions {listed['default_member_permissions']}"
        yield from _slash_command(f"/{command.name}", listed)


def _slash_command(path, listed):
    options = listed.get("options", [])
    if options and options[0]["type"] in SUBCOMMAND_TYPES:
        for subcommand in options:
            yield from _slash_command(f"{path} {subcommand['name']}", subcommand)
        return
    names = [option["name"] for option in options]
    required = sum(bool(option.get("required")) for option in options)  # They come first.
    yield from (f"{path} requires {names[:given]}" for given in range(required, len(names) + 1))
    for option in options:
        named = f"{path} {option['name']}:"
        limits = {key: value for key, value in option.items() if key[:4] in ("min_", "max_")}
        yield f"{named} type {option['type']} {limits or 'unlimited'}"
        choices = [choice["value"] for choice in option.get("choices", [])]
        yield from (f"{named} {choice}" for choice in choices or ["any value"])


def command_line(parser=None):
    parser = parser or _parser()
    arguments = parser._actions
    required = [each.dest for each in arguments if each.required and each.nargs != "*"]
    yield f"{parser.prog} requires {required}"
    for argument in arguments:
        if isinstance(argument, argparse._SubParsersAction):
            for subcommand in argument.choices.values():
                yield from command_line(subcommand)
            continue
        for flag in argument.option_strings or [argument.metavar]:
            choices = argument.choices or ["" if argument.nargs == 0 else "VALUE"]
            yield from (f"{parser.prog} {flag} {choice}".strip() for choice in choices)


def settings():
    yield from config.NAMES
    for name, default in msgspec.structs.asdict(Settings()).items():
        yield f"server's {name} defaults to {default!r}"
    for name, (low, high) in RANGES.items():
        yield f"server's {name} runs from {low} to {high}"


async def export(hall):
    """The keys in the export of someone who has a row in every section."""
    ada = hall.admin
    await hall.db.commit([restrictions.add(await restrictions.forgetting(hall.db, ada.id, 0))])
    board = await hall.pig(ada, hall.ann)
    while "wins" not in board:
        player = ada if "Ada's turn" in board else hall.ann
        board = await player.type("roll" if "turn total 0" in board else "hold")
    await ada.type("admin credits", player=ada, amount=5)
    await solve(ada)
    await ada.press(await ada.type("admin season"), "Start new season")
    await ada.type("pig challenge", player=hall.ann)
    await hall.ann.type("pig challenge", player=ada)
    document = json.loads((await ada.type("privacy export")).file)
    sections = {name: rows for name, rows in document.items() if isinstance(rows, list)}
    return [*document, *(f"{name}.{key}" for name, rows in sections.items() for key in rows[0])]
