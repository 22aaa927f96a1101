"""A game's board as plain data, and the Components V2 message that shows it."""

from typing import Any

import discord
from msgspec import Struct

from bot.text.languages import Language
from bot.text.messages import Text, render
from cogs.common.cards.components import (
    CONTAINER,
    SEPARATOR,
    TEXT,
    Components,
    Json,
    Rows,
    fit_a_phone,
    rows_to_json,
)
from cogs.common.cards.fitting import Draft, fullest, length

TEXT_LIMIT = 4000  # Of the whole message, with each emoji counted as it is written.


class Board(Struct, frozen=True):
    language: Language  # In public.
    draft: Draft  # A rule is drawn between its parts.
    colour: int
    small_print: Text
    rows: Rows = ()
    notice: Text | None = None  # Above the board.
    ping: int | None = None

    def arguments(self, language: Language, *, editing: bool = False) -> dict[str, Any]:
        """For any of discord.py's ways to send or edit a message."""
        notice = render(self.notice, language) if self.notice else ""
        small_print = render(self.small_print, language)
        inside: list[Json] = []
        for section in fullest(self.draft, language, TEXT_LIMIT - length(notice + small_print)):
            inside += [{"type": SEPARATOR}, _text(section)]
        inside += [*fit_a_phone(rows_to_json(self.rows, language)), _text(small_print)]
        container = {"type": CONTAINER, "accent_color": self.colour, "components": inside[1:]}
        components = [_text(notice), container] if notice else [container]
        arguments: dict[str, Any] = {"view": Components(components)}
        if editing:  # The message may be a classic board, from an earlier version.
            arguments |= {"content": None, "embeds": [], "attachments": []}
        if self.ping:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(self.ping)]
            )
        return arguments


def _text(content: str) -> Json:
    return {"type": TEXT, "content": content}
