"""Buttons and menus as plain data, and the discord.py views that carry them to Discord."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

import discord
from msgspec import Struct

from bot.text.messages import Language, Text, render
from cogs.common.custom_id import CustomId

Style = discord.ButtonStyle


class Button(Struct, frozen=True, gc=False):
    label: Text
    custom_id: CustomId
    style: Style = Style.secondary
    enabled: bool = True

    def fill(self, item: discord.ui.Button[Any], language: Language) -> None:
        item.label = render(self.label, language)
        item.custom_id = self.custom_id.write()
        item.style = self.style
        item.disabled = not self.enabled


class Option(NamedTuple):
    label: Text
    value: str
    description: Text


class Menu(NamedTuple):
    placeholder: Text
    custom_id: CustomId
    options: Sequence[Option]

    def fill(self, item: discord.ui.Select[Any], language: Language) -> None:
        item.placeholder = render(self.placeholder, language)
        item.custom_id = self.custom_id.write()
        item.options = [
            discord.SelectOption(
                label=render(label, language), value=value, description=render(about, language)
            )
            for label, value, about in self.options
        ]


Rows: TypeAlias = Sequence[Sequence[Button | Menu]]
_Shape: TypeAlias = tuple[tuple[int, type], ...]  # Each component's row and kind.

# Building a view took a twentieth of a move's CPU, so one that has been sent is filled in again.
_spare_views: defaultdict[_Shape, list[discord.ui.View]] = defaultdict(list)


@contextmanager
def view_of(rows: Rows, language: Language) -> Iterator[discord.ui.View]:
    """Lends a view for one send."""
    shape = tuple([(number, type(each)) for number, row in enumerate(rows) for each in row])
    spares = _spare_views[shape]
    view = spares.pop() if spares else _blank_view(shape)
    items: Iterator[Any] = iter(view.children)
    for row in rows:
        for component in row:
            component.fill(next(items), language)
    yield view
    spares.append(view)


def _blank_view(shape: _Shape) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, kind in shape:
        view.add_item(discord.ui.Button(row=row) if kind is Button else discord.ui.Select(row=row))
    # discord.py sends a stopped view and does not keep it. The router answers by custom id, so
    # buttons outlive restarts and leak nothing.
    view.stop()
    return view
