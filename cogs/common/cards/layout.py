"""The items of discord.py that show a card.

Building them, and collecting their reference cycles, would take a tenth of a move's CPU. So once a
request is over, its layout is filled in again for another card of the same shape.
"""

from collections import defaultdict
from typing import Any, Literal

from discord import ui
from msgspec import Struct

from bot.text.languages import Language
from cogs.common.cards.components import Labelled, Menu
from cogs.common.cards.upload import Upload

SPARES_OF_A_SHAPE = 64
MENU = 0  # In place of a row's number of buttons.


class Shape(Struct, frozen=True, gc=False):
    has_notice: bool
    sections: int
    upload: Literal["picture", "file"] | None
    rows: tuple[int, ...]
    has_footer: bool
    has_box: bool


class Contents(Struct, frozen=True, gc=False):
    """A card in words, fitted to Discord's limits."""

    language: Language
    notice: str
    sections: list[str]
    upload: Upload | None
    rows: list[list[Labelled] | Menu]
    footer: str
    colour: int | None

    @property
    def shape(self) -> Shape:
        return Shape(
            bool(self.notice),
            len(self.sections),
            None if not self.upload else "picture" if self.upload.alt_text else "file",
            tuple([MENU if isinstance(row, Menu) else len(row) for row in self.rows]),
            bool(self.footer),
            self.colour is not None,
        )


_spares: defaultdict[Shape, list["Layout"]] = defaultdict(list)


class Layout(ui.LayoutView):
    def __init__(self, shape: Shape) -> None:
        super().__init__(timeout=None)
        self._shape = shape
        notice, sections, footer = (
            [ui.TextDisplay[Any]("") for _ in range(count)]
            for count in (shape.has_notice, shape.sections, shape.has_footer)
        )
        self._texts = [*notice, *sections, *footer]
        self._pictures = [ui.MediaGallery[Any]()] if shape.upload == "picture" else []
        self._files = [ui.File[Any]("")] if shape.upload == "file" else []
        self._rows: list[list[Any]] = [
            [ui.Button() for _ in range(across)] or [ui.Select()] for across in shape.rows
        ]
        items: list[ui.Item[Any]] = [
            *[item for section in sections for item in (ui.Separator[Any](), section)][1:],
            *self._pictures,
            *self._files,
            *(ui.ActionRow(*row) for row in self._rows),
            *footer,
        ]
        self._boxes = [ui.Container[Any](*items)] if shape.has_box else []
        for item in (*notice, *(self._boxes or items)):
            self.add_item(item)
        self.stop()  # So that discord.py does not keep it. The router answers by custom id.

    @staticmethod
    def showing(contents: Contents) -> "Layout":
        shape = contents.shape
        layout = spares.pop() if (spares := _spares[shape]) else Layout(shape)
        layout._fill(contents)
        return layout

    def release(self) -> None:
        """Only once its request is over."""
        if len(spares := _spares[self._shape]) < SPARES_OF_A_SHAPE:
            spares.append(self)

    def _fill(self, contents: Contents) -> None:
        texts = filter(None, (contents.notice, *contents.sections, contents.footer))
        for display, text in zip(self._texts, texts, strict=True):
            display.content = text
        if upload := contents.upload:
            for gallery in self._pictures:
                gallery.items = [upload.as_picture(contents.language)]
            for file in self._files:
                file.media = upload.address
        for items, row in zip(self._rows, contents.rows, strict=True):
            if isinstance(row, Menu):
                row.fill(items[0], contents.language)
                continue
            for item, (button, label, emoji) in zip(items, row, strict=True):
                item.label, item.emoji, item.custom_id = label, emoji, button.custom_id.write()
                item.style, item.disabled = button.style, not button.enabled
        for box in self._boxes:
            box.accent_colour = contents.colour
