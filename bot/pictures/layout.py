"""The Craps layout with everyone's chips, upright for a phone."""

from collections import defaultdict
from collections.abc import Mapping
from math import ceil

from bot.games.contract import Seat
from bot.games.craps.bets import BETS, POINTS
from bot.games.craps.state import Craps, Wager
from bot.games.credits import CREDIT
from bot.pictures.canvas import COLOURS, Box, Canvas, printable
from bot.text.messages import Adjusted, Language, Text, concat, say_as

WIDTH, MARGIN, CAPTION, CHIP = 720, 12, 38, 50
FELT, CHALK, DARK = "#14553a", "#e9f2e6", "#15181c"
LEGEND_ROW = 40

ROWS = (
    [str(point) for point in POINTS],
    [f"no {point}" for point in POINTS],
    ["come", "don't come"],
    ["field", "hardways"],
    ["one roll", "shooter bets"],
    ["pass", "don't pass"],
)
CAPTIONS: dict[str, Text] = {
    **{str(point): point for point in POINTS},
    **{f"no {point}": say_as("layout", "no {point}", point=point) for point in POINTS},
    **{name: BETS[name].title for name in ("come", "don't come", "field", "pass", "don't pass")},
    "hardways": say_as("layout", "hardways"),
    "one roll": say_as("layout", "one roll"),
    "shooter bets": say_as("layout", "shooter bets"),
}


def area_of(wager: Wager) -> str:
    bet = wager.bet
    if bet.travels and (bet.is_line or not wager.number):
        return bet.name
    if bet.when == "new shooter":
        return "shooter bets"
    if bet.name.startswith("hard"):
        return "hardways"
    if wager.number or bet.behind or bet.number:
        against = bet.name.startswith(("lay", "don't"))
        return f"{'no ' * against}{wager.number or bet.name.split()[-1]}"
    return "field" if bet.name == "field" else "one roll"


def draw(table: Craps, names: Mapping[Seat, Text], language: Language) -> bytes:
    stacks: dict[str, dict[Seat, int]] = defaultdict(lambda: defaultdict(int))
    for wager in table.wagers:
        stacks[area_of(wager)][wager.seat] += wager.stake // CREDIT
    colours = {player.seat: COLOURS[index] for index, player in enumerate(table.players)}
    boxes: dict[str, Box] = {}
    top: float = MARGIN
    for row in ROWS:
        width = (WIDTH - 2 * MARGIN) / len(row)
        deepest = max(ceil(len(stacks[area]) / _across(width)) for area in row)
        bottom = top + CAPTION + CHIP * max(1, deepest) + 6
        for column, area in enumerate(row):
            boxes[area] = (MARGIN + column * width, top, MARGIN + (column + 1) * width, bottom)
        top = bottom
    canvas = Canvas(WIDTH, int(top) + MARGIN + LEGEND_ROW * ceil(len(colours) / 2), FELT, language)
    for area, box in boxes.items():
        is_point = area == str(table.point)
        canvas.box(box, "#1f7a53" if is_point else None, CHALK, radius=2)
        caption = say_as("layout", "{point} on", point=area) if is_point else CAPTIONS[area]
        canvas.text(
            ((box[0] + box[2]) / 2, box[1] + 22), Adjusted(caption, str.upper), 28, CHALK, "mm"
        )
        _chips(canvas, box, [(colours[seat], stake) for seat, stake in stacks[area].items()])
    for index, (seat, colour) in enumerate(colours.items()):
        row_number, column = divmod(index, 2)
        x, y = 34 + column * WIDTH // 2, top + 28 + row_number * LEGEND_ROW
        canvas.disc((x, y), 14, colour, DARK)
        canvas.text((x + 24, y), concat(index + 1, ". ", printable(names[seat], 16)), 28, CHALK)
    return canvas.png()


def _across(width: float) -> int:
    return int((width - 8) // CHIP)


def _chips(canvas: Canvas, box: Box, chips: list[tuple[str, int]]) -> None:
    across = _across(box[2] - box[0])
    left = (box[0] + box[2] - CHIP * (min(across, len(chips)) - 1)) / 2
    for index, (colour, stake) in enumerate(chips):
        row, column = divmod(index, across)
        centre = (left + CHIP * column, box[1] + CAPTION + CHIP * (row + 0.5))
        text = str(stake)
        if stake >= 1000:
            text = f"{stake // 1000}k" if stake < 10**6 else f"{stake // 10**6}M"
        canvas.disc(centre, CHIP / 2 - 1, colour, DARK)
        canvas.text(centre, text, {1: 28, 2: 28, 3: 22}.get(len(text), 18), DARK, "mm")
