"""Draws the Craps layout with everyone's chips.

A phone shows a picture about 280 pixels high, which is a third of this one's size. So it has only
the boxes that hold chips, and no print that would be too small there.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from math import ceil
from typing import NamedTuple, TypeAlias

from bot.games.contract import HOUSE, Seat
from bot.games.craps.bets import POINTS
from bot.games.craps.state import MAX_PLAYERS, Craps
from bot.games.credits import CREDIT
from bot.pictures import felt
from bot.pictures.canvas import COLOURS, Box, Canvas, Point
from bot.pictures.felt import Spot, Stack
from bot.text.languages import Language
from bot.text.messages import Adjusted, Text, concat, say_as
from bot.text.numbers import Number

COLUMNS, COLUMN, RAIL = 1 + len(POINTS), 118, 7  # The first column names the numbers' rows.
WIDTH = COLUMNS * COLUMN + 2 * RAIL
TALLEST = WIDTH * 5 // 4
NUMBERS, TITLE, CHIP, PADDING = 58, 30, 42, 3  # Heights.
TITLE_SIZE, AMOUNT_SIZE = 28, 36
WOOD, FELT, LIT, GREY = "#5a3418", "#14553a", "#23835a", "#b9c0c7"
CHALK, WHITE, DARK = "#e9f2e6", "#ffffff", "#15181c"
OTHERS = HOUSE  # In place of a seat, on a chip that sums up several people's.


class Chip(NamedTuple):
    seat: Seat
    amount: int
    is_odds: bool = False


Chips: TypeAlias = Callable[[Sequence[Stack]], list[list[Chip]]]


class Arranged(NamedTuple):
    title: Text | None
    box: Box
    chips: Sequence[tuple[Chip, Point]] = ()
    number: int | None = None  # Of its column.


def arrange(table: Craps) -> list[Arranged]:
    """If not every chip fits, the boxes sum up their smallest, but as few boxes as will do."""
    rows, spots = felt.boxes(table)
    whole: list[Sequence[Stack]] = []

    def arranged(most: int) -> list[Arranged]:
        def chips(stacks: Sequence[Stack]) -> list[list[Chip]]:
            is_whole = any(stacks is each for each in whole)
            return _chips(stacks, MAX_PLAYERS if is_whole else most)

        boxes = [*_number_rows(rows, chips)]
        return [*boxes, *_flowing(spots, chips, boxes[-1].box[3])]

    def fits(most: int) -> bool:
        return arranged(most)[-1].box[3] + RAIL <= TALLEST

    most = next(filter(fits, range(MAX_PLAYERS, 0, -1)), 1)
    for stacks in (*(each for row in rows for each in row.stacks), *(s.stacks for s in spots)):
        if len(stacks) > most:
            whole.append(stacks)
            if not fits(most):
                whole.pop()
    return arranged(most)


def _chips(stacks: Sequence[Stack], most: int) -> list[list[Chip]]:
    """Each bet with its odds."""
    if len(stacks) > most:
        by_size = sorted(stacks, key=lambda stack: -stack.stake - stack.odds)
        rest = Stack(OTHERS, sum(stack.stake + stack.odds for stack in by_size[most - 1 :]))
        stacks = [*by_size[: most - 1], rest]
    return [
        [Chip(seat, stake), *[Chip(seat, odds, is_odds=True)] * bool(odds)]
        for seat, stake, odds in stacks
    ]


def _number_rows(rows: Sequence[felt.NumberRow], chips_for: Chips) -> Iterator[Arranged]:
    lefts = [RAIL + column * COLUMN for column in range(1, COLUMNS)]
    top = RAIL + NUMBERS
    for left, number in zip(lefts, POINTS, strict=True):
        yield Arranged(number, (left, RAIL, left + COLUMN, top), number=number)
    for row in rows:
        piles = [[chip for bet in chips_for(each) for chip in bet] for each in row.stacks]
        bottom = top + CHIP * max(map(len, piles)) + 2 * PADDING
        yield Arranged(row.title, (RAIL, top, RAIL + COLUMN, bottom))
        for left, number, pile in zip(lefts, POINTS, piles, strict=True):
            chips = _places([[chip] for chip in pile], left + COLUMN / 2, top + PADDING)
            yield Arranged(None, (left, top, left + COLUMN, bottom), chips, number)
        top = bottom


def _flowing(spots: Sequence[Spot], chips_for: Chips, top: float) -> Iterator[Arranged]:
    """Each box goes in the first row that has room, and a row's boxes share its width."""
    rows: list[list[tuple[Spot, list[list[Chip]], int]]] = []
    for spot in spots:
        lines = _in_lines(chips_for(spot.stacks))
        span = max([1 + spot.is_wide, *map(len, lines)])
        roomy = (row for row in rows if sum(taken for *_, taken in row) + span <= COLUMNS)
        if (row := next(roomy, None)) is None:
            rows.append(row := [])
        row.append((spot, lines, span))
    for row in rows:
        left, unit = float(RAIL), COLUMNS * COLUMN / sum(span for *_, span in row)
        bottom = top + TITLE + CHIP * max(1, *(len(lines) for _, lines, _ in row)) + 2 * PADDING
        for spot, lines, span in row:
            chips = _places(lines, left + span * unit / 2, top + TITLE + PADDING)
            yield Arranged(spot.title, (left, top, left + span * unit, bottom), chips)
            left += span * unit
        top = bottom


def _in_lines(bets: Sequence[list[Chip]]) -> list[list[Chip]]:
    lines: list[list[Chip]] = []
    for bet in bets:
        if not lines or len(lines[-1]) + len(bet) > COLUMNS:
            lines.append([])
        lines[-1] += bet
    return lines


def _places(lines: Sequence[Sequence[Chip]], middle: float, top: float) -> list[tuple[Chip, Point]]:
    return [
        (chip, (middle + COLUMN * (index - (len(line) - 1) / 2), top + CHIP * (number + 0.5)))
        for number, line in enumerate(lines)
        for index, chip in enumerate(line)
    ]


def draw(table: Craps, names: Mapping[Seat, Text], language: Language) -> tuple[bytes, bool]:
    arranged, initials = arrange(table), felt.initials(table, names)
    height = ceil(arranged[-1].box[3]) + RAIL
    canvas = Canvas(WIDTH, height, WOOD, language)
    canvas.box((RAIL, RAIL, WIDTH - RAIL, height - RAIL), FELT, radius=0)
    colours = dict(zip(initials, COLOURS, strict=False)) | {OTHERS: GREY}
    for title, box, chips, number in arranged:
        is_point = number is not None and number == table.point
        is_puck = is_point and title is not None
        canvas.box(box, WHITE if is_puck else LIT if is_point else None, CHALK, radius=0)
        if title is not None:
            left, top, right, bottom = box
            at = ((left + right) / 2, top + PADDING + TITLE / 2 if chips else (top + bottom) / 2)
            size, ink = 46 if number else TITLE_SIZE, DARK if is_puck else CHALK
            canvas.fitted_text(at, title, size, ink, right - left - 8)
        for chip, centre in chips:
            _chip(canvas, chip, centre, colours[chip.seat], initials.get(chip.seat, ""))
    _puck(canvas, table.point)
    return canvas.png(), any(chip.seat == OTHERS for each in arranged for chip, _ in each.chips)


def _chip(canvas: Canvas, chip: Chip, centre: Point, colour: str, initial: str) -> None:
    """Odds are hollow, and bear a plus where their bet has its owner's initial."""
    (x, y), across, down = centre, COLUMN / 2 - 4, CHIP / 2 - 1
    box, ink = (x - across, y - down, x + across, y + down), colour if chip.is_odds else DARK
    canvas.box(box, DARK if chip.is_odds else colour, ink, radius=CHIP // 2 - 1)
    mark = "+" if chip.is_odds else initial and f"{initial} "
    canvas.fitted_text(centre, concat(mark, _short(chip.amount)), AMOUNT_SIZE, ink, 2 * across - 12)


def _puck(canvas: Canvas, point: int | None) -> None:
    word = say_as("puck", "on") if point else say_as("puck", "off")
    ground, ink = (WHITE, DARK) if point else (DARK, WHITE)
    box = (RAIL + 8, RAIL + 6, RAIL + COLUMN - 8, RAIL + NUMBERS - 6)
    canvas.box(box, ground, ink, radius=NUMBERS // 2 - 6)
    centre = (RAIL + COLUMN / 2, RAIL + NUMBERS / 2)
    canvas.fitted_text(centre, Adjusted(word, str.upper), 30, ink, COLUMN - 36)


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
