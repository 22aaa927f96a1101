"""Draws the Craps layout with everyone's chips, upright for a phone."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from math import ceil, cos, sin, tau
from typing import NamedTuple

from bot.games.contract import Seat
from bot.games.craps.labels import letter_of
from bot.games.craps.state import Craps
from bot.games.credits import CREDIT
from bot.pictures import felt
from bot.pictures.canvas import COLOURS, PIPS, Box, Canvas, Point, printable
from bot.pictures.felt import Spot, Stack
from bot.text.languages import Language
from bot.text.messages import Adjusted, Text, concat, say_as
from bot.text.numbers import Number

WIDTH, RAIL, PUCK_ROW, KEY_ROW = 760, 26, 58, 46
CHIP, PRINT_LINE, PRINT_WIDTH, DIE, PADDING = 56, 25, 230, 30, 7
WOOD, GRAIN, FELT, LIT = "#5a3418", "#8a5a2b", "#14553a", "#23835a"
CHALK, GOLD, WHITE, DARK = "#e9f2e6", "#ffd966", "#ffffff", "#15181c"


class Arranged(NamedTuple):
    spot: Spot
    box: Box
    print_width: float  # From the box's left.
    chips: list[tuple[Stack, Point]]  # Any odds stand one chip to the right.


def arrange(table: Craps) -> Iterator[Arranged]:
    """Each row is as deep as its fullest box needs."""
    top: float = RAIL + PUCK_ROW
    for row in felt.rows(table):
        unit = (WIDTH - 2 * RAIL) / sum(spot.share for spot in row)
        left, arranged = float(RAIL), []
        for spot in row:
            arranged.append(_arranged(spot, left, top, spot.share * unit))
            left = arranged[-1].box[2]
        top = max(each.box[3] for each in arranged)
        yield from (each._replace(box=(*each.box[:3], top)) for each in arranged)


def _arranged(spot: Spot, left: float, top: float, width: float) -> Arranged:
    """Chips stand beside the print where there is room, since Discord shrinks a tall picture."""
    is_beside = bool(spot.stacks) and width >= PRINT_WIDTH + 2 * CHIP
    indent, above = (PRINT_WIDTH, PADDING) if is_beside else (0, _print_depth(spot))
    lines = _in_lines(spot.stacks, width - indent)
    depth = max(_print_depth(spot), above + CHIP * len(lines)) + PADDING
    chips = _places(lines, left + (width + indent) / 2, top + above)
    return Arranged(spot, (left, top, left + width, top + depth), indent or width, [*chips])


def draw(table: Craps, names: Mapping[Seat, Text], language: Language) -> bytes:
    spots = list(arrange(table))
    bottom = spots[-1].box[3] + RAIL
    height = bottom + PADDING + KEY_ROW * ceil(len(table.players) / 2)
    canvas = Canvas(WIDTH, int(height), DARK, language)
    canvas.box((0, 0, WIDTH, bottom), WOOD, radius=34)
    canvas.box((9, 9, WIDTH - 9, bottom - 9), None, GRAIN, radius=27)
    canvas.box((RAIL - 6, RAIL - 6, WIDTH - RAIL + 6, bottom - RAIL + 6), FELT, radius=16)
    owners = {player.seat: index for index, player in enumerate(table.players)}
    for spot, box, print_width, chips in spots:
        is_point = spot.number is not None and spot.number == table.point
        canvas.box(box, LIT if is_point else None, CHALK, radius=0)
        _print(canvas, spot, box[:2], print_width)
        for stack, (x, y) in chips:
            _chip(canvas, (x, y), owners[stack.seat], _short(stack.stake))
            if stack.odds:
                _odds(canvas, (x + CHIP, y), COLOURS[owners[stack.seat]], _short(stack.odds))
        if is_point:
            _puck(canvas, (box[0] + box[2]) / 2, say_as("puck", "on"), WHITE, DARK)
    if not table.point:
        _puck(canvas, WIDTH - RAIL - PUCK_ROW / 2, say_as("puck", "off"), DARK, WHITE)
    _key(canvas, [names[seat] for seat in owners], bottom + KEY_ROW / 2 + PADDING)
    return canvas.png()


def _title_size(spot: Spot) -> int:
    return 42 if spot.is_large else 25


def _print_depth(spot: Spot) -> float:
    dice = DIE + PADDING if spot.faces else 0
    return PADDING + _title_size(spot) + dice + PRINT_LINE * len(spot.print_) + 2


def _chips_in(stacks: Sequence[Stack]) -> int:
    return sum(1 + bool(stack.odds) for stack in stacks)


def _in_lines(stacks: Sequence[Stack], width: float) -> list[list[Stack]]:
    lines: list[list[Stack]] = []
    for stack in stacks:
        if not lines or _chips_in([*lines[-1], stack]) * CHIP > width:
            lines.append([])
        lines[-1].append(stack)
    return lines


def _places(lines: list[list[Stack]], middle: float, top: float) -> Iterator[tuple[Stack, Point]]:
    for number, line in enumerate(lines):
        left = middle - CHIP * (_chips_in(line) - 1) / 2
        for index, stack in enumerate(line):
            yield stack, (left + CHIP * _chips_in(line[:index]), top + CHIP * (number + 0.5))


def _print(canvas: Canvas, spot: Spot, corner: Point, width: float) -> None:
    middle, y = corner[0] + width / 2, corner[1] + PADDING
    room, size = width - PADDING, _title_size(spot)
    canvas.fitted_text((middle, y + size / 2), Adjusted(spot.title, str.upper), size, CHALK, room)
    y += size
    if spot.faces:
        for left, face in zip((middle - DIE - 3, middle + 3), spot.faces, strict=True):
            _die(canvas, left, y + PADDING / 2, face)
        y += DIE + PADDING
    for number, line in enumerate(spot.print_):
        canvas.fitted_text((middle, y + PRINT_LINE * (number + 0.5)), line, 22, GOLD, room)


def _die(canvas: Canvas, left: float, top: float, face: int) -> None:
    canvas.box((left, top, left + DIE, top + DIE), WHITE, radius=6)
    for place in PIPS[face]:
        row, column = divmod(int(place), 3)
        canvas.disc((left + DIE * (column + 1) / 4, top + DIE * (row + 1) / 4), 3, DARK)


def _chip(canvas: Canvas, centre: Point, owner: int, stake: Text) -> None:
    """It bears its owner's letter, above the stake."""
    (x, y), radius = centre, CHIP / 2 - 1
    canvas.disc(centre, radius, COLOURS[owner], DARK)
    for angle in (tau * turn / 6 for turn in range(6)):
        canvas.disc((x + (radius - 4) * cos(angle), y + (radius - 4) * sin(angle)), 2, WHITE)
    canvas.text((x, y - 12), letter_of(owner), 20, DARK, "mm")
    canvas.fitted_text((x, y + 8), stake, 24, DARK, CHIP - 16)


def _odds(canvas: Canvas, centre: Point, colour: str, stake: Text) -> None:
    """A plaque, which touches the chip that it backs."""
    (x, y), half = centre, CHIP / 2 - 2
    canvas.box((x - half - 4, y - half + 3, x + half, y + half - 3), colour, DARK, radius=6)
    canvas.fitted_text((x - 2, y - 11), say_as("layout", "odds"), 17, DARK, CHIP - 8)
    canvas.fitted_text((x - 2, y + 8), stake, 24, DARK, CHIP - 8)


def _puck(canvas: Canvas, x: float, word: Text, colour: str, ink: str) -> None:
    centre = (x, RAIL + PUCK_ROW / 2 - 1)
    canvas.disc(centre, PUCK_ROW / 2, colour, ink)
    canvas.fitted_text(centre, Adjusted(word, str.upper), 26, ink, PUCK_ROW - 14)


def _key(canvas: Canvas, names: Sequence[Text], top: float) -> None:
    for owner, name in enumerate(names):
        row, column = divmod(owner, 2)
        x, y = RAIL + 18 + column * (WIDTH - RAIL) / 2, top + row * KEY_ROW
        canvas.disc((x, y), 19, COLOURS[owner])
        canvas.text((x, y), letter_of(owner), 26, DARK, "mm")
        canvas.text((x + 30, y), printable(name, 16), 28, CHALK)


def _short(stake: int) -> Text:
    """1,250 credits are 1.2k. The board has exact figures."""
    credits = stake // CREDIT
    for unit, letter in ((10**6, "M"), (1000, "k")):
        if credits >= unit:
            tenths = credits * 10 // unit
            return concat(
                Number(Decimal(tenths) / 10 if tenths < 100 else tenths // 10, ""), letter
            )
    return str(credits)
