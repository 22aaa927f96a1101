"""The one place that reads Discord's payload before discord.py does.

A press says which message is its channel's latest, but discord.py drops that for its cached
channel, which a bot that reads no messages never updates. It has no hook for this.
"""

from collections.abc import Mapping
from typing import Any

import discord

LATEST = "last_message_id"


def prepare(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_with_latest(payload: Any) -> None:
        if "message" in payload:
            payload["data"][LATEST] = payload.get("channel", {}).get(LATEST)
        parse(payload)

    parsers["INTERACTION_CREATE"] = parse_with_latest


def latest_message_id(interaction: discord.Interaction[Any]) -> int:
    """0 if Discord did not say."""
    data: Mapping[str, Any] = interaction.data or {}
    return int(data.get(LATEST) or 0)
