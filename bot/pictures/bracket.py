"""A knockout's bracket, from the first round on the left to the final on the right."""

from collections.abc import Mapping

from bot.games.contract import Seat
from bot.games.knockout import Knockout
from bot.games.knockout.bracket import FINAL, Pairing, rounds_after
from bot.games.knockout.narration import ROUNDS
from bot.pictures.canvas import COLOURS, GRID, GROUND, INK, Canvas, printable
from bot.text.languages import Language
from bot.text.messages import Text, say_as

COLUMN, BOX, ROW, GAP, MARGIN, HEADING = 236, 216, 28, 10, 14, 44
SEED_WIDTH, SCORE_WIDTH, LETTERS, SIZE = 28, 44, 18, 19
PANEL, FADED, THROUGH, CHAMPION = "#30343c", "#9aa0ab", COLOURS[2], COLOURS[5]
BYE = say_as("bracket", "bye")


def draw(state: Knockout, names: Mapping[Seat, Text], language: Language) -> bytes:
    pairings = state.pairings
    rounds = ROUNDS[: pairings[0].rounds_left + 1]
    height = (len(pairings) + 1) // 2 * (2 * ROW + GAP)
    width = 2 * MARGIN + len(rounds) * COLUMN - (COLUMN - BOX)
    canvas = Canvas(width, HEADING + height + MARGIN, GROUND, language)

    def left_middle(number: int) -> tuple[float, float]:
        rounds_left = rounds_after(number)
        down = (number - 2**rounds_left + 0.5) / 2**rounds_left
        return MARGIN + (len(rounds) - 1 - rounds_left) * COLUMN, HEADING + height * down

    for rounds_left, name in enumerate(rounds):
        x, _ = left_middle(2**rounds_left)
        canvas.fitted_text((x + BOX / 2, HEADING / 2), name, SIZE + 1, INK, BOX)
    for pairing in pairings:
        x, y = left_middle(pairing.number)
        if pairing.number != FINAL:
            onward, next_y = left_middle(pairing.number // 2)
            between = (x + BOX + onward) / 2
            canvas.line([(x + BOX, y), (between, y), (between, next_y), (onward, next_y)], GRID, 2)
        canvas.box((x, y - ROW, x + BOX, y + ROW), PANEL, COLOURS[0] if pairing.is_open else None)
        for seat, middle in zip(pairing.sides, (y - ROW / 2 + 1, y + ROW / 2 - 1), strict=True):
            if seat is not None:
                _player(canvas, state, pairing, seat, names[seat], x, middle)
            elif pairing.rounds_left == len(rounds) - 1:
                canvas.text((x + SEED_WIDTH + 6, middle), BYE, SIZE, FADED)
    return canvas.png()


def _player(
    canvas: Canvas, state: Knockout, pairing: Pairing, seat: Seat, name: Text, x: float, y: float
) -> None:
    verdict, colour = pairing.verdict, FADED if seat in state.out else INK
    has_won = bool(verdict and verdict.winner == seat)
    if has_won:
        colour = CHAMPION if pairing.number == FINAL and state.champions else THROUGH
    canvas.text((x + SEED_WIDTH, y), state.seeds.index(seat) + 1, SIZE - 4, FADED, "rm")
    room = BOX - SEED_WIDTH - SCORE_WIDTH - 12
    canvas.fitted_text((x + SEED_WIDTH + 6, y), printable(name, LETTERS), SIZE, colour, room, "lm")
    if verdict and verdict.score:
        canvas.fitted_text(
            (x + BOX - 6, y), verdict.score[not has_won], SIZE, colour, SCORE_WIDTH, "rm"
        )
