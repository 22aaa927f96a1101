"""The items of discord.py that show a board.

Building them, and collecting their reference cycles, would take a tenth of a move's CPU. So once a
request is over, its layout is filled in again for another board of the same shape.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any

from discord import ui
from msgspec import Struct

from cogs.common.cards.components import Labelled

SPARES_OF_A_SHAPE = 64


class Shape(Struct, frozen=True, gc=False):
    has_notice: bool
    sections: int
    rows: tuple[int, ...]  # How many buttons each has.


_spares: defaultdict[Shape, list["Layout"]] = defaultdict(list)


class Layout(ui.LayoutView):
    def __init__(self, shape: Shape) -> None:
        super().__init__(timeout=None)
        self._shape = shape
        notices: list[ui.TextDisplay[Any]] = [ui.TextDisplay("")] if shape.has_notice else []
        sections: list[ui.TextDisplay[Any]] = [ui.TextDisplay("") for _ in range(shape.sections)]
        small_print: ui.TextDisplay[Any] = ui.TextDisplay("")
        rows = [[ui.Button[Any]() for _ in range(across)] for across in shape.rows]
        ruled = [item for section in sections for item in (ui.Separator[Any](), section)][1:]
        self._box = ui.Container[Any](*ruled, *(ui.ActionRow(*row) for row in rows), small_print)
        self._texts, self._buttons = [*notices, *sections, small_print], [*chain(*rows)]
        for item in (*notices, self._box):
            self.add_item(item)
        self.stop()  # So that discord.py does not keep it. The router answers by custom id.

    @staticmethod
    def showing(
        notice: str, sections: list[str], rows: Sequence[list[Labelled]], small: str, colour: int
    ) -> "Layout":
        shape = Shape(bool(notice), len(sections), tuple(map(len, rows)))
        layout = spares.pop() if (spares := _spares[shape]) else Layout(shape)
        texts = [notice, *sections, small] if notice else [*sections, small]
        for display, text in zip(layout._texts, texts, strict=True):
            display.content = text
        for item, (button, label, emoji) in zip(layout._buttons, chain(*rows), strict=True):
            item.label, item.emoji, item.custom_id = label, emoji, button.custom_id.write()
            item.style, item.disabled = button.style, not button.enabled
        layout._box.accent_colour = colour
        return layout

    def release(self) -> None:
        """Only once its request is over."""
        if len(spares := _spares[self._shape]) < SPARES_OF_A_SHAPE:
            spares.append(self)
