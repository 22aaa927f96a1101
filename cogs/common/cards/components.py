"""Buttons, menus and forms as plain data, and how they fit a phone."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import discord
from discord import ui
from msgspec import Struct

from bot.text.languages import Language
from bot.text.messages import Text, render
from cogs.common.cards.custom_id import CustomId

Style = discord.ButtonStyle

FORM_FIELD, FORM_LENGTH = "typed", 20
PHONE_WIDTH, BUTTON_EDGES, EMOJI_WIDTH = 36, 5, 5  # In letters, on a screen 390 pixels wide.
FIGURES = "0123456789,.: \xa0\u202f"  # Not counted, so no button moves as a turn total grows.


class Button(Struct, frozen=True, gc=False):
    label: Text
    custom_id: CustomId
    style: Style = Style.secondary
    enabled: bool = True
    emoji: discord.PartialEmoji | None = None


DIE = discord.PartialEmoji(name="🎲")


class Option(NamedTuple):
    label: Text
    value: str
    description: Text = ""


class Menu(Struct, frozen=True):
    placeholder: Text
    custom_id: CustomId
    options: Sequence[Option]

    def fill(self, select: ui.Select[Any], language: Language) -> None:
        select.custom_id = self.custom_id.write()
        select.placeholder = render(self.placeholder, language)
        select.options = [
            discord.SelectOption(
                label=render(label, language),
                value=value,
                description=render(about, language) or None,
            )
            for label, value, about in self.options
        ]


class Form(NamedTuple):
    """Asks for one short line."""

    title: Text
    label: Text
    description: Text
    custom_id: CustomId

    def to_modal(self, language: Language) -> ui.Modal:
        modal = ui.Modal(title=render(self.title, language), custom_id=self.custom_id.write())
        modal.add_item(
            ui.Label(
                text=render(self.label, language),
                description=render(self.description, language),
                component=ui.TextInput(custom_id=FORM_FIELD, max_length=FORM_LENGTH),
            )
        )
        modal.stop()  # So that discord.py does not keep it. The router answers by custom id.
        return modal


Rows: TypeAlias = Sequence[Sequence[Button] | Menu]


def in_rows(buttons: Sequence[Button], across: int) -> Rows:
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


Labelled: TypeAlias = tuple[Button, str, discord.PartialEmoji | None]


def fitted_to_a_phone(
    row: Sequence[Button] | Menu, language: Language
) -> Sequence[list[Labelled] | Menu]:
    """A row that is too wide loses its emojis, or if that is not enough becomes two."""
    if isinstance(row, Menu):
        return [row]
    buttons, width = [], 0
    for button in row:
        buttons.append((button, label := render(button.label, language), button.emoji))
        width += len(label.strip(FIGURES)) + BUTTON_EDGES
    if width > PHONE_WIDTH:
        half = (len(buttons) + 1) // 2
        return [part for part in (buttons[:half], buttons[half:]) if part]
    if width + EMOJI_WIDTH > PHONE_WIDTH:
        return [[(button, label, None) for button, label, _ in buttons]]
    return [buttons] if buttons else []
