"""The daily puzzle's private card, and the line that shares a result."""

from collections.abc import Sequence
from math import ceil
from random import Random

from bot.coach.puzzle import GAME, POSITIONS, Move, Position, lesson
from bot.community import daily
from bot.community.daily import Result, Try
from bot.engine.days import date_of
from bot.text.durations import DAY
from bot.text.markup import bold, lines, small
from bot.text.messages import Text, concat, say, say_as, say_count
from bot.text.numbers import decimals, percent
from cogs.common.cards.board_parts import DICE_ACROSS, Emojis, dice_row, new_best, score_bar
from cogs.common.cards.card import GOLD, PINK, Card
from cogs.common.cards.components import DIE, Button, Style
from cogs.common.cards.custom_id import CustomId

VERDICTS: dict[tuple[bool, Move], Text] = {
    (True, "roll"): say("✅ Right: rolling is better."),
    (True, "hold"): say("✅ Right: holding is better."),
    (False, "roll"): say("❌ You held, but rolling is better."),
    (False, "hold"): say("❌ You rolled, but holding is better."),
}


class OpenPuzzle(CustomId, frozen=True):
    prefix = "daily:open"


class Answer(CustomId, frozen=True):
    prefix = "daily:answer"
    move: Move
    day: int
    number: int  # Of the position, from 0.


class Share(CustomId, frozen=True):
    prefix = "daily:share"
    day: int


def question(so_far: Try, emojis: Emojis, notice: Text | None) -> Card:
    number = len(so_far.marks)
    position = so_far.positions[number]
    score, rival, total = position.score, position.rival, position.turn_total
    asked = [
        concat(bold(say("Position {number}", number=number + 1)), " ", _squares(so_far.marks)),
        dice_row(emojis, _faces(position)),
        concat(score_bar(emojis, score, total, GAME.target), " ", say("You: {score}", score=score)),
        concat(
            score_bar(emojis, rival, 0, GAME.target), " ", say("Opponent: {score}", score=rival)
        ),
        say(
            "You have {score}, your opponent has {rival}, and your turn total is {total}.",
            score=score,
            rival=rival,
            total=total,
        ),
        bold(say("Roll or hold?")),
    ]
    hold = say_as("button", "Hold {total}", total=position.turn_total)
    buttons = [
        Button(
            say_as("button", "Roll"), Answer("roll", so_far.day, number), Style.primary, emoji=DIE
        ),
        Button(hold, Answer("hold", so_far.day, number), Style.success),
    ]
    first = (
        _grade(so_far)
        if number
        else say(
            "Five moments from games of Pig for two, to 100. A 1 loses the turn total, and holding "
            "banks it. Pick the move that wins more often. You have one try a day."
        )
    )
    return Card(lambda _: [[first], asked], _title(so_far.day), PINK, rows=[buttons], notice=notice)


def ending(finished: Try, result: Result, name: Text, notice: Text | None) -> Card:
    told = [concat("## ", _score(finished)), _squares(finished.marks), _streak(result.streak)]
    if result.is_a_new_best:
        told.append(new_best(daily.LONGEST_STREAK, result.streak, name))
    if result.scores:
        told.append(_server(result.scores))
    tomorrow = f"<t:{(finished.day + 1) * DAY}:R>"
    told.append(
        say("The next puzzle comes {when}. A streak survives one missed day.", when=tomorrow)
    )
    share = Button(say_as("button", "Share"), Share(finished.day), Style.primary)
    footer = say("To see who is ahead, use `/leaderboard game:daily`.")
    parts = [[_grade(finished)], told]
    return Card(lambda _: parts, _title(finished.day), GOLD, footer, [[share]], notice=notice)


def shared(finished: Try, streak: int, name: Text) -> Card:
    return Card(
        lines(
            concat(bold(name), " · ", _title(finished.day)),
            concat(_squares(finished.marks), " ", bold(_score(finished)), " · ", _streak(streak)),
            small(say("Try it with `/pig daily`.")),
        )
    )


def _faces(position: Position) -> list[int]:
    """Dice that could have made its turn total. Everyone sees the same."""
    total, chance = position.turn_total, Random(str(position[:3]))
    faces = [2] * max(ceil(total / 6), min(total // 4, DICE_ACROSS))
    while sum(faces) < total:
        faces[chance.choice([at for at, face in enumerate(faces) if face < 6])] += 1
    return faces


def _title(day: int) -> Text:
    return say("Daily puzzle {date}", date=date_of(day).isoformat())


def _squares(marks: Sequence[bool]) -> str:
    """They tell right from wrong, and never roll from hold."""
    return "".join(["🟩" if mark else "🟥" for mark in marks]).ljust(POSITIONS, "⬜")


def _score(finished: Try) -> Text:
    return say("{right} of {asked}", right=finished.score, asked=POSITIONS)


def _streak(days: int) -> Text:
    return say_count("🔥 Streak: {count} day", "🔥 Streak: {count} days", days)


def _grade(so_far: Try) -> Text:
    """Of the latest answer."""
    position: Position = so_far.positions[len(so_far.marks) - 1]
    chances = say(
        "At {score} against {rival}, with {total} at risk, your chance of winning was {roll} by "
        "rolling and {hold} by holding.",
        score=position.score,
        rival=position.rival,
        total=position.turn_total,
        roll=percent(position.roll, 1),
        hold=percent(position.hold, 1),
    )
    return lines(bold(VERDICTS[so_far.marks[-1], position.best]), chances, lesson(position))


def _server(scores: dict[int, int]) -> Text:
    people = sum(scores.values())
    if people == 1:
        return say("You are the first in this server to finish it today.")
    average = sum(score * count for score, count in scores.items()) / people
    return lines(
        say_count(
            "In this server, {count} person has finished it, with {average} right on average.",
            "In this server, {count} people have finished it, with {average} right on average.",
            people,
            average=decimals(average, 1),
        ),
        say("Perfect scores: {perfect}", perfect=scores.get(POSITIONS, 0)),
    )
