"""`python -m bot.pictures.draw_emojis` draws the boards' emojis into emojis/.

A file's name is its emoji's name. An application keeps an emoji that it already has, so a changed
picture needs a new name.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from pathlib import Path

from bot.games.craps.bets import POINTS
from bot.pictures.canvas import PIPS, Canvas

SIZE = 128
# Banked, at risk and empty. The last is half clear, so that it suits both themes.
BAR_COLOURS = {"b": "#f0629b", "r": "#ffc933", "e": "#80848e66"}


def die(face: int) -> bytes:
    canvas = Canvas(SIZE, SIZE, None)
    canvas.box((2, 2, 125, 125), "#5c6270", radius=26)  # A rim, to show on a light theme.
    canvas.box((6, 6, 121, 121), "#ffffff", radius=22)
    for place in PIPS[face]:
        row, column = divmod(int(place), 3)
        radius, colour = (18, "#d92d3a") if face == 1 else (12, "#1e2127")
        canvas.disc((33 + 31 * column, 33 + 31 * row), radius, colour)
    return canvas.png()


def bar(halves: str) -> bytes:
    """Two steps of a bar. What is at risk is thinner, so that colour is not all that tells."""
    canvas = Canvas(SIZE, SIZE, None)
    for left, kind in zip((0, SIZE // 2), halves, strict=True):
        canvas.box((left, 36, left + SIZE // 2, 92), BAR_COLOURS["e"], radius=0)
        if kind != "e":
            top = 36 if kind == "b" else 48
            canvas.box((left, top, left + SIZE // 2, SIZE - top), BAR_COLOURS[kind], radius=0)
    return canvas.png()


def box(number: int) -> bytes:
    canvas = Canvas(SIZE, SIZE, None)
    canvas.box((6, 6, 121, 121), "#1c7048", radius=20)
    canvas.text((64, 64), number, 80, "#ffffff", "mm")
    return canvas.png()


def point(number: int) -> bytes:
    canvas = Canvas(SIZE, SIZE, None)
    canvas.disc((64, 64), 63, "#ffd23f", "#8a6d00")
    canvas.text((64, 64), number, 88, "#111111", "mm")
    return canvas.png()


def emojis() -> Iterator[tuple[str, bytes]]:
    for face in PIPS:
        yield f"die{face}", die(face)
    for halves in map("".join, combinations_with_replacement(BAR_COLOURS, 2)):
        yield f"bar{halves}", bar(halves)
    for number in POINTS:
        yield f"box{number}", box(number)
        yield f"point{number}", point(number)


if __name__ == "__main__":
    for name, image in emojis():
        Path(__file__).parent.joinpath("emojis", f"{name}.png").write_bytes(image)
