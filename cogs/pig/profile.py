"""Pig's figures in words, on leaderboards and in `/stats`."""

from bot.community.career import Career
from bot.community.standings import LEAST_DECISIONS, Order, PlayerStats
from bot.games.pig.narration import COMPUTERS
from bot.text.markup import sentences, small
from bot.text.messages import Text, join, say, say_count
from bot.text.numbers import percent
from cogs.common.base.guide import Ranking
from cogs.common.cards.results import rating
from data.standings import Skill, Totals

# What it gives away in a game, against perfect play and against itself. See docs/coach.md.
HOLDING_AT_20 = (0.04, 0.06)
ENOUGH_DECISIONS = say_count(
    "The share of best decisions, with a minimum of {count} decision.",
    "The share of best decisions, with a minimum of {count} decisions.",
    LEAST_DECISIONS,
)
RATED = say("From classic games between people, on six sides, to 100 or more.")


def _wins(totals: Totals) -> Text:
    return say_count(
        "{count} win ({contested} against people)",
        "{count} wins ({contested} against people)",
        totals.won,
        contested=totals.contested,
    )


def _rating(skill: Skill) -> Text:
    return say_count(
        "{rating} after {count} game",
        "{rating} after {count} games",
        skill.games,
        rating=rating(skill.rating),
    )


def _accuracy(skill: Skill) -> Text:
    accuracy = say_count(
        "{share} of {count} decision",
        "{share} of {count} decisions",
        skill.decisions,
        share=percent(skill.accuracy, 1),
    )
    return say("{accuracy}, partly an estimate", accuracy=accuracy) if skill.estimated else accuracy


RANKINGS: dict[Order, Ranking] = {
    "wins": Ranking(say("Pig leaderboard"), say("Wins against people rank first."), _wins),
    "rating": Ranking(say("Pig rating"), RATED, _rating),
    "accuracy": Ranking(say("Pig accuracy"), sentences(ENOUGH_DECISIONS, RATED), _accuracy),
}


def profile(stats: PlayerStats) -> list[Text]:
    return [*_season(stats), *_career(stats.career)]


def _season(stats: PlayerStats) -> list[Text]:
    totals, skill, told = stats.totals, stats.skill, list[Text]()
    if totals:
        games = say_count("{count} game", "{count} games", totals.played)
        told.append(join(", ", [games, _wins(totals)]))
    if skill:
        told.append(say("Rating: {rating}", rating=_rating(skill)))
    if stats.place:
        told.append(say("Place in this server, by rating: {place}", place=stats.place))
    if skill and skill.decisions:
        told.append(say("Accuracy: {accuracy}", accuracy=_accuracy(skill)))
    how = say(
        "Rating and accuracy come from classic games between people, on six sides, to 100 or more."
    )
    return [*told, small(sentences(say("No rated game yet."), how))] if told and not skill else told


def _career(career: Career) -> list[Text]:
    told: list[Text] = [
        say(
            "Against {bot}, all time: {wins}, {losses}",
            bot=title,
            wins=say_count("{count} win", "{count} wins", score.won),
            losses=say_count("{count} loss", "{count} losses", score.lost),
        )
        for level, title in COMPUTERS.items()
        if (score := career.against_computers.get(level))
    ]
    if not (lately := career.lately):
        return told
    figures = [
        say_count(
            "**{chance}** lately ({count} game)",
            "**{chance}** lately ({count} games)",
            lately.games,
            chance=percent(lately.per_game, 1),
        )
    ]
    if before := career.before:
        figures.append(
            say_count(
                "{chance} before ({count} game)",
                "{chance} before ({count} games)",
                before.games,
                chance=percent(before.per_game, 1),
            )
        )
    least, most = map(percent, HOLDING_AT_20)
    scale = say(
        "That adds up every mistake in a classic game for two. Perfect play is 0, and always "
        "holding at 20 is {least} to {most}.",
        least=least,
        most=most,
    )
    given_away = say("Winning chance given away per game: {figures}", figures=join(", ", figures))
    return [*told, given_away, small(scale)]
