"""What the daily puzzle and practice both show: a position, and how an answer did."""

from collections.abc import Sequence
from math import ceil
from random import Random

from bot.coach.puzzle import GAME, Move, Position, lesson
from bot.text.markup import bold, lines
from bot.text.messages import Text, concat, say, say_as
from bot.text.numbers import percent
from cogs.common.cards.board_parts import DICE_ACROSS, Emojis, dice_row, score_bar
from cogs.common.cards.components import DIE, Button, Style
from cogs.common.cards.custom_id import CustomId

VERDICTS: dict[tuple[bool, Move], Text] = {
    (True, "roll"): say("✅ Right: rolling is better."),
    (True, "hold"): say("✅ Right: holding is better."),
    (False, "roll"): say("❌ You held, but rolling is better."),
    (False, "hold"): say("❌ You rolled, but holding is better."),
}


def asking(
    position: Position,
    marks: Sequence[bool],
    length: int,
    emojis: Emojis,
    roll: CustomId,
    hold: CustomId,
) -> tuple[list[Text], list[Button]]:
    """`length` is how many positions there are in all."""
    target, own, rival, total = position.situation
    question = bold(say("Roll or hold?"))
    if target != GAME.target:
        question = bold(say("The target is {target}. Roll or hold?", target=target))
    asked = [
        concat(bold(say("Position {number}", number=len(marks) + 1)), " ", squares(marks, length)),
        dice_row(emojis, _faces(position)[-DICE_ACROSS:]),
        concat(score_bar(emojis, own, total, target), " ", say("You: {score}", score=own)),
        concat(score_bar(emojis, rival, 0, target), " ", say("Opponent: {score}", score=rival)),
        say(
            "You have {score}, your opponent has {rival}, and your turn total is {total}.",
            score=own,
            rival=rival,
            total=total,
        ),
        question,
    ]
    return asked, [
        Button(say_as("button", "Roll"), roll, Style.primary, emoji=DIE),
        Button(say_as("button", "Hold {total}", total=total), hold, Style.success),
    ]


def grade(position: Position, is_right: bool) -> Text:
    chances = say(
        "At {score} against {rival}, with {total} at risk, your chance of winning was {roll} by "
        "rolling and {hold} by holding.",
        score=position.score,
        rival=position.rival,
        total=position.turn_total,
        roll=percent(position.roll, 1),
        hold=percent(position.hold, 1),
    )
    return lines(bold(VERDICTS[is_right, position.best]), chances, lesson(position))


def squares(marks: Sequence[bool], length: int) -> str:
    """They tell right from wrong, and never roll from hold."""
    return "".join(["🟩" if mark else "🟥" for mark in marks]).ljust(length, "⬜")


def score(marks: Sequence[bool]) -> Text:
    return say("{right} of {asked}", right=sum(marks), asked=len(marks))


def _faces(position: Position) -> list[int]:
    """Dice that could have made its turn total. Everyone sees the same."""
    total, chance = position.turn_total, Random(str(position[:3]))
    faces = [2] * max(ceil(total / 6), min(total // 4, DICE_ACROSS))
    while sum(faces) < total:
        faces[chance.choice([at for at, face in enumerate(faces) if face < 6])] += 1
    return faces
