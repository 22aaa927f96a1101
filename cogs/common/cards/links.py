"""What can be clicked in a text: a command, or the way to a board."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from data.games import GameRow

CommandIds: TypeAlias = Mapping[str, int]
"""By full name, such as "pig start". It is empty until Discord has listed them."""

# What people wrote is escaped, and so has a backslash before each backtick.
_COMMAND = re.compile(r"(?<!\\)`/([a-z]+(?: [a-z]+(?=[ `]))?)(?: ([\w: ]+))?`")


def with_mentions(words: str, commands: CommandIds) -> str:
    """Each command that is named in backticks becomes a mention."""

    def mention(found: re.Match[str]) -> str:
        name, options = found.groups()
        if name not in commands:
            return found[0]
        # Discord has no way to put an option in a mention.
        return f"</{name}:{commands[name]}>" + (f" `{options}`" if options else "")

    return _COMMAND.sub(mention, words) if "`/" in words else words


def link_to(game: GameRow, board_id: int | None) -> str:
    channel = f"https://discord.com/channels/{game.realm or '@me'}/{game.channel_id}"
    return f"{channel}/{board_id}" if board_id else channel
