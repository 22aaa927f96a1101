"""Hints and reviews."""

from decimal import Decimal

from bot.coach.odds import Choice, is_estimate
from bot.coach.review import Mistake, Report, Review
from bot.games.contract import Names
from bot.games.pig.state import Pig
from bot.text.markup import bold, bullets, lines, sentences
from bot.text.messages import Text, concat, say, say_as, say_count
from bot.text.numbers import Number, decimals, percent
from cogs.common.card import PINK, Card, Upload
from cogs.common.fitting import EMBED_LIMIT, Fitted

VERDICTS = {
    "roll": say_as("hint", "Roll."),
    "hold": say_as("hint", "Hold."),
    "either": say("Roll or hold: they are equally good."),
}


def hint(game: Pig, choice: Choice) -> Card:
    def worth(value: float) -> Text:
        if len(game.players) > 1:
            return say("{chance} chance of winning", chance=percent(value, 1))
        return say_count(
            "{count} more turn after this one, on average",
            "{count} more turns after this one, on average",
            decimals(abs(value), 2),
        )

    verdict = bold(VERDICTS[choice.best])
    return Card(
        lines(
            sentences(verdict, say("This is an estimate.")) if is_estimate(game) else verdict,
            say("Rolling: {worth}", worth=worth(choice.roll)),
            say("Holding: you have to roll first")
            if choice.hold is None
            else say("Holding: {worth}", worth=worth(choice.hold)),
        )
    )


def review_card(review: Review, chart: bytes, name: Names, plain_name: Names) -> Card:
    winner = review.final.winner
    text = [say("Nobody won.") if winner is None else bold(say("{name} won.", name=name(winner)))]
    for number, report in enumerate(review.reports, 1):
        heading = bold(concat(number, ". ", name(report.seat)))
        text += ["", concat(heading, " · ", _accuracy(report)), _account(report, review.solo)]
        worst = report.mistakes[: 3 if len(review.reports) <= 3 else 1]
        text += [bullets(_mistake(mistake)) for mistake in worst]
    footer = say(
        "Luck is what the dice gave. Skill is what the others' errors gave, less your own."
    )
    if review.solo:
        footer = say("Alone, best play means the fewest turns on average.")
    title = say("Pig review (an estimate)") if review.estimate else say("Pig review")
    upload = Upload("review.png", chart, _alt_text(review, plain_name))
    return Card(Fitted(text, EMBED_LIMIT), title, PINK, footer, upload=upload)


def _accuracy(report: Report) -> Text:
    if not report.decisions:
        return say("no decisions to make")
    return say(
        "{share} best decisions ({best} of {decisions})",
        share=percent(report.best / report.decisions),
        best=report.best,
        decisions=report.decisions,
    )


def _account(report: Report, solo: bool) -> Text:
    def in_unit(number: Number) -> Text:
        return say_count("{count} turn", "{count} turns", number) if solo else concat(number, "%")

    # Rounded so that the figures shown add up as well.
    scale = -10 if solo else 1000
    start, skill, result = (round(x * scale) for x in (report.start, report.skill, report.result))
    return say(
        "Start {start}, luck {luck}, skill {skill}, result {result}",
        start=in_unit(decimals(start / 10, 1)),
        luck=Number((result - start - skill) / 10, "+,.1f"),
        skill=Number(skill / 10, "+,.1f"),
        result=in_unit(Number(Decimal(result) / 10, ",f")),
    )


def _mistake(mistake: Mistake) -> Text:
    total, score, rival = mistake.turn_total, mistake.score, mistake.rival_score
    if rival is None:
        turns = _small(mistake.cost, 2)
        if mistake.move == "roll":
            return say(
                "rolled on {total} at {score}; holding would save {turns} turns on average",
                total=total,
                score=score,
                turns=turns,
            )
        return say(
            "held on {total} at {score}; rolling would save {turns} turns on average",
            total=total,
            score=score,
            turns=turns,
        )
    gain = _small(mistake.cost * 100, 1)
    if mistake.move == "roll":
        return say(
            "rolled on {total} at {score} to {rival}; holding was worth {gain} points of winning "
            "chance",
            total=total,
            score=score,
            rival=rival,
            gain=gain,
        )
    return say(
        "held on {total} at {score} to {rival}; rolling was worth {gain} points of winning chance",
        total=total,
        score=score,
        rival=rival,
        gain=gain,
    )


def _small(value: float, places: int) -> Text:
    """Always with decimals, so the noun after it has one form."""
    if round(value, places):
        return decimals(value, places)
    return say("under {number}", number=decimals(10**-places, places))


def _alt_text(review: Review, name: Names) -> Text:
    if review.solo:
        report = review.reports[0]
        return say(
            "Line chart of the expected number of turns, move by move, from {start} to {result}.",
            start=decimals(-report.start, 1),
            result=decimals(-report.result, 1),
        )
    curves = (
        say(
            "{name}: {start} to {result}, peak {peak}.",
            name=name(report.seat),
            start=percent(report.start),
            result=percent(report.result),
            peak=percent(max(report.curve)),
        )
        for report in review.reports
    )
    if review.estimate:
        return sentences(say("Line chart of each player's estimated chance of winning."), *curves)
    return sentences(say("Line chart of each player's chance of winning."), *curves)
