"""What the Pig board says in a knockout: who is still to press Ready, and who goes through."""

from bot.engine.request import Outcome
from bot.games.contract import Names
from bot.games.knockout.reports import who_goes_through
from bot.games.pig.events import Event
from bot.games.pig.narration import RULES
from bot.games.pig.pairing import MOVE_SECONDS, READY_SECONDS
from bot.games.pig.state import Pig
from bot.text.durations import duration
from bot.text.lists import all_of
from bot.text.markup import bold, heading, relative_time, small
from bot.text.messages import Text, say, say_as
from cogs.common.cards.card import GREY, PINK, Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.people import names_in
from cogs.common.live.presenter import Summons
from cogs.pig.ids import OpenMenu, PigMove


def before_the_start(outcome: Outcome[Pig, Event], terms: Text, status: Text) -> Card:
    match, log_id = outcome.after.state, outcome.after.row.log_id
    name = names_in(outcome.after.roster)
    one, other = (name(player.seat) for player in match.players)
    top = [terms, heading(say("{name} against {rival}", name=one, rival=other)), status]
    if match.ending:
        over = [*top, *what_it_means(match, name)]
        return Card(lambda _: [over], colour=GREY, language=outcome.language)
    ends_at = outcome.now + max(0, READY_SECONDS - outcome.context.waited)
    how = [
        say(
            "You have {time} (ends {end}). Whoever is not ready by then is out.",
            time=duration(READY_SECONDS),
            end=relative_time(ends_at),
        ),
        small(RULES[match.variant]),
        small(
            say(
                "Each move has {time}. Missing two turns in a row loses the match.",
                time=duration(MOVE_SECONDS),
            )
        ),
    ]
    buttons = [
        Button(say_as("button", "Ready"), PigMove("ready", log_id), Style.success),
        Button(say_as("button", "More"), OpenMenu(log_id)),
    ]
    return Card(lambda _: [top, how], colour=PINK, rows=[buttons], language=outcome.language)


def who_is_awaited(match: Pig, name: Names) -> Text:
    names = all_of([name(seat) for seat in match.unready])
    if not match.ending:
        return bold(say("Still to press Ready: {names}", names=names))
    if match.unready[1:]:
        return bold(say("Neither pressed Ready in time, so both are out."))
    return bold(say("{name} did not press Ready in time, and is out.", name=names))


def what_it_means(match: Pig, name: Names) -> list[Text]:
    """Of a result that does not speak for itself."""
    winner = who_goes_through(match) if match.in_knockout and match.is_over else None
    if not (winner and (match.leavers or match.unready)):
        return []
    return [say("In the tournament, that is a walkover for {name}.", name=name(winner.seat))]


def summons(match: Pig) -> Summons:
    def words(players: Text, link: str) -> Text:
        return say(
            "{players}, your tournament match is set up. Press Ready within {time}: {link}",
            players=players,
            time=duration(READY_SECONDS),
            link=link,
        )

    return Summons([player.seat for player in match.players], words)
