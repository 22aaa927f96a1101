"""The daily puzzle's private card, and the line that shares a result."""

from bot.coach.puzzle import POSITIONS, Move
from bot.community import daily
from bot.community.daily import Result, Try
from bot.engine.days import date_of
from bot.text.durations import DAY
from bot.text.markup import bold, lines, relative_time, small
from bot.text.messages import Text, concat, say, say_as, say_count
from bot.text.numbers import decimals
from cogs.common.cards.board_parts import Emojis, new_best
from cogs.common.cards.card import GOLD, PINK, Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.custom_id import CustomId
from cogs.puzzle.screens import asking, grade, score, squares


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
    roll, hold = Answer("roll", so_far.day, number), Answer("hold", so_far.day, number)
    asked, buttons = asking(so_far.positions[number], so_far.marks, POSITIONS, emojis, roll, hold)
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
    told = [
        concat("## ", score(finished.marks)),
        squares(finished.marks, POSITIONS),
        streak_line(result.streak),
    ]
    if result.is_a_new_best:
        told.append(new_best(daily.LONGEST_STREAK, result.streak, name))
    if result.scores:
        told.append(_server(result.scores))
    tomorrow = relative_time((finished.day + 1) * DAY)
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
            concat(
                squares(finished.marks, POSITIONS),
                " ",
                bold(score(finished.marks)),
                " · ",
                streak_line(streak),
            ),
            small(say("Try it with `/pig daily`.")),
        )
    )


def _title(day: int) -> Text:
    return say("Daily puzzle {date}", date=date_of(day).isoformat())


def streak_line(days: int) -> Text:
    return say_count("🔥 Streak: {count} day", "🔥 Streak: {count} days", days)


def _grade(so_far: Try) -> Text:
    """Of the latest answer."""
    return grade(so_far.positions[len(so_far.marks) - 1], so_far.marks[-1])


def _server(scores: dict[int, int]) -> Text:
    people = sum(scores.values())
    if people == 1:
        return say("You are the first in this server to finish it today.")
    average = sum(right * count for right, count in scores.items()) / people
    return lines(
        say_count(
            "In this server, {count} person has finished it, with {average} right on average.",
            "In this server, {count} people have finished it, with {average} right on average.",
            people,
            average=decimals(average, 1),
        ),
        say("Perfect scores: {perfect}", perfect=scores.get(POSITIONS, 0)),
    )
