"""How a challenge looks while it is open, and once it is not."""

from functools import partial

from bot.community.challenges import OPEN_SECONDS, options_of
from bot.games.pig.actions import StartMatch
from bot.games.pig.consent import RATED_TARGET, can_be_rated
from bot.games.pig.narration import RULES
from bot.games.pig.state import Pig
from bot.text.durations import duration
from bot.text.languages import Language
from bot.text.markup import bold, dotted, lines, small
from bot.text.messages import Text, concat, say, say_as, say_count
from cogs.common.base.guide import Invitation
from cogs.common.cards.card import GREY, PINK, Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.people import names_in
from cogs.pig.board import match_terms, race_to
from cogs.pig.ids import AnswerChallenge, TakeChallenge
from data.challenges import ANYONE, Challenge
from data.games import Person

LAPSED = say("This challenge has lapsed.")
NO_PINGS = say(
    "⚠️ Nobody will be pinged, since I cannot post here by myself. `/play` shows when it is "
    "your turn."
)
REPLACED = say("You can have one open challenge at a time, so your last one is withdrawn.")
NOT_OPEN = say("This challenge is no longer open. It has lapsed, or been answered or withdrawn.")


def offer(
    challenge: Challenge,
    challenger: Person,
    opponent: Person | None,
    language: Language,
    *,
    can_ping: bool,
) -> Card:
    options = options_of(challenge)
    name = names_in({0: challenger, 1: opponent} if opponent else {0: challenger})
    title = say("{name} challenges anyone", name=name(0))
    turn_down, how_to_withdraw = say_as("button", "Withdraw"), say("the first to accept plays")
    if opponent:
        title = say("{name} challenges {opponent}", name=name(0), opponent=name(1))
        turn_down = say_as("button", "Decline")
        how_to_withdraw = say("{name} can press Decline to withdraw it", name=name(0))
    text = [small(*_terms(options)), concat("### ⚔️ ", title), *_what_it_means(options, can_ping)]
    buttons = [
        Button(say_as("button", "Accept"), AnswerChallenge("accept", challenge.id), Style.success),
        Button(turn_down, AnswerChallenge("decline", challenge.id)),
    ]
    time = duration(OPEN_SECONDS[options.pace])
    unnamed = (Person(challenger.id, None), opponent and Person(opponent.id, None))
    return Card(
        lines(*text),
        colour=PINK,
        footer=dotted(say("open for {time}, at no cost if unanswered", time=time), how_to_withdraw),
        rows=[buttons],
        notice=say("{player}, you have a challenge.", player=f"<@{opponent.id}>")
        if opponent
        else None,
        language=language,
        ping=(opponent.id,) if opponent and opponent.id else (),
        notifies=True,
        without_names=partial(offer, challenge, *unnamed, language, can_ping=can_ping),
    )


def invitation(challenge: Challenge, maker: Person, name: Text) -> Invitation:
    """For a list of those that someone can accept."""
    options = options_of(challenge)
    unrated = [say("not rated")] * bool(_why_unrated(options))
    text = dotted(bold(name), *_terms(options), *unrated)
    label = say_as("button", "Accept {name}'s challenge", name=maker.name or "")
    accept = Button(label, TakeChallenge(challenge.id), Style.success)
    return Invitation(text, accept, say("Challenges that you can accept"))


def _terms(options: StartMatch) -> list[Text]:
    return [race_to(options.target, options.variant), *match_terms(options.games, options.pace)]


def _what_it_means(options: StartMatch, can_ping: bool) -> list[Text]:
    told: list[Text] = [
        say_count(
            "It takes {count} game to win the match.",
            "It takes {count} games to win the match.",
            options.games // 2 + 1,
        )
    ] * (options.games > 1)
    if options.pace == "live":
        told.append(say("Nobody else can join, moves are timed, and leaving gives up the match."))
    else:
        slow = say("You each have a day for a whole turn. Missing two in a row gives up the match.")
        told += [slow, say("You are pinged when your turn comes.") if can_ping else NO_PINGS]
    if options.variant != "classic":
        told.append(RULES[options.variant])
    return [*told, *_why_unrated(options)]


def _why_unrated(options: StartMatch) -> list[Text]:
    if can_be_rated(Pig(options.target, variant=options.variant)):
        return []
    if options.variant != "classic":
        return [say("It will not be rated, since only classic Pig is.")]
    return [say("It will not be rated, since its target is under {least}.", least=RATED_TARGET)]


def declined(challenger: Person, opponent: Person) -> Text:
    name = names_in({0: challenger, 1: opponent})
    return say("{opponent} declined {name}'s challenge.", name=name(0), opponent=name(1))


def lapsed(challenge: Challenge, challenger: Person | None) -> Text:
    if challenger and challenge.opponent_id == ANYONE:
        maker = names_in({0: challenger})(0)
        return say("Nobody accepted {name}'s challenge, so it has lapsed.", name=maker)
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
