"""A review's chart. It brings its own dark ground, so it reads the same on either theme."""

from math import ceil, floor

from bot.coach.review import Review
from bot.games.contract import Names
from bot.pictures.canvas import COLOURS, Canvas, printable
from bot.text.messages import Language, concat, say, say_as
from bot.text.numbers import decimals, percent

WIDTH = 720
LEFT, RIGHT, TOP, BOTTOM = 96, 690, 84, 404
LEGEND_TOP, LEGEND_ROW = 484, 42
GROUND, GRID, INK = "#22252b", "#454a55", "#dfe2e8"


def draw(review: Review, name: Names, language: Language) -> bytes:
    reports = review.reports
    canvas = Canvas(WIDTH, LEGEND_TOP + LEGEND_ROW * ceil(len(reports) / 2), GROUND, language)
    title = say("Expected turns in all") if review.solo else say("Chance of winning")
    if review.estimate:
        title = (
            say("Expected turns in all (estimate)")
            if review.solo
            else say("Chance of winning (estimate)")
        )
    canvas.text((24, 36), title, 32, INK)
    curves = [[abs(value) for value in report.curve] for report in reports]
    low, high = 0, 1
    if review.solo:
        low = floor(min(curves[0]))
        high = low + 4 * max(1, ceil((max(curves[0]) - low) / 4))
    for quarter in range(5):
        value, y = low + (high - low) * quarter / 4, BOTTOM - (BOTTOM - TOP) * quarter / 4
        canvas.line([(LEFT, y), (RIGHT, y)], GRID, 2)
        canvas.text(
            (LEFT - 10, y), decimals(value, 0) if review.solo else percent(value), 26, INK, "rm"
        )
    moves = len(curves[0]) - 1
    canvas.text((LEFT, BOTTOM + 32), say_as("chart", "start"), 26, INK)
    canvas.text((RIGHT, BOTTOM + 32), say_as("chart", "move {number}", number=moves), 26, INK, "rm")
    # The winner's line goes on top.
    for index in sorted(range(len(reports)), key=lambda index: reports[index].result):
        colour = COLOURS[index % len(COLOURS)]
        points = [
            (
                LEFT + (RIGHT - LEFT) * move / moves,
                BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low),
            )
            for move, value in enumerate(curves[index])
        ]
        canvas.line(points, colour, 5 if len(reports) <= 3 and moves < 200 else 3)
        canvas.disc(points[-1], 8, colour)
        row, column = divmod(index, 2)
        x, y = 40 + column * WIDTH // 2, LEGEND_TOP + row * LEGEND_ROW + 6
        canvas.line([(x - 16, y), (x + 16, y)], colour, 8)
        player = printable(name(reports[index].seat), 15)
        canvas.text((x + 28, y), concat(index + 1, ". ", player), 28, colour)
    return canvas.png()
