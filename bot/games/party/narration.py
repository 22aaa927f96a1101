"""A party in words."""

from collections.abc import Sequence

from bot.games.contract import Names, Seat
from bot.games.party import events
from bot.games.party.state import Ending
from bot.text.lists import all_of, first_of
from bot.text.messages import Text, say, say_count

NAMES_TOLD = 4
ENDINGS: dict[Ending, Text] = {
    "stopped": say("The host called the party off. Nobody wins."),
    "moderator": say("A moderator stopped the party. Nobody wins."),
    "unseating": say("Nobody wins, since unseating a player would have decided the party."),
    "abandoned": say("The last person has left, so the party ends with no winner."),
    "deserted": say("Everyone has gone silent, so the party ends with no winner."),
    "expired": say("Nobody pressed Start, so the lobby has closed."),
    "switched off": say("Games are no longer allowed here, so the party ends with no winner."),
    "channel gone": say("The party lost its channel and ended with no winner."),
}


def some_of(seats: Sequence[Seat], name: Names) -> Text:
    names = [name(seat) for seat in seats]
    return all_of(names) if len(names) <= NAMES_TOLD else first_of(names, NAMES_TOLD - 1)


def verdict(ending: Ending, winners: Sequence[Seat], name: Names) -> Text:
    if not winners:
        return ENDINGS[ending]
    names = some_of(winners, name)
    if len(winners) == 1:
        return say("{name} wins!", name=names)
    return say("{names} share the win!", names=names)


def narrate(event: events.Event, name: Names, times: int, *, is_last_round: bool) -> Text | None:
    """None for an ending, which the verdict tells. Several rounds in a row can open on a 1."""
    match event:
        case events.Rolled(face=1, opens_round=True):
            return say_count(
                "{count} round opened on a 1, and so ended with no points.",
                "{count} rounds opened on a 1, and so ended with no points.",
                times,
            )
        case events.Rolled(face, opens_round=True):
            return say("New round: the die shows {face}.", face=face)
        case events.Rolled(face=1):
            return None  # It is told with what it cost.
        case events.Rolled(face):
            return say("The die shows {face}.", face=face)
        case events.Busted([seat], lost):
            return say("💥 The die shows 1! {name} loses {points}.", name=name(seat), points=lost)
        case events.Busted(seats, lost):
            names = some_of(seats, name)
            return say("💥 The die shows 1! {names} lose {points}.", names=names, points=lost)
        case events.Held():
            return _held(event, name)
        case events.SitOut([seat]):
            return say("{name} has been silent for two rounds, and now sits out.", name=name(seat))
        case events.SitOut(seats):
            names = some_of(seats, name)
            return say("{names} have been silent for two rounds, and now sit out.", names=names)
        case events.Tied(seats, score):
            return say(
                "{names} are tied at {score}, so everyone plays another round.",
                names=some_of(seats, name),
                score=score,
            )
        case events.Opened(seat):
            return say("{name} opened a party.", name=name(seat))
        case events.Joined(seat, is_late=True) if is_last_round:
            return say(
                "{name} joined in the last round, and plays only if it ends in a tie.",
                name=name(seat),
            )
        case events.Joined(seat, is_late=True):
            return say("{name} joined, and plays from the next round.", name=name(seat))
        case events.Joined(seat):
            return say("{name} joined.", name=name(seat))
        case events.Returned(seat, is_late=True) if is_last_round:
            return say(
                "{name} is back in the last round, and plays only if it ends in a tie.",
                name=name(seat),
            )
        case events.Returned(seat, is_late=True):
            return say("{name} is back, and plays from the next round.", name=name(seat))
        case events.Returned(seat):
            return say("{name} is back.", name=name(seat))
        case events.Left(seat, kicked=True):
            return say("{name} was unseated by a moderator.", name=name(seat))
        case events.Left(seat):
            return say("{name} left the party.", name=name(seat))
        case events.Ended():
            return None


def _held(event: events.Held, name: Names) -> Text:
    names, points, is_one = some_of(event.seats, name), event.banked, len(event.seats) == 1
    if event.in_silence and is_one:
        return say("{name} ran out of time and banks {points}.", name=names, points=points)
    if event.in_silence:
        return say("{names} ran out of time and bank {points}.", names=names, points=points)
    if is_one:
        return say("{name} holds and banks {points}.", name=names, points=points)
    return say("{names} hold and bank {points}.", names=names, points=points)
