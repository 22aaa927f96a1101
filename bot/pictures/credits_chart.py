"""A player's credits at Craps, roll by roll, beside the line that the house edge alone draws."""

from decimal import Decimal

from bot.coach.sitting import SittingReview
from bot.games.credits import CREDIT
from bot.pictures.canvas import COLOURS, GRID, GROUND, INK, Canvas, Point, round_steps
from bot.text.languages import Language
from bot.text.messages import say_as
from bot.text.numbers import Number

WIDTH, HEIGHT = 720, 360
LEFT, RIGHT, TOP, BOTTOM = 120, 696, 102, 304
CREDITS, EDGE = COLOURS[:2]


def draw(review: SittingReview, language: Language) -> bytes:
    canvas, marks = Canvas(WIDTH, HEIGHT, GROUND, language), review.marks
    values = [value for mark in marks for value in (mark.credits, mark.without_luck)]
    grid = round_steps(min(values), max(values), CREDIT)

    def at(rolls: int, value: int) -> Point:
        up = (value - grid[0]) / (grid[-1] - grid[0])
        return LEFT + (RIGHT - LEFT) * rolls / max(1, review.rolls), BOTTOM - (BOTTOM - TOP) * up

    for value in grid:
        _, y = at(0, value)
        canvas.line([(LEFT, y), (RIGHT, y)], GRID if value else INK, 2)
        label = Number(Decimal(value) / CREDIT, ",f")
        canvas.fitted_text((LEFT - 12, y), label, 28, INK, LEFT - 18, "rm")
    canvas.text((LEFT, BOTTOM + 34), say_as("chart", "start"), 28, INK)
    end = say_as("chart", "roll {number}", number=review.rolls)
    canvas.text((RIGHT, BOTTOM + 34), end, 28, INK, "rm")
    canvas.line([at(mark.rolls, mark.without_luck) for mark in marks], EDGE, 5)
    points = [at(mark.rolls, mark.credits) for mark in marks]
    canvas.line(points, CREDITS, 5 if review.rolls < 200 else 3)
    canvas.disc(points[-1], 8, CREDITS)
    key = {
        CREDITS: say_as("chart", "Your credits"),
        EDGE: say_as("chart", "With no luck, good or bad: the house edge alone"),
    }
    for y, (colour, words) in zip((26, 64), key.items(), strict=True):
        canvas.line([(20, y), (56, y)], colour, 8)
        canvas.fitted_text((68, y), words, 28, colour, WIDTH - 80, "lm")
    return canvas.png()
