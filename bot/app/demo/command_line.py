"""Reads a slash command that was typed as one line, such as `/pig start target:100`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeAlias

import discord
from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.app.demo.proxy import Catalog, Json
from bot.text.lists import any_of
from bot.text.messages import english
from bot.text.names import escape, one_line

Command: TypeAlias = app_commands.Command[Any, ..., Any]
Value: TypeAlias = str | int | float | bool

LARGEST_INTEGER = 2**53 - 1  # Discord's limit.
QUOTE_LENGTH = 40
_OPTION_NAME = re.compile(r"(?<!\S)([^\W\d]\w*) ?:")


class Mistake(Exception):
    """Its text tells the person what is wrong with the line."""


class CommandReader:
    def __init__(
        self,
        tree: app_commands.CommandTree[Any],
        players: Mapping[str, int],
        channels: Mapping[str, int],
        roles: Mapping[str, int],
    ) -> None:
        self._commands: dict[str, Command] = {
            command.qualified_name: command
            for command in tree.walk_commands()
            if isinstance(command, app_commands.Command)
        }
        self._values_by_type: dict[OptionType, Mapping[str, Value]] = {
            OptionType.boolean: {"True": True, "False": False},
            OptionType.user: players,
            OptionType.channel: channels,
            OptionType.role: roles,
        }

    def read(self, line: str) -> tuple[str, dict[str, Value]]:
        """The command's full name and its options, with whatever they name as its id."""
        words = one_line(line).removeprefix("/").split()
        command = self._command([_bare(word) for word in words])
        name = command.qualified_name
        texts = _option_texts(command, " ".join(words[len(name.split()) :]))
        options = {option.display_name: option for option in command.parameters}
        missing = [
            each for each, option in options.items() if option.required and each not in texts
        ]
        if missing:
            raise Mistake(f"`/{name}` needs `{missing[0]}:`. {_usage(command)}")
        return name, {each: self._value(options[each], text) for each, text in texts.items()}

    def _command(self, words: Sequence[str]) -> Command:
        for name, command in self._commands.items():
            if name.split() == words[: len(name.split())]:
                return command
        named = [word for word in words[:2] if ":" not in word]
        typed = " ".join(named)
        unknown = f"There is no command {_quoted('/' + typed)}."
        group = [name for name in self._commands if name.split()[:1] == named[:1]]
        if group and len(named) == 1:
            raise Mistake(f"`/{typed}` needs a second word. Try {_either(group, '`/{}`')}.")
        for guess in (named, named[:1]):
            if nearest := _nearest(" ".join(guess), self._commands):
                raise Mistake(f"{unknown} Did you mean `/{nearest}`?")
        raise Mistake(f"{unknown} Type `/` to see them all.")

    def _value(self, option: app_commands.Parameter, text: str) -> Value:
        name = option.display_name
        if not text:
            raise Mistake(f"`{name}:` needs a value after it.")
        if _is_free_text(option):
            return text
        if option.type is OptionType.integer and not option.choices:
            return _integer(name, text)
        choices = {choice.name: choice.value for choice in option.choices}
        values = choices or self._values_by_type[option.type]
        for label, value in values.items():
            if label.casefold() == _bare(text).lstrip("@# "):
                return value
        raise Mistake(f"`{name}:` must be {_either(values, '`{}`')}, not {_quoted(text)}.")


def _option_texts(command: Command, rest: str) -> dict[str, str]:
    options = {option.display_name: option for option in command.parameters}
    before, *pairs = _OPTION_NAME.split(rest)
    if _bare(before):
        raise Mistake(f"{_quoted(before)} is not in the form `name:value`. {_usage(command)}")
    texts: dict[str, str] = {}
    last = None
    for typed, text in zip(pairs[::2], pairs[1::2], strict=True):
        name = typed.casefold()
        if name in texts:
            raise Mistake(f"`{name}:` is there twice. Give it once.")
        if name in options:
            texts[name], last = text, name
        elif nearest := _nearest(name, options.keys() - texts.keys()):
            raise Mistake(f"There is no option {_quoted(typed)}. Did you mean `{nearest}:`?")
        elif last and _is_free_text(options[last]):
            texts[last] += f"{typed}:{text}"  # A phrase may have a colon of its own.
        else:
            raise Mistake(f"There is no option {_quoted(typed)}. {_usage(command)}")
    return {name: text.strip() for name, text in texts.items()}


def _integer(name: str, text: str) -> int:
    try:
        number = int(_bare(text))
    except ValueError:
        raise Mistake(f"`{name}:` must be a whole number, not {_quoted(text)}.") from None
    if abs(number) > LARGEST_INTEGER:
        raise Mistake(f"`{name}:` has too many digits.")
    return number


def _is_free_text(option: app_commands.Parameter) -> bool:
    return option.type is OptionType.string and not option.choices


def _bare(word: str) -> str:
    """Without the capital, or the full stop for a double space, that a phone's keyboard adds."""
    return word.casefold().rstrip(". ")


def _nearest(typed: str, names: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(typed, list(names), n=1)), None)


def _usage(command: Command) -> str:
    if not command.parameters:
        return f"`/{command.qualified_name}` has no options."
    blanks = " ".join(f"{option.display_name}:…" for option in command.parameters)
    return f"In full, it is `/{command.qualified_name} {blanks}`."


def _either(names: Iterable[str], form: str) -> str:
    return english(any_of([form.format(name) for name in names]))


def _quoted(typed: str) -> str:
    return f"“{escape(typed[:QUOTE_LENGTH])}”"


async def run_typed_command(
    reader: CommandReader, channel: discord.abc.Messageable, action: Json, catalog: Catalog
) -> Json:
    """Turns a line of chat that starts with a slash into the action that the page's list sends."""
    if action["kind"] != "send_message" or not one_line(action["content"]).startswith("/"):
        return action
    # Fetched first, since it also proves that the action comes from the demo's page.
    allowed = {entry["invocation"]: entry for entry in (await catalog())["entries"]}
    try:
        name, options = reader.read(action["content"])
        if name not in allowed:
            raise Mistake(f"`/{name}` is for admins. Switch the viewer at the top to use it.")
    except Mistake as mistake:
        await channel.send(f"⚠️ {mistake}")
        # The page waits for some action to succeed. This one shows the newest messages.
        return action | {"kind": "history", "direction": "latest"}
    return action | {
        "kind": "run_command",
        "command_id": allowed[name]["commandId"],
        "path": allowed[name]["path"],
        "schema_fingerprint": allowed[name]["schemaFingerprint"],
        "options": {
            option: value if isinstance(value, bool) else str(value)
            for option, value in options.items()
        },
    }
