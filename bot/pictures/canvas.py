"""Smooth drawing: everything is drawn at twice the size and scaled down."""

import io
from collections.abc import Sequence
from functools import cache, partial
from itertools import count

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.lettering import FONT, can_draw, drawable
from bot.text.languages import ENGLISH, Language
from bot.text.messages import Adjusted, Text, english, render

ZOOM = 2
# Twelve that stay apart on a dark ground. Every mark also carries a number or a name.
COLOURS = (
    "#5eb3ff", "#ffb347", "#6fe08a", "#ff7b8e", "#c9a2ff", "#fff06b",
    "#4fe3dc", "#ffa8e2", "#f2f2f2", "#c7a17a", "#b5d334", "#8f9cff",
)  # fmt: skip
GROUND, GRID, INK = "#22252b", "#454a55", "#dfe2e8"  # Of a chart.
MOST_GRID_LINES = 5
# A die's pips, as places on a three-by-three grid, row by row.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}

Point = tuple[float, float]
Box = tuple[float, float, float, float]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size * ZOOM)


def round_steps(low: int, high: int, least: int) -> range:
    """For a chart's grid: a few round multiples of `least`, which take in both."""
    steps = (least * size * 10**power for power in count() for size in (1, 2, 5))
    grids = (range(low // step * step, max(high, low + 1) + step, step) for step in steps)
    return next(grid for grid in grids if len(grid) <= MOST_GRID_LINES)


def printable(name: Text, most: int) -> Text:
    return Adjusted(name, partial(_shortened, most=most))


def _shortened(name: str, most: int) -> str:
    """The message beside a picture has the full names."""
    plain = drawable(name) or ""
    return plain if len(plain) <= most else plain[: most - 2].rstrip() + ".."


class Canvas:
    def __init__(
        self, width: int, height: int, ground: str | None, language: Language = ENGLISH
    ) -> None:
        self._language = language
        mode = "RGB" if ground else "RGBA"  # Scaling one with alpha takes a whole second copy.
        self._image = Image.new(mode, (width * ZOOM, height * ZOOM), ground or (0, 0, 0, 0))
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, fill: str | None, outline: str | None = None, radius: int = 8) -> None:
        zoomed = [edge * ZOOM for edge in box]
        self._draw.rounded_rectangle(zoomed, radius * ZOOM, fill, outline, 2 * ZOOM)

    def disc(self, centre: Point, radius: float, fill: str, outline: str | None = None) -> None:
        x, y = centre
        box = [edge * ZOOM for edge in (x - radius, y - radius, x + radius, y + radius)]
        self._draw.ellipse(box, fill, outline, 2 * ZOOM)

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        self._draw.line([(x * ZOOM, y * ZOOM) for x, y in points], colour, width * ZOOM, "curve")

    def text(self, at: Point, text: Text, size: int, colour: str, anchor: str = "lm") -> None:
        self._draw.text(
            (at[0] * ZOOM, at[1] * ZOOM), self._words(text), colour, _font(size), anchor
        )

    def fitted_text(
        self, at: Point, text: Text, size: int, colour: str, room: float, anchor: str = "mm"
    ) -> None:
        """At that size, or as much smaller as it takes."""
        width = _font(size).getlength(self._words(text)) / ZOOM
        self.text(at, text, min(size, int(size * room / max(1, width))), colour, anchor)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(ZOOM).save(file, "PNG")
        return file.getvalue()

    def _words(self, text: Text) -> str:
        """In English, if the language is written in letters that the font lacks."""
        words = render(text, self._language)
        return words if can_draw(words) else english(text)
