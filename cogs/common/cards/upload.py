"""A picture or a file that goes with a card."""

import io
from typing import NamedTuple

import discord

from bot.text.languages import Language
from bot.text.messages import Text, render
from cogs.common.cards.fitting import clipped

ALT_TEXT_LIMIT = 1024


class _Content(io.BytesIO):
    """discord.py would store a buffer's own `close` on it, a cycle that keeps uploads in memory."""

    def __setattr__(self, name: str, value: object) -> None:
        pass

    def close(self) -> None:
        """It stays open for a retry, which is what discord.py was after."""


class Upload(NamedTuple):
    name: str
    content: bytes
    alt_text: Text | None = None  # Only a picture has it.

    @property
    def address(self) -> str:
        """A file shows only where a component points to it."""
        return f"attachment://{self.name}"

    def file(self) -> discord.File:
        return discord.File(_Content(self.content), self.name)

    def as_picture(self, language: Language) -> discord.MediaGalleryItem:
        about = render(clipped(self.alt_text or "", ALT_TEXT_LIMIT), language)
        return discord.MediaGalleryItem(self.address, description=about)
