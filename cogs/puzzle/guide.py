"""How the daily puzzle is explained and ranked in Discord."""

from bot.coach.puzzle import POSITIONS
from bot.community import daily
from bot.community.standings import PlayerStats
from bot.text.markup import bullets, paragraphs
from bot.text.messages import Text, say, say_as, say_count
from cogs.common.base.guide import Guide, HelpScreen, Ranking, WayIn
from cogs.puzzle.cards import OpenPuzzle, streak_line
from data.standings import Totals

TITLE = say_as("game", "Daily puzzle")


def _how_it_works(*_: object) -> Text:
    return paragraphs(
        say(
            "`/pig daily` privately shows five moments from games of Pig for two. At each, would "
            "you roll or hold? The game is solved, so you learn at once which move wins more "
            "often, and why."
        ),
        bullets(
            say("Everyone gets the same five. New ones come at midnight UTC."),
            say("You have one try a day, wherever you ask. You can stop and go on later that day."),
            say("Finishing adds a day to your **streak**, which survives one missed day."),
            say("**Share** posts your score as squares, which give no answer away."),
            say(
                "Your score counts in each server where you use `/pig daily` that day, for "
                "`/leaderboard game:daily`."
            ),
        ),
    )


def _right_answers(totals: Totals) -> Text:
    return say_count(
        "{right} of {asked} right, in {count} puzzle",
        "{right} of {asked} right, in {count} puzzles",
        totals.played,
        right=totals.won,
        asked=totals.played * POSITIONS,
    )


def _stats(stats: PlayerStats) -> list[Text]:
    told, days = [_right_answers(stats.totals)] if stats.totals else [], stats.career.puzzle_streak
    return [*told, streak_line(days)] if days else told


GUIDE = Guide(
    name=daily.NAME,
    title=TITLE,
    pitch=say("🧩 **Daily puzzle**: five moments from Pig. Would you roll or stop?"),
    ways_in=[WayIn(say_as("button", "Daily puzzle"), OpenPuzzle())],
    screens={daily.NAME: HelpScreen(say("How the daily puzzle works"), _how_it_works)},
    start_command="/pig daily",
    how_it_ranks=say("The daily puzzle ranks by right answers."),
    rankings={
        "wins": Ranking(
            say("Daily puzzle leaderboard"),
            say("By right answers, added up over the season."),
            _right_answers,
        )
    },
    stats=_stats,
)
