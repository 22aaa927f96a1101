"""A move at the Craps table in words, for boards and the terminal alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.games.contract import HOUSE, Names, Seat
from bot.games.craps import bet_narration
from bot.games.craps import events as told
from bot.games.craps.bets import NATURALS, Throw
from bot.games.craps.labels import chips, label, listed, title_of
from bot.games.craps.state import Wager
from bot.games.credits import figure
from bot.games.refusal import Advice
from bot.text.lists import all_of, first_of
from bot.text.markup import sentences, small
from bot.text.messages import Text, say, say_count
from bot.text.numbers import Number

EVERY = 10_000
CLOSINGS: dict[told.Closing, Text] = {
    "idle": say("The table closed after 30 idle minutes."),
    "empty": say("The last player has gone, so the table is closed."),
    "moderator": say("A moderator closed the table."),
    "switched off": say("Craps is no longer allowed here, so the table is closed."),
    "channel gone": say("The table lost its channel and was closed."),
}


def welcome(name: Text, hundredths: int) -> Text:
    return say_count(
        "Welcome to the table, {name}! You start with {count} credit.",
        "Welcome to the table, {name}! You start with {count} credits.",
        figure(hundredths),
        name=name,
    )


class Detail(NamedTuple):
    """How many of one player's bets a sentence names."""

    wins: int = EVERY
    others: int = EVERY
    is_compact: bool = False  # Each player's results are in small print.

    @property
    def is_terse(self) -> bool:
        """Then all that is neither a win nor a loss is left out."""
        return not self.others


WHOLE = Detail()


def narrate(
    events: Sequence[told.Event], name: Names, advice: Advice, detail: Detail = WHOLE
) -> list[Text]:
    """The story of one move."""
    lines = [line for event in events if (line := _line(event, name))]
    lines += bet_narration.skipped(
        [e for e in events if isinstance(e, told.Skipped)], advice, detail.others
    )
    removed: dict[Seat, list[Text]] = defaultdict(list)
    for event in events:
        if isinstance(event, told.Removed):
            removed[event.wager.seat].append(bet_narration.taken_back(event))
    if detail.is_terse and len(removed) > 1:
        lines.append(say("Bets that could come down were handed back."))
    else:
        lines += [
            say("{name} takes back {bets}.", name=name(seat), bets=listed(bets, detail.others))
            for seat, bets in removed.items()
        ]
    rolled_out = [
        event.first + event.second
        for event in events
        if isinstance(event, told.Rolled) and event.seat == HOUSE
    ]
    if rolled_out:
        totals = first_of(rolled_out, max(1, detail.others))
        lines.append(
            say(
                "To settle the bets that could not come down, the dice were rolled out: {totals}.",
                totals=totals,
            )
        )
    results = _by_player(events, name, detail)
    lines += map(small, results) if detail.is_compact else results
    lines += [
        line for event in events if (line := bet_narration.by_order(event, name, detail.others))
    ]
    return lines + [_handover(e, name) for e in events if isinstance(e, told.DicePassed)]


def _line(event: told.Event, name: Names) -> Text | None:
    match event:
        case told.Rolled(seat, first, second, point) if seat != HOUSE:
            return _roll(Throw(first, second, point), name(seat))
        case told.Placed(wager, added):
            return bet_narration.one_bet(wager, added, name(wager.seat))
        case told.PlacedCall():
            return bet_narration.call(event, name)
        case told.OddsWillFollow():
            return say("Your odds will follow once their bet has a point.")
        case told.Dropped(dropped):
            return say(
                "Repeat will leave out `{bet}`. None of it was on the table.", bet=title_of(dropped)
            )
        case told.OrdersSet(seat, False, False):
            return say("{name} has no standing orders now.", name=name(seat))
        case told.OrdersSet(seat, odds, repeat):
            orders = bet_narration.standing_orders(odds, repeat)
            return say("{name}'s standing orders: {orders}.", name=name(seat), orders=orders)
        case told.StoodIn(seat, shooter):
            return say(
                "{name} rolls in place of {shooter}, who is away.",
                name=name(seat),
                shooter=name(shooter),
            )
        case told.Queued(shooter, 1):
            return say("{shooter} is shooting. You get the dice next.", shooter=name(shooter))
        case told.Queued(shooter, place):
            return say(
                "{shooter} is shooting. You are number {place} in line for the dice.",
                shooter=name(shooter),
                place=place,
            )
        case told.Called(seat, "ready"):
            return say("{name} is ready.", name=name(seat))
        case told.Called(seat, "on"):
            return say(
                "{name}'s place bets, buy bets and come odds now work on come-out rolls too.",
                name=name(seat),
            )
        case told.Called(seat, "off"):
            return say(
                "{name}'s place bets, buy bets and come odds now sit out come-out rolls.",
                name=name(seat),
            )
        case told.Left(seat, 0):
            return say("{name} left the table.", name=name(seat))
        case told.Left(seat, riding):
            return say_count(
                "{name} left the table, with {count} credit still riding.",
                "{name} left the table, with {count} credits still riding.",
                figure(riding),
                name=name(seat),
            )
        case told.Closed(reason):
            return CLOSINGS[reason]
    return None


def thrown(first: int, second: int) -> str:
    return f"{first + second} ({first} + {second})"


def _roll(throw: Throw, name: Text) -> Text:
    dice = thrown(throw.first, throw.second)
    if throw.is_seven_out:
        return say("{name} rolled {dice}: seven out!", name=name, dice=dice)
    if throw.total == throw.point:
        return say("{name} rolled {dice} and made the point!", name=name, dice=dice)
    if throw.point:
        return say("{name} rolled {dice}.", name=name, dice=dice)
    if point := throw.next_point:
        return say("{name} rolled {dice}: the point is {point}.", name=name, dice=dice, point=point)
    if throw.total in NATURALS:
        return say("{name} rolled {dice}: a natural!", name=name, dice=dice)
    return say("{name} rolled {dice} and crapped out!", name=name, dice=dice)


def _handover(event: told.DicePassed, name: Names) -> Text:
    handed = say("The dice go to {name}.", name=name(event.seat))
    if event.broke is None:
        return handed
    return sentences(say("{name} has no credit to come out with.", name=name(event.broke)), handed)


def _by_player(events: Sequence[told.Event], name: Names, detail: Detail) -> Iterator[Text]:
    settled: dict[Seat, list[told.Settled]] = defaultdict(list)
    travelled: dict[Seat, list[Wager]] = defaultdict(list)
    for event in events:
        if isinstance(event, told.Settled):
            settled[event.wager.seat].append(event)
        elif isinstance(event, told.Travelled) and not detail.is_terse:
            travelled[event.wager.seat].append(event.wager)
    for seat, results in settled.items():
        yield results_of(results, name(seat), detail)
    for seat, moved in travelled.items():
        yield say(
            "The number for {name}'s {bets} is now {number}.",
            number=moved[0].marks[0],
            name=name(seat),
            bets=all_of([wager.bet.title for wager in moved]),
        )


def results_of(results: Sequence[told.Settled], name: Text, detail: Detail = WHOLE) -> Text:
    """One player's, with the wins first and the largest first."""
    ordered = sorted(results, key=lambda result: -abs(result.net))
    said = []
    if wins := [result for result in ordered if result.net > 0]:
        said.append(_wins(name, *_sum_up(wins, detail.wins)))
    if losses := [result for result in ordered if result.net < 0]:
        total, bets, itemised = _sum_up(losses, detail.others)
        lost = say("Other bets lose {amount}.", amount=total)
        said.append(lost if said and detail.is_terse else _losses(name, total, bets, itemised))
    pushes = [chips(result.wager) for result in ordered if not result.net]
    if pushes and not (said and detail.is_terse):
        said.append(say("{name} gets back {bets}.", name=name, bets=listed(pushes, detail.others)))
    return sentences(*said)


def _sum_up(results: Sequence[told.Settled], most: int) -> tuple[Number, Text, bool]:
    """The total, what it was on, and whether that gives each bet's share."""
    total = figure(abs(sum(result.net for result in results)))
    if len(results) == 1:
        return total, label(results[0].wager), False
    each = [chips(replace(result.wager, stake=abs(result.net))) for result in results]
    return total, listed(each, most), most > 0


def _wins(name: Text, amount: Number, bets: Text, itemised: bool) -> Text:
    if itemised:
        return say_count(
            "{name} wins {count} credit: {bets}.",
            "{name} wins {count} credits: {bets}.",
            amount,
            name=name,
            bets=bets,
        )
    return say("{name} wins {amount} on {bet}.", name=name, amount=amount, bet=bets)


def _losses(name: Text, amount: Number, bets: Text, itemised: bool) -> Text:
    if itemised:
        return say_count(
            "{name} loses {count} credit: {bets}.",
            "{name} loses {count} credits: {bets}.",
            amount,
            name=name,
            bets=bets,
        )
    return say("{name} loses {amount} on {bet}.", name=name, amount=amount, bet=bets)
