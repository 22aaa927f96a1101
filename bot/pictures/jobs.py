"""The pictures that a worker draws. Pillow is imported there, so the bot itself stays small."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.coach import sitting
from bot.coach.odds import Odds
from bot.coach.review import Review, review
from bot.coach.sitting import SittingReview
from bot.games.contract import Seat
from bot.games.craps.state import Craps
from bot.games.knockout import Knockout
from bot.games.pig.narration import with_computers
from bot.text.languages import Language
from bot.text.messages import Text
from data.logs import Log
from data.sittings import TableLogs


def review_with_chart(
    log: Log, odds: Odds, people: Mapping[Seat, Text], language: Language
) -> tuple[Review, bytes]:
    from bot.pictures import chart

    result = review(log, odds)
    names = with_computers(result.final, people.__getitem__)
    return result, chart.draw(result, names, language)


def sitting_with_chart(read: TableLogs, language: Language) -> tuple[SittingReview, bytes] | None:
    from bot.pictures import credits_chart

    result = sitting.review(read)
    return result and (result, credits_chart.draw(result, language))


def draw_ratings(ratings: Sequence[float], first: date, last: date, language: Language) -> bytes:
    from bot.pictures import rating_chart

    return rating_chart.draw(ratings, first, last, language)


def draw_layout(table: Craps, names: Mapping[Seat, Text], language: Language) -> tuple[bytes, bool]:
    """With whether any chip sums up several bets."""
    from bot.pictures import layout

    return layout.draw(table, names, language)


def draw_bracket(state: Knockout, names: Mapping[Seat, Text], language: Language) -> bytes:
    from bot.pictures import bracket

    return bracket.draw(state, names, language)
