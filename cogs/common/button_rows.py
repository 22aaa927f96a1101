"""A board's rows of buttons, fitted to a phone once their labels are in words."""

from collections.abc import Iterator

from cogs.common.components import Json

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
