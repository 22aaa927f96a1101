"""Buttons, menus and forms as plain data, and the view that carries them to Discord."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import discord
from msgspec import Struct

from bot.text.languages import Language
from bot.text.messages import Text, render
from cogs.common.cards.custom_id import CustomId

Style = discord.ButtonStyle
Json: TypeAlias = dict[str, Any]

ROW, BUTTON, MENU, TEXT, SEPARATOR, CONTAINER = 1, 2, 3, 10, 14, 17  # Discord's component types.
FORM_FIELD, FORM_LENGTH = "typed", 20


class Button(Struct, frozen=True, gc=False):
    label: Text
    custom_id: CustomId
    style: Style = Style.secondary
    enabled: bool = True
    emoji: str | None = None

    def to_json(self, language: Language) -> Json:
        button: Json = {
            "type": BUTTON,
            "label": render(self.label, language),
            "custom_id": self.custom_id.write(),
            "style": self.style.value,
            "disabled": not self.enabled,
        }
        if self.emoji:
            button["emoji"] = {"name": self.emoji}
        return button


class Option(NamedTuple):
    label: Text
    value: str
    description: Text


class Menu(NamedTuple):
    placeholder: Text
    custom_id: CustomId
    options: Sequence[Option]

    def to_json(self, language: Language) -> Json:
        options = [
            {
                "label": render(label, language),
                "value": value,
                "description": render(about, language),
            }
            for label, value, about in self.options
        ]
        return {
            "type": MENU,
            "placeholder": render(self.placeholder, language),
            "custom_id": self.custom_id.write(),
            "options": options,
        }


class Form(NamedTuple):
    """Asks for one short line."""

    title: Text
    label: Text
    description: Text
    custom_id: CustomId

    def to_modal(self, language: Language) -> discord.ui.Modal:
        modal = discord.ui.Modal(
            title=render(self.title, language), custom_id=self.custom_id.write()
        )
        modal.add_item(
            discord.ui.Label(
                text=render(self.label, language),
                description=render(self.description, language),
                component=discord.ui.TextInput(custom_id=FORM_FIELD, max_length=FORM_LENGTH),
            )
        )
        modal.stop()  # So that discord.py does not keep it. The router answers by custom id.
        return modal


Rows: TypeAlias = Sequence[Sequence[Button | Menu]]


def in_rows(buttons: Sequence[Button], across: int) -> Rows:
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


def rows_to_json(rows: Rows, language: Language) -> list[Json]:
    return [
        {"type": ROW, "components": [item.to_json(language) for item in row]} for row in rows if row
    ]


class Components(discord.ui.LayoutView):
    """Hands discord.py components that are JSON already, since building its items is slow.

    It counts as finished, so discord.py sends it and does not keep it. The router answers by custom
    id, so buttons outlive restarts and leak nothing.
    """

    timeout = None

    def __init__(self, components: list[Json]) -> None:
        # The base class's own set-up is only for views that listen.
        self._components = components

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(component["type"] != ROW for component in self._components)

    def is_dispatchable(self) -> bool:
        return False

    def is_finished(self) -> bool:
        return True


PHONE_WIDTH, BUTTON_EDGES, EMOJI_WIDTH = 36, 5, 5  # In letters, on a screen 390 pixels wide.
FIGURES = "0123456789,.: \xa0\u202f"  # Not counted, so no button moves as a turn total grows.


def fit_a_phone(rows: list[Json]) -> Iterator[Json]:
    """A row that is too wide loses its emojis, or if that is not enough becomes two."""
    for row in rows:
        buttons = row["components"]
        width = sum([len(button["label"].strip(FIGURES)) + BUTTON_EDGES for button in buttons])
        if width > PHONE_WIDTH:
            half = (len(buttons) + 1) // 2
            yield from ({**row, "components": part} for part in (buttons[:half], buttons[half:]))
            continue
        if width + EMOJI_WIDTH > PHONE_WIDTH:
            for button in buttons:
                button.pop("emoji", None)
        yield row
