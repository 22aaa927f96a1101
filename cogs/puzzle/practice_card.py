"""A round of practice, on the puzzle's screens."""

from msgspec.structs import replace

from bot.coach.puzzle import POSITIONS, Move, Situation
from bot.community.practice import Round
from bot.text.markup import paragraphs, small
from bot.text.messages import Text, concat, say, say_as, say_count
from cogs.common.cards.board_parts import Emojis
from cogs.common.cards.card import GOLD, PINK, Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.custom_id import CustomId
from cogs.puzzle.screens import asking, grade, score, squares

TITLE = say("Practice")
RIGHT, WRONG = "y", "n"
GONE = say("That position is no longer among your recent mistakes, so here is a new round.")


class PracticeAnswer(CustomId, frozen=True):
    prefix = "practice:answer"
    move: Move
    marks: str  # Of the round so far.
    target: int
    score: int
    rival: int
    turn_total: int

    @property
    def situation(self) -> Situation:
        return Situation(self.target, self.score, self.rival, self.turn_total)

    @property
    def so_far(self) -> list[bool]:
        return [mark == RIGHT for mark in self.marks[:POSITIONS]]


class Again(CustomId, frozen=True):
    prefix = "practice:again"


def practice_card(round_: Round, emojis: Emojis, notice: Text | None = None) -> Card:
    marks, answered, coming, left = round_
    first = grade(answered, marks[-1]) if answered else _introduction(bool(coming))
    if coming:
        written = "".join(RIGHT if mark else WRONG for mark in marks)
        roll = PracticeAnswer("roll", written, *coming[0].situation)
        length, hold = len(marks) + len(coming), replace(roll, move="hold")
        asked, buttons = asking(coming[0], marks, length, emojis, roll, hold)
        return Card(lambda _: [[first], asked], TITLE, PINK, rows=[buttons], notice=notice)
    if not answered:
        return Card(first, TITLE, PINK)
    what_next: Text = say("You have put every recent mistake right.")
    if left:
        what_next = say_count(
            "{count} position is left to practise, counting any that you got wrong.",
            "{count} positions are left to practise, counting any that you got wrong.",
            left,
        )
    told = [concat("## ", score(marks)), squares(marks, len(marks)), what_next]
    again = Button(say_as("button", "Another round"), Again(), Style.primary)
    return Card(lambda _: [[first], told], TITLE, GOLD, rows=[[again] * bool(left)])


def _introduction(has_any: bool) -> Text:
    if has_any:
        return say(
            "These are your costliest recent mistakes. Pick the move that wins more often. One "
            "that you get right does not come back, and nothing here is ranked."
        )
    source = say(
        "Mistakes come from your recent classic games for two here, on six sides, against a person "
        "or a computer. `/play` starts one."
    )
    return paragraphs(say("You have no mistakes to practise."), small(source))
