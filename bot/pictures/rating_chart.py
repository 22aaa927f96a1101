"""A player's rating, game by game."""

from collections.abc import Sequence
from datetime import date
from math import ceil, floor

from bot.pictures.canvas import COLOURS, GRID, GROUND, INK, Canvas, Point, round_steps
from bot.text.languages import Language
from bot.text.messages import say_as

WIDTH, HEIGHT = 720, 300
LEFT, RIGHT, TOP, BOTTOM = 110, 692, 76, 244
LEAST_STEP = 10
MOST_DOTS = 30


def draw(ratings: Sequence[float], first: date, last: date, language: Language) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT, GROUND, language)
    canvas.fitted_text((20, 28), say_as("chart", "Rating, game by game"), 30, INK, WIDTH - 40, "lm")
    grid = round_steps(floor(min(ratings)), ceil(max(ratings)), LEAST_STEP)

    def at(games: int, value: float) -> Point:
        up = (value - grid[0]) / (grid[-1] - grid[0])
        return LEFT + (RIGHT - LEFT) * games / (len(ratings) - 1), BOTTOM - (BOTTOM - TOP) * up

    for value in grid:
        _, y = at(0, value)
        canvas.line([(LEFT, y), (RIGHT, y)], GRID, 2)
        canvas.fitted_text((LEFT - 14, y), value, 28, INK, LEFT - 20, "rm")
    canvas.text((LEFT, BOTTOM + 34), first.isoformat(), 28, INK)
    canvas.text((RIGHT, BOTTOM + 34), last.isoformat(), 28, INK, "rm")
    points = [at(*each) for each in enumerate(ratings)]
    canvas.line(points, COLOURS[0], 5)
    for point in points if len(points) <= MOST_DOTS else points[-1:]:
        canvas.disc(point, 7, COLOURS[0])
    return canvas.png()
