"""A classic message as plain data. It is put into words as it is sent."""

import io
from typing import Any, NamedTuple, Self

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.text.languages import Language
from bot.text.messages import Text, render
from cogs.common.cards.components import Rows, classic_view
from cogs.common.cards.fitting import clipped

ALT_TEXT_LIMIT = 1024
BLURPLE, GOLD, GREEN, GREY, RED = 0x5865F2, 0xF1C40F, 0x57F287, 0x80848E, 0xED4245
PINK = 0xF48FB1  # Pig's.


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

    def file(self, language: Language) -> discord.File:
        about = render(clipped(self.alt_text, ALT_TEXT_LIMIT), language) if self.alt_text else None
        return discord.File(_Content(self.content), self.name, description=about)


class Card(Struct, frozen=True):
    """With a title it is an embed, and without one a plain note."""

    text: Text
    title: Text | None = None
    colour: int | None = None
    footer: Text | None = None
    rows: Rows = ()
    upload: Upload | None = None
    notice: Text | None = None  # A line above the embed.
    language: Language | None = None  # In public. Only a card that is always private has none.
    ping: int | None = None

    def public_in(self, language: Language) -> Self:
        return replace(self, language=language)

    def arguments(self, language: Language, *, editing: bool = False) -> dict[str, Any]:
        """For any of discord.py's ways to send or edit a message."""
        text = render(self.text, language)
        arguments: dict[str, Any] = {"content": text, "embeds": []}
        if self.title:
            title = render(self.title, language)
            embed = discord.Embed(title=title, description=text, colour=self.colour)
            if self.footer:
                embed.set_footer(text=render(self.footer, language))
            if self.upload and self.upload.alt_text:
                embed.set_image(url=f"attachment://{self.upload.name}")
            arguments = {
                "content": self.notice and render(self.notice, language),
                "embeds": [embed],
            }
        if editing or any(self.rows):
            arguments["view"] = classic_view(self.rows, language)
        if editing or self.upload:
            files = [self.upload.file(language)] if self.upload else []
            arguments["attachments" if editing else "files"] = files
        return arguments | pinging(self.ping)


def pinging(user_id: int | None) -> dict[str, Any]:
    """The arguments that let one mention through."""
    if not user_id:
        return {}
    return {"allowed_mentions": discord.AllowedMentions(users=[discord.Object(user_id)])}
