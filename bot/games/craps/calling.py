"""The rules of a call: it goes down whole, or not at all."""

from collections import Counter

from bot.games.contract import MoveContext, Seat, Step
from bot.games.craps import betting
from bot.games.craps.bets import BETS
from bot.games.craps.calls import PAID_IN_SIXES, Call, in_units, sized
from bot.games.craps.events import CrapsStep, PlacedCall
from bot.games.craps.obstacles import BROKE, BetRefused
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps
from bot.games.credits import CREDIT, figure
from bot.games.refusal import Refused
from bot.text.markup import sentences
from bot.text.messages import Message, Text, say, say_count


def place_call(
    table: Craps, seat: Seat, call: Call, amount: int | None, context: MoveContext
) -> CrapsStep:
    table, _ = betting.sit_down(table, seat)
    (shares, left_out), free = _by_default(table, seat, call), context.free.get(seat, 0)
    try:
        rooms = {
            name: betting.room_for(table, seat, BETS[name], context.max_bet) for name in shares
        }
    except BetRefused as refusal:
        raise Refused(_nothing_bet(call, refusal.reason)) from None
    if free < CREDIT:
        raise Refused(BROKE, Remedy.TOP_UP)

    def stakes(each: int) -> dict[str, int]:
        return {name: sized(name, each * share, rooms[name]) for name, share in shares.items()}

    def cost(each: int) -> int:
        return sum(stakes(each).values())

    tightest = min(shares, key=lambda name: rooms[name] // shares[name])
    limit = rooms[tightest] // shares[tightest]
    most = min(limit, free // CREDIT // shares.total())
    while cost(most) > free // CREDIT:
        most -= 1
    if amount is None:
        amount = max(1, most)
    if amount < 1 or amount > limit:
        why = _past_the_limit(amount, BETS[tightest].title, rooms[tightest])
        raise Refused(_nothing_bet(call, why, most))
    if cost(amount) > free // CREDIT:
        raise Refused(_nothing_bet(call, _too_dear(amount, cost(amount), free), most))
    table, parts = betting.place_all(table, seat, stakes(amount).items(), context)
    return Step(table, [PlacedCall(call.name, parts, left_out)], staked=cost(amount) * CREDIT)


def place_total(
    table: Craps, seat: Seat, call: Call, total: int, context: MoveContext
) -> CrapsStep:
    """A usual total says whether the point is in it: 22 inside has the 6, and 16 inside has not."""
    shares, left_out = _by_default(table, seat, call)
    for meant in (shares, call.shares, _without_point(table, call)):
        if total % in_units(meant).total() == 0:
            shares, left_out = in_units(meant), left_out if meant is shares else None
            break
    if total < shares.total():
        why = say("It takes at least {least} in all.", least=shares.total())
        raise Refused(_nothing_bet(call, why))
    if (free := context.free.get(seat, 0)) < CREDIT:
        raise Refused(BROKE, Remedy.TOP_UP)
    if total * CREDIT > free:
        raise Refused(_nothing_bet(call, _too_much(total, free)))
    try:
        table, parts = betting.place_all(table, seat, _divided(total, shares).items(), context)
    except BetRefused as refusal:
        raise Refused(_nothing_bet(call, refusal.reason)) from None
    return Step(table, [PlacedCall(call.name, parts, left_out)], staked=total * CREDIT)


def _by_default(table: Craps, seat: Seat, call: Call) -> tuple[Counter[str], int | None]:
    """Its shares, and the point if that is left out since they have a pass bet on it."""
    has_pass = any(wager.name == "pass" for wager in table.wagers_of(seat))
    if has_pass and f"place {table.point}" in call.bets:
        return _without_point(table, call), table.point
    return call.shares, None


def _without_point(table: Craps, call: Call) -> Counter[str]:
    return Counter(name for name in call.bets if name != f"place {table.point}")


def _divided(total: int, shares: Counter[str]) -> Counter[str]:
    """What is left over goes first to place 6 and place 8, which have the least house edge."""
    each, over = divmod(total, shares.total())
    extra = sorted(shares.elements(), key=lambda name: name not in PAID_IN_SIXES)[:over]
    return Counter({name: each * share for name, share in shares.items()}) + Counter(extra)


def _nothing_bet(call: Call, why: Text, most: int = 0) -> Message:
    if most:
        why = sentences(why, say("The largest amount that fits is {most}.", most=most))
    return say("`{call}` goes down whole or not at all. {why}", call=call.title, why=why)


def _past_the_limit(amount: int, bet: Text, room: int) -> Text:
    if amount < 1:
        return say("The amount is for each of its bets, and must be at least 1.")
    return say("The table maximum leaves room for {room} on `{bet}`.", room=room, bet=bet)


def _too_dear(amount: int, cost: int, free: int) -> Text:
    return say_count(
        "At {amount} a bet it takes {cost}, and you have {count} credit free.",
        "At {amount} a bet it takes {cost}, and you have {count} credits free.",
        figure(free),
        amount=amount,
        cost=cost,
    )


def _too_much(total: int, free: int) -> Text:
    return say_count(
        "It takes {cost}, and you have {count} credit free.",
        "It takes {cost}, and you have {count} credits free.",
        figure(free),
        cost=total,
    )
