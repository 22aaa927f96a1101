"""A game's board as plain data, and the Components V2 message that shows it."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from bot.text.languages import Language
from bot.text.messages import Text, render
from cogs.common.cards.card import pinging
from cogs.common.cards.components import Button, fitted_to_a_phone
from cogs.common.cards.fitting import Draft, fullest, length
from cogs.common.cards.layout import Layout

TEXT_LIMIT = 4000  # Of the whole message, with each emoji counted as it is written.


class Board(Struct, frozen=True):
    language: Language  # In public.
    draft: Draft  # A rule is drawn between its parts.
    colour: int
    small_print: Text
    rows: Sequence[Sequence[Button]] = ()
    notice: Text | None = None  # Above the board.
    ping: int | None = None
    notifies: bool = False  # As a new message. Otherwise it is silent, unless it pings.
    without_names: "Callable[[], Board] | None" = None  # For when AutoMod refuses it.

    def arguments(self, language: Language, *, editing: bool = False) -> dict[str, Any]:
        """For any of discord.py's ways to send or edit a message."""
        notice = render(self.notice, language) if self.notice else ""
        small_print = render(self.small_print, language)
        sections = fullest(self.draft, language, TEXT_LIMIT - length(notice + small_print))
        rows = [part for row in self.rows for part in fitted_to_a_phone(row, language)]
        view = Layout.showing(notice, sections, rows, small_print, self.colour)
        if editing:  # The message may be a classic one, such as a challenge's card.
            return {"view": view, "content": None, "embeds": []}
        return {"view": view, "silent": not (self.notifies or self.ping), **pinging(self.ping)}
