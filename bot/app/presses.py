"""Presses, taken below discord.py's public interface. This is why its version is pinned.

A press says which message is its channel's latest. discord.py drops that for its cached channel,
which a bot that reads no messages never updates. It also builds the whole message twice for each
press, from the press and from the answer's echo, which took a seventh of a move's CPU.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params
from msgspec import Struct

from data.database import to_json

CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
ACKNOWLEDGE, UPDATE_MESSAGE = 6, 7
EPHEMERAL = 64


class Press(Struct, frozen=True, gc=False):
    message_id: int
    is_private: bool
    latest_id: int  # The channel's latest message, or 0 if Discord does not say.


def intercept(client: discord.Client) -> None:
    """From here on, an interaction has a `Press` in place of its `message`."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_press(payload: Any) -> None:
        if message := payload.get("message"):
            id_, latest = int(message["id"]), payload.get("channel", {}).get("last_message_id")
            press = Press(id_, bool(message.get("flags", 0) & EPHEMERAL), int(latest or 0))
            payload = {**payload, "data": {**payload["data"], "press": press}}
            del payload["message"]
        parse(payload)

    parsers["INTERACTION_CREATE"] = parse_press
    # This is where discord.py itself puts a faster encoder, when it finds one.
    setattr(discord.utils, "_to_json", to_json)  # noqa: B010


def press_of(interaction: discord.Interaction[Any]) -> Press | None:
    data: Any = interaction.data
    press: Press | None = data.get("press")
    return press


async def update_message(interaction: discord.Interaction[Any], **message: Any) -> None:
    """As `interaction.response.edit_message`, with its retries, but with no files and no echo."""
    body = interaction_message_response_params(
        type=UPDATE_MESSAGE,
        previous_allowed_mentions=interaction.client.allowed_mentions,
        **message,
    )
    await _call_back(interaction, body.payload)


async def acknowledge(interaction: discord.Interaction[Any]) -> None:
    """As `interaction.response.defer` for a button, with no echo."""
    await _call_back(interaction, {"type": ACKNOWLEDGE})


async def _call_back(interaction: discord.Interaction[Any], body: dict[str, Any] | None) -> None:
    route = Route("POST", CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, payload=body)
