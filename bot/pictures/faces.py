"""Draws the dice emojis. `python -m bot.pictures.faces` writes them to emojis/."""

from pathlib import Path

from bot.pictures.canvas import Canvas

SIZE = 128
# Places on a three-by-three grid, row by row.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def draw(face: int) -> bytes:
    canvas = Canvas(SIZE, SIZE, None)
    canvas.box((2, 2, 125, 125), "#5c6270", radius=26)  # A rim, to show on a light theme.
    canvas.box((6, 6, 121, 121), "#ffffff", radius=22)
    for place in PIPS[face]:
        row, column = divmod(int(place), 3)
        radius, colour = (18, "#d92d3a") if face == 1 else (12, "#1e2127")
        canvas.disc((33 + 31 * column, 33 + 31 * row), radius, colour)
    return canvas.png()


if __name__ == "__main__":
    for number in PIPS:
        Path(__file__).parent.joinpath("emojis", f"{number}.png").write_bytes(draw(number))
