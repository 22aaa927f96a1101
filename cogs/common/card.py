"""A message as plain data, and the one place that puts it into words and discord.py's objects."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import discord
from msgspec import Struct

from bot.text.messages import Language, Text, render
from cogs.common.custom_id import CustomId
from cogs.common.fitting import clipped

ALT_TEXT_LIMIT = 1024
BLURPLE, GOLD, GREEN, GREY, RED = 0x5865F2, 0xF1C40F, 0x57F287, 0x80848E, 0xED4245

Style = discord.ButtonStyle


class Button(Struct, frozen=True):
    label: Text
    custom_id: CustomId
    style: Style = Style.secondary
    enabled: bool = True

    def item(self, row: int, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.Button(
            label=render(self.label, language),
            custom_id=self.custom_id.write(),
            style=self.style,
            disabled=not self.enabled,
            row=row,
        )


class Option(NamedTuple):
    label: Text
    value: str
    description: Text


class Menu(NamedTuple):
    placeholder: Text
    custom_id: CustomId
    options: Sequence[Option]

    def item(self, row: int, language: Language) -> discord.ui.Item[Any]:
        options = [
            discord.SelectOption(
                label=render(label, language), value=value, description=render(about, language)
            )
            for label, value, about in self.options
        ]
        return discord.ui.Select(
            placeholder=render(self.placeholder, language),
            custom_id=self.custom_id.write(),
            options=options,
            row=row,
        )


class Upload(NamedTuple):
    name: str
    content: bytes
    alt_text: Text | None = None  # Only a picture has it.

    def file(self, language: Language) -> discord.File:
        about = render(clipped(self.alt_text, ALT_TEXT_LIMIT), language) if self.alt_text else None
        return discord.File(io.BytesIO(self.content), self.name, description=about)


class Card(Struct, frozen=True):
    """With a title it is an embed, and without one a plain note."""

    text: Text
    title: Text | None = None
    colour: int | None = None
    footer: Text | None = None
    rows: Sequence[Sequence[Button | Menu]] = ()
    upload: Upload | None = None
    notice: Text | None = None  # A line above the embed.
    ping: int | None = None

    def message(self, language: Language, *, editing: bool = False) -> dict[str, Any]:
        """Arguments for any of discord.py's ways to send or edit. Good for one use."""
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
        if self.ping:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(self.ping)]
            )
        if editing or any(self.rows):
            arguments["view"] = self._view(language)
        if editing or self.upload:
            files = [self.upload.file(language)] if self.upload else []
            arguments["attachments" if editing else "files"] = files
        return arguments

    def _view(self, language: Language) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for component in row:
                view.add_item(component.item(number, language))
        # discord.py sends a stopped view and does not keep it. The router answers by custom id,
        # so buttons outlive restarts and leak nothing.
        view.stop()
        return view
