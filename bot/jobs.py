"""The workers' entry points. Each imports what it needs, so that the bot itself stays small."""

from collections.abc import Mapping

from bot.coach.odds import Odds, Solution
from bot.coach.review import Review, review
from bot.games.contract import Seat
from bot.games.craps.state import Craps
from bot.games.pig.narration import with_computers
from bot.record import Record
from data.standings import Skill


def solve(size: int, sides: int) -> Solution:
    from bot.coach import solver

    return solver.solve(size, sides)


def review_with_chart(record: Record, odds: Odds) -> tuple[Review, bytes]:
    from bot.pictures import chart

    result = review(record, odds)
    names = with_computers(result.final, record.players.__getitem__)
    return result, chart.draw(result, names) if result.reports else b""


def rate(record: Record, odds: Odds, old: Mapping[Seat, Skill | None]) -> dict[Seat, Skill]:
    from bot.coach import skill

    return skill.after_game(review(record, odds), old)


def draw_layout(table: Craps, names: Mapping[Seat, str]) -> bytes:
    from bot.pictures import layout

    return layout.draw(table, names)
