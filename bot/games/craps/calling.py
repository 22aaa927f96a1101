"""The rule of a call: it goes down whole, or not at all."""

from bot.games.contract import MoveContext, Seat, Step
from bot.games.craps import betting
from bot.games.craps.bets import BETS
from bot.games.craps.calls import Call, sized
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
    shares, free = call.shares, context.free.get(seat, 0)
    has_pass = any(wager.name == "pass" for wager in table.wagers_of(seat))
    left_out = table.point if has_pass and shares.pop(f"place {table.point}", 0) else None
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
