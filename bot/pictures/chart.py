"""A review's chart. It brings its own dark ground, so it reads the same on either theme."""

from itertools import groupby
from math import ceil

from bot.coach.review import Review
from bot.games.contract import Names, Seat
from bot.pictures.canvas import COLOURS, GRID, GROUND, INK, Canvas, Point, printable
from bot.text.languages import Language
from bot.text.messages import Text, say, say_as
from bot.text.numbers import Number, percent

WIDTH = 720
LEFT, RIGHT, TOP, BOTTOM = 96, 690, 108, 388
LEGEND_TOP, LEGEND_ROW, LEGEND_COLUMNS = 468, 40, 2
LABEL_ROOM = 110  # On each side of the turning point's label.


def draw(review: Review, name: Names, language: Language) -> bytes:
    curves = _curves(review)
    legend_rows = ceil(len(curves) / LEGEND_COLUMNS)
    canvas = Canvas(WIDTH, LEGEND_TOP + LEGEND_ROW * legend_rows, GROUND, language)
    canvas.fitted_text((24, 34), _title(review), 32, INK, WIDTH - 48, "lm")
    plays = max(1, *(max(curve) for curve in curves.values()))
    low, high = 0, 1
    if review.solo:
        [curve] = curves.values()
        high = 2 * max(1, ceil(max(map(abs, curve.values())) / 2))
        low = -high

    def at(play: float, value: float) -> Point:
        up = (value - low) / (high - low)
        return LEFT + (RIGHT - LEFT) * play / plays, BOTTOM - (BOTTOM - TOP) * up

    for quarter in range(5):
        value = low + (high - low) * quarter / 4
        canvas.line([at(0, value), at(plays, value)], GRID, 2)
        label = Number(value, "+,.0f" if value else ".0f") if review.solo else percent(value)
        canvas.text((LEFT - 10, at(0, value)[1]), label, 26, INK, "rm")
    canvas.text((LEFT, BOTTOM + 32), say_as("chart", "start"), 26, INK)
    end = say_as("chart", "no winner") if review.final.winner is None else say_as("chart", "end")
    canvas.text((RIGHT, BOTTOM + 32), end, 26, INK, "rm")
    if moment := review.turning_point:
        x, _ = at(moment.number, 0)
        canvas.line([(x, TOP - 14), (x, BOTTOM)], INK, 2)
        centre = (min(x, WIDTH - LABEL_ROOM), TOP - 30)
        canvas.fitted_text(centre, say_as("chart", "turning point"), 26, INK, 2 * LABEL_ROOM - 20)
    thickness = 5 if len(curves) <= 3 and plays < 200 else 3
    for index, (seat, curve) in reversed([*enumerate(curves.items())]):  # The winner's goes on top.
        colour = COLOURS[index]
        # Someone who left and came back has a gap.
        for _, sitting in groupby(enumerate(curve), key=lambda pair: pair[1] - pair[0]):
            points = [at(play, curve[play]) for _, play in sitting]
            canvas.line(points, colour, thickness)
            canvas.disc(points[-1], 8, colour)
        row, column = divmod(index, LEGEND_COLUMNS)
        x, y = 40 + column * WIDTH // LEGEND_COLUMNS, LEGEND_TOP + row * LEGEND_ROW + 6
        canvas.line([(x - 16, y), (x + 16, y)], colour, 8)
        canvas.text((x + 28, y), printable(name(seat), 18), 28, colour)
    return canvas.png()


def _curves(review: Review) -> dict[Seat, dict[int, float]]:
    """As many as there are colours."""
    accounts = [*review.accounts.values()][: len(COLOURS)]
    return {
        account.seat: {
            play: fortune - account.start * review.solo for play, fortune in account.curve.items()
        }
        for account in accounts
    }


def _title(review: Review) -> Text:
    if review.solo:
        return say("Turns saved (estimate)") if review.estimate else say("Turns saved")
    return say("Chance of winning (estimate)") if review.estimate else say("Chance of winning")
