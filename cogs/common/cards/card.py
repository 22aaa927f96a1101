"""A message as plain data, be it a board, a menu or one line. It is put into words as it is sent.

It goes out as Components V2, since people who turn link previews off see no embed.
"""

from collections.abc import Callable, Sequence
from typing import Any, Self

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.text.languages import Language
from bot.text.messages import Text, render
from cogs.common.cards.components import Rows, fitted_to_a_phone
from cogs.common.cards.fitting import Draft, fullest, height_on_a_phone, length
from cogs.common.cards.layout import Contents, Layout
from cogs.common.cards.links import CommandIds, with_mentions
from cogs.common.cards.upload import Upload

TEXT_LIMIT = 4000  # Of the whole message, with each emoji and mention counted as it is written.
PHONE_HEIGHT, ROW_HEIGHT = 570, 48  # In pixels, inside a box that fills a screen 844 high.
BLURPLE, GOLD, GREEN, GREY, RED = 0x5865F2, 0xF1C40F, 0x57F287, 0x80848E, 0xED4245
PINK = 0xF48FB1  # Pig's.


class Card(Struct, frozen=True):
    text: Text | Draft  # A rule is drawn between a draft's parts.
    title: Text | None = None
    colour: int | None = None  # Of the box around it. A plain note has neither.
    footer: Text | None = None  # In small print.
    rows: Rows = ()
    upload: Upload | None = None
    notice: Text | None = None  # Above the box.
    language: Language | None = None  # In public. Only a card that is always private has none.
    ping: tuple[int, ...] = ()  # The people whose mentions get through.
    notifies: bool = False  # As a new message in public. Otherwise it is silent, unless it pings.
    compact: Draft | None = None  # In place of `text`, if that is too tall for a phone.
    without_names: "Callable[[], Card] | None" = None  # For when AutoMod refuses it.

    def public_in(self, language: Language) -> Self:
        return replace(self, language=language)

    def arguments(
        self, language: Language, commands: CommandIds, *, editing: bool = False
    ) -> dict[str, Any]:
        """For any of discord.py's ways to send or edit a message."""
        arguments: dict[str, Any] = {"view": Layout.showing(self._contents(language, commands))}
        if self.upload:
            arguments["attachments" if editing else "files"] = [self.upload.file()]
        if editing:  # The message may be a classic one, from an earlier release.
            return {**arguments, "content": None, "embeds": []}
        silent = bool(self.language) and not (self.notifies or self.ping)
        return {**arguments, "silent": silent, **pinging(self.ping)}

    def _contents(self, language: Language, commands: CommandIds) -> Contents:
        def line(text: Text | None, form: str = "{}") -> str:
            words = render(text, language) if text else ""
            return words and form.format(with_mentions(words, commands))

        notice, title = line(self.notice), line(self.title, "### {}\n")
        footer, text = line(self.footer, "-# {}"), self.text
        draft = text if callable(text) else lambda _: [[text]]
        room = TEXT_LIMIT - length(notice + title + footer)
        sections = fullest(draft, language, commands, room)
        rows = [part for row in self.rows for part in fitted_to_a_phone(row, language)]
        if self.compact and (
            height_on_a_phone([*sections, footer]) + ROW_HEIGHT * len(rows) > PHONE_HEIGHT
        ):
            sections = fullest(self.compact, language, commands, room)
        sections[0] = title + sections[0]
        return Contents(language, notice, sections, self.upload, rows, footer, self.colour)


def pinging(user_ids: Sequence[int]) -> dict[str, Any]:
    """The arguments that let these mentions through."""
    if not user_ids:
        return {}
    return {"allowed_mentions": discord.AllowedMentions(users=[*map(discord.Object, user_ids)])}
