"""How a challenge looks while it is open, and once it is not."""

from functools import partial

from bot.community.challenges import LAPSE_SECONDS, options_of
from bot.games.pig.narration import RULES
from bot.text.durations import duration
from bot.text.languages import Language
from bot.text.markup import dotted, lines, small
from bot.text.messages import Text, concat, say, say_as, say_count
from cogs.common.cards.card import GREY, PINK, Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.people import names_in
from cogs.pig.board import match_length, race_to
from cogs.pig.ids import AnswerChallenge
from data.challenges import Challenge
from data.games import Person

LAPSED = say("This challenge has lapsed.")
NOT_OPEN = say("This challenge is no longer open. It has lapsed, or been answered or withdrawn.")


def offer(
    challenge: Challenge,
    challenger: Person,
    opponent: Person,
    language: Language,
) -> Card:
    options, name = options_of(challenge), names_in({0: challenger, 1: opponent})
    text = [
        small(race_to(options.target, options.variant), match_length(options.games)),
        concat("### ⚔️ ", say("{name} challenges {opponent}", name=name(0), opponent=name(1))),
        say_count(
            "It takes {count} game to win the match.",
            "It takes {count} games to win the match.",
            options.games // 2 + 1,
        ),
        say("Nobody else can join, moves are timed, and leaving gives up the match."),
    ]
    if options.variant != "classic":
        text.append(RULES[options.variant])
    buttons = [
        Button(say_as("button", "Accept"), AnswerChallenge("accept", challenge.id), Style.success),
        Button(say_as("button", "Decline"), AnswerChallenge("decline", challenge.id)),
    ]
    footer = dotted(
        say("open for {time}, at no cost if unanswered", time=duration(LAPSE_SECONDS)),
        say("{name} can press Decline to withdraw it", name=name(0)),
    )
    notice = say("{player}, you have a challenge.", player=f"<@{opponent.id}>")
    unnamed = (Person(challenger.id, None), Person(opponent.id, None))
    return Card(
        lines(*text),
        colour=PINK,
        footer=footer,
        rows=[buttons],
        notice=notice,
        language=language,
        ping=opponent.id,
        without_names=partial(offer, challenge, *unnamed, language),
    )


def declined(challenger: Person, opponent: Person) -> Text:
    name = names_in({0: challenger, 1: opponent})
    return say("{opponent} declined {name}'s challenge.", name=name(0), opponent=name(1))


def lapsed(challenge: Challenge, challenger: Person | None) -> Text:
    if not (challenger and challenge.opponent_name):  # One of them has been forgotten.
        return LAPSED
    opponent = Person(challenge.opponent_id, challenge.opponent_name, challenge.opponent_username)
    name = names_in({0: challenger, 1: opponent})
    return say(
        "{opponent} did not answer {name}'s challenge, so it has lapsed.",
        name=name(0),
        opponent=name(1),
    )


def withdrawn(challenger: Person) -> Text:
    return say("{name} withdrew the challenge.", name=names_in({0: challenger})(0))


def closed(how: Text, language: Language) -> Card:
    return Card(
        how, colour=GREY, footer=say("`/pig challenge` makes a new one."), language=language
    )
