"""Bets going down and coming back, in words. `most` is how many one sentence may name."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.games.contract import Names
from bot.games.craps import events as told
from bot.games.craps.bets import BETS
from bot.games.craps.calls import CALLS
from bot.games.craps.labels import chips, listed
from bot.games.craps.obstacles import BROKE, BetRefused
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Wager
from bot.games.credits import figure
from bot.games.refusal import Advice, Refused
from bot.text.lists import all_of
from bot.text.markup import sentences
from bot.text.messages import Text, say, say_as


def one_bet(wager: Wager, added: int, name: Text) -> Text:
    amount, bet = figure(added), wager.bet.title
    if added == wager.stake:
        return say("{name} bets {amount} on {bet}.", name=name, amount=amount, bet=bet)
    return say(
        "{name} bets {amount} on {bet}, making {stake}.",
        name=name,
        amount=amount,
        bet=bet,
        stake=figure(wager.stake),
    )


def several_bets(parts: Sequence[told.Placed], name: Names, most: int) -> Text:
    """One move's, in a single sentence."""
    bets = _additions(parts, most)
    return say("{name} bets {bets}.", name=name(parts[0].wager.seat), bets=bets)


def call(event: told.PlacedCall, name: Names) -> Text:
    placed = say(
        "{name} bets {amount} on {call}: {bets}.",
        name=name(event.parts[0].wager.seat),
        amount=figure(sum(part.added for part in event.parts)),
        call=CALLS[event.call].title,
        bets=_additions(event.parts, len(event.parts)),
    )
    if not event.left_out:
        return placed
    why = say("The {point} is left out, as the pass bet is on it.", point=event.left_out)
    return sentences(placed, why)


def skipped(skips: Sequence[told.Skipped], advice: Advice, most: int) -> Iterator[Text]:
    """Those for which no credit was left share a sentence."""
    unaffordable = []
    for skip in skips:
        bet = BETS[skip.name]
        if isinstance(skip.reason, str):
            yield sentences(say("Skipped {bet}.", bet=bet.title), skip.reason)
        elif skip.reason.kind == "broke":
            unaffordable.append(bet.title)
        else:
            yield say("Skipped: {why}", why=BetRefused(bet, skip.reason).reason)
    if unaffordable:
        why = Refused(BROKE, Remedy.TOP_UP).explain(advice)
        yield sentences(say("Skipped {bet}.", bet=listed(unaffordable, most)), why)


def taken_back(event: told.Removed) -> Text:
    if not event.left:
        return chips(event.wager)
    return say("{chips} (leaving {stake})", chips=chips(event.wager), stake=figure(event.left))


def standing_orders(odds: bool, repeat: bool) -> Text:
    orders = [say_as("order", "full odds")] * odds + [say_as("order", "repeat bets")] * repeat
    return all_of(orders) if orders else say_as("orders", "none")


def by_order(event: told.Event, name: Names, most: int) -> Text | None:
    match event:
        case told.PlacedByOrder(parts, is_standing) if most:
            owner, bets = name(parts[0].wager.seat), _additions(parts, most)
            if is_standing:
                return say("{name}'s standing orders put down {bets}.", name=owner, bets=bets)
            return say("{name}'s odds follow: {bets}.", name=owner, bets=bets)
        case told.OddsFellShort(seat) if most:
            return say("{name} has too few credits for full odds.", name=name(seat))
        case told.OrdersStopped(seat, were_standing=False):
            return say("{name} has too few credits for the odds to follow.", name=name(seat))
        case told.OrdersStopped(seat, "credits"):
            return say("{name}'s standing orders have stopped: too few credits.", name=name(seat))
        case told.OrdersStopped(seat, "limit"):
            return say(
                "{name}'s standing orders have stopped: a bet is over the table maximum.",
                name=name(seat),
            )
        case told.OrdersStopped(seat, "idle"):
            return say(
                "{name}'s standing orders have stopped, as they were idle for a whole hand.",
                name=name(seat),
            )
    return None


def _additions(parts: Sequence[told.Placed], most: int) -> Text:
    return listed([_addition(part) for part in parts], most)


def _addition(part: told.Placed) -> Text:
    added = chips(replace(part.wager, stake=part.added))
    if part.added == part.wager.stake:
        return added
    return say("{chips} (making {stake})", chips=added, stake=figure(part.wager.stake))
