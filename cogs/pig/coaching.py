"""Hints and reviews."""

from bot.coach.odds import Choice, is_estimate
from bot.coach.review import Mistake, Report, Review
from bot.games.contract import Names
from bot.games.pig.state import Pig
from cogs.common.card import EMBED_LIMIT, Card, Upload, fit
from cogs.pig.board import PINK

ADVICE = {"roll": "Roll.", "hold": "Hold.", "either": "Roll or hold: they are equally good."}


def hint(game: Pig, choice: Choice) -> Card:
    def worth(value: float) -> str:
        if len(game.players) == 1:
            return f"{abs(value):.2f} more turns after this one, on average"
        return f"{value:.1%} chance of winning"

    lines = [
        f"**{ADVICE[choice.best]}**" + (" This is an estimate." if is_estimate(game) else ""),
        f"Rolling: {worth(choice.roll)}",
        f"Holding: {'not before a roll' if choice.hold is None else worth(choice.hold)}",
    ]
    return Card("\n".join(lines))


def review_card(review: Review, chart: bytes, name: Names, plain_name: Names) -> Card:
    winner = review.final.winner
    lines = ["Nobody won." if winner is None else f"**{name(winner)} won.**"]
    for number, report in enumerate(review.reports, 1):
        lines += ["", f"**{number}. {name(report.seat)}** · {_accuracy(report)}"]
        lines.append(_account(report, review.solo))
        shown = report.mistakes[: 3 if len(review.reports) <= 3 else 1]
        lines += [f"- {_mistake(mistake)}" for mistake in shown]
    footer = "Luck is what the dice gave. Skill is what the others' errors gave, less your own."
    if review.solo:
        footer = "Alone, best play means the fewest turns on average."
    title = "Pig review (an estimate)" if review.estimate else "Pig review"
    upload = Upload("review.png", chart, _alt_text(review, plain_name))
    return Card(fit(lines, EMBED_LIMIT), title, PINK, footer, upload=upload)


def _accuracy(report: Report) -> str:
    if not report.decisions:
        return "no decisions to make"
    return (
        f"{report.best / report.decisions:.0%} best decisions ({report.best} of {report.decisions})"
    )


def _account(report: Report, solo: bool) -> str:
    # Rounded so that the figures shown add up as well.
    scale, unit = (-10, " turns") if solo else (1000, "%")
    start, skill, result = (round(x * scale) for x in (report.start, report.skill, report.result))
    luck = result - start - skill
    return (
        f"Start {start / 10:.1f}{unit}, luck {luck / 10:+.1f}, skill {skill / 10:+.1f}, "
        f"result {result / 10:g}{unit}"
    )


def _mistake(mistake: Mistake) -> str:
    did, better = ("rolled", "holding") if mistake.move == "roll" else ("held", "rolling")
    if mistake.rival_score is None:
        gain = f"would save {_small(mistake.cost, 2)} turns on average"
        return f"{did} on {mistake.turn_total} at {mistake.score}; {better} {gain}"
    return (
        f"{did} on {mistake.turn_total} at {mistake.score} to {mistake.rival_score}; "
        f"{better} was worth {_small(mistake.cost * 100, 1)} points of winning chance"
    )


def _small(value: float, places: int) -> str:
    return f"{value:.{places}f}" if round(value, places) else f"under {10**-places:.{places}f}"


def _alt_text(review: Review, name: Names) -> str:
    if review.solo:
        report = review.reports[0]
        span = f"from {-report.start:.1f} to {-report.result:.1f}"
        return f"Line chart of the expected number of turns, move by move, {span}."
    curves = (
        f"{name(report.seat)}: {report.start:.0%} to {report.result:.0%}, "
        f"peak {max(report.curve):.0%}"
        for report in review.reports
    )
    estimated = "estimated " * review.estimate
    return f"Line chart of each player's {estimated}chance of winning. {'. '.join(curves)}."
