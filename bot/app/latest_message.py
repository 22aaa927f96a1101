"""The one hook into discord.py's internals.

An interaction says which message is its channel's latest. discord.py drops that for its cached
channel, which a bot that reads no messages never updates. Without the hook, boards only stay put
when people write below them.
"""

import logging
from contextlib import suppress
from typing import Any

import discord

KEY = "last_message_id"

log = logging.getLogger(__name__)


def keep_it(client: discord.Client) -> None:
    try:
        parsers = client._connection.parsers
        parse = parsers["INTERACTION_CREATE"]
    except (AttributeError, KeyError, TypeError):
        log.warning("With this version of discord.py, boards will not move down below a chat")
        return

    def parse_and_keep(payload: Any) -> None:
        with suppress(KeyError, TypeError):
            payload["data"][KEY] = payload["channel"][KEY]
        parse(payload)

    parsers["INTERACTION_CREATE"] = parse_and_keep


def id_at(interaction: discord.Interaction[Any]) -> int:
    """0 if it is not known."""
    data: Any = interaction.data or {}
    return int(data.get(KEY) or 0)
