"""A message as plain data, and the one place that turns it into discord.py's objects."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

CONTENT_LIMIT = 2000
EMBED_LIMIT = 4096
ALT_TEXT_LIMIT = 1024

Style = discord.ButtonStyle


class Button(NamedTuple):
    label: str
    custom_id: str  # The cog's prefix and its arguments, joined by colons.
    style: Style = Style.secondary
    enabled: bool = True

    def item(self, row: int) -> discord.ui.Item[Any]:
        return discord.ui.Button(
            label=self.label,
            custom_id=self.custom_id,
            style=self.style,
            disabled=not self.enabled,
            row=row,
        )


class Option(NamedTuple):
    label: str
    value: str
    description: str


class Menu(NamedTuple):
    placeholder: str
    custom_id: str
    options: Sequence[Option]

    def item(self, row: int) -> discord.ui.Item[Any]:
        options = [discord.SelectOption(**option._asdict()) for option in self.options]
        return discord.ui.Select(
            placeholder=self.placeholder, custom_id=self.custom_id, options=options, row=row
        )


class Upload(NamedTuple):
    name: str
    content: bytes
    alt_text: str | None = None  # Only a picture has it.


def _view(rows: Sequence[Sequence[Button | Menu]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for component in row:
            view.add_item(component.item(number))
    # discord.py sends a stopped view and does not keep it. The router answers by custom id, so
    # buttons outlive restarts and leak nothing.
    view.stop()
    return view


@dataclass(frozen=True, slots=True)
class Card:
    """With a title it is an embed, and without one a plain note."""

    text: str
    title: str | None = None
    colour: int | None = None
    footer: str | None = None
    rows: Sequence[Sequence[Button | Menu]] = ()
    upload: Upload | None = None
    notice: str | None = None  # A line above the embed.
    ping: int | None = None

    def message(self, *, editing: bool = False) -> dict[str, Any]:
        """Arguments for any of discord.py's ways to send or edit. Good for one use."""
        arguments: dict[str, Any] = {"content": self.text, "embeds": []}
        if self.title:
            embed = discord.Embed(title=self.title, description=self.text, colour=self.colour)
            if self.footer:
                embed.set_footer(text=self.footer)
            if self.upload and self.upload.alt_text:
                embed.set_image(url=f"attachment://{self.upload.name}")
            arguments = {"content": self.notice, "embeds": [embed]}
        if self.ping:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(self.ping)]
            )
        if editing or any(self.rows):
            arguments["view"] = _view(self.rows)
        files = []
        if upload := self.upload:
            alt_text = clip(upload.alt_text, ALT_TEXT_LIMIT) if upload.alt_text else None
            files.append(
                discord.File(io.BytesIO(upload.content), upload.name, description=alt_text)
            )
        if editing or files:
            arguments["attachments" if editing else "files"] = files
        return arguments


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def fit(lines: Sequence[str], limit: int) -> str:
    """Leaves lines out of the middle until the rest fit."""
    kept, left_out = list(lines), 0
    text = "\n".join(kept)
    while length(text) > limit and kept:
        del kept[len(kept) // 2]
        left_out += 1
        middle = (len(kept) + 1) // 2
        text = "\n".join([*kept[:middle], f"… and {left_out} more lines", *kept[middle:]])
    return text


def story_over(story: Sequence[str], body: Sequence[str]) -> str:
    """A board's text: what just happened, cut to the room that the state of play leaves."""
    below = fit(body, EMBED_LIMIT - 300)
    return f"{fit(story, EMBED_LIMIT - 1 - length(below))}\n{below}".strip()
