"""Craps in words, for boards and the terminal alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.games.contract import HOUSE, Names, Seat
from bot.games.craps import events as told
from bot.games.craps.bets import NATURALS, Bet, Throw
from bot.games.craps.state import Wager
from bot.games.credits import figure, in_credits, signed

ROLL_OUT_TOLD = 12
CLOSINGS: dict[told.Closing, str] = {
    "idle": "The table closed after 30 idle minutes.",
    "empty": "The last player has gone, so the table is closed.",
    "moderator": "A moderator closed the table.",
    "switched off": "Craps is no longer allowed here, so the table is closed.",
    "channel gone": "The table lost its channel and was closed.",
}
CALLS = {
    "ready": "is ready",
    "on": "calls place bets, buy bets and come odds on for come-outs",
    "off": "calls place bets, buy bets and come odds off for come-outs",
}


def welcome(name: str, hundredths: int) -> str:
    return f"Welcome to the table, {name}! You start with {in_credits(hundredths)}."


def payout(bet: Bet) -> str:
    if isinstance(bet.pays, str):
        return bet.pays
    grouped = defaultdict(list)
    for outcome, ratio in bet.pays.items():
        grouped[ratio].append(outcome)
    unit = " points" if bet.follows_point else ""
    return ", ".join(f"{ratio} on {'/'.join(on)}{unit}" for ratio, on in grouped.items())


def label(wager: Wager) -> str:
    """A come bet is known by its number; a line bet's number is just the point."""
    return f"{wager.name} {wager.number}" if wager.number and not wager.bet.is_line else wager.name


def chips(wager: Wager) -> str:
    return f"{figure(wager.stake)} on {label(wager)}"


def listed(items: Sequence[str], most: int) -> str:
    more = len(items) - most
    return ", ".join(items[:most]) + (f" and {more} more" if more > 0 else "")


def narrate(events: Sequence[told.Event], name: Names, detail: int = 8) -> list[str]:
    """The story of one move, naming at most `detail` bets per player."""
    lines = [line for event in events if (line := _line(event, name))]
    rolled_out = [
        str(event.first + event.second)
        for event in events
        if isinstance(event, told.Rolled) and event.seat == HOUSE
    ]
    if rolled_out:
        lines.append(
            f"The bets that had to ride were rolled out: {listed(rolled_out, ROLL_OUT_TOLD)}."
        )
    lines += _by_player(events, name, detail)
    return lines + [_handover(e, name) for e in events if isinstance(e, told.DicePassed)]


def _line(event: told.Event, name: Names) -> str | None:
    match event:
        case told.Rolled(seat, first, second, point) if seat != HOUSE:
            throw = Throw(first, second, point)
            return f"{name(seat)} rolled {throw.total} ({first} + {second}){_meaning(throw)}"
        case told.Placed(wager, added):
            now = f", making {figure(wager.stake)}" if added != wager.stake else ""
            return f"{name(wager.seat)} bets {figure(added)} on {wager.name}{now}."
        case told.Skipped(bet, reason):
            return f"Skipped {bet}. {reason}"
        case told.StoodIn(seat, shooter):
            return f"{name(seat)} rolls in place of {name(shooter)}, who is away."
        case told.Queued(shooter, place):
            turn = "get the dice next" if place == 1 else f"are number {place} in line for the dice"
            return f"{name(shooter)} is shooting. You {turn}."
        case told.Called(seat, call):
            return f"{name(seat)} {CALLS[call]}."
        case told.Left(seat, riding):
            rest = f", with {in_credits(riding)} still riding" if riding else ""
            return f"{name(seat)} left the table{rest}."
        case told.Closed(reason):
            return CLOSINGS[reason]
    return None


def _meaning(throw: Throw) -> str:
    if throw.is_seven_out:
        return ": seven out!"
    if throw.total == throw.point:
        return " and made the point!"
    if throw.point:
        return "."
    if throw.next_point:
        return f": the point is {throw.total}."
    return ": a natural!" if throw.total in NATURALS else " and crapped out!"


def _handover(event: told.DicePassed, name: Names) -> str:
    why = "" if event.broke is None else f"{name(event.broke)} cannot cover a line bet. "
    return f"{why}The dice go to {name(event.seat)}."


def _by_player(events: Sequence[told.Event], name: Names, detail: int) -> Iterator[str]:
    settled: dict[Seat, list[told.Settled]] = defaultdict(list)
    removed: dict[Seat, list[str]] = defaultdict(list)
    travelled: dict[Seat, list[Wager]] = defaultdict(list)
    for event in events:
        if isinstance(event, told.Settled):
            settled[event.wager.seat].append(event)
        elif isinstance(event, told.Removed):
            removed[event.wager.seat].append(chips(event.wager))
        elif isinstance(event, told.Travelled):
            travelled[event.wager.seat].append(event.wager)
    for seat, wagers in removed.items():
        yield f"{name(seat)} takes back {listed(wagers, detail)}."
    for seat, results in settled.items():
        yield f"{name(seat)} {_results(results, detail)}."
    for seat, moved in travelled.items():
        bets = " and ".join(wager.name for wager in moved)
        yield f"The {moved[0].number} is now the number for {name(seat)}'s {bets}."


def _results(results: list[told.Settled], detail: int) -> str:
    net = sum(result.net for result in results)
    summary = f"{'wins' if net > 0 else 'loses'} {figure(abs(net))}" if net else "breaks even"
    if len(results) == 1:
        wager = results[0].wager
        return f"{summary} on {label(wager)}" if net else f"gets back {chips(wager)}"
    largest = sorted(results, key=lambda result: -abs(result.net))
    parts = [f"{label(r.wager)} {signed(r.net) if r.net else 'returned'}" for r in largest]
    return f"{summary}: {listed(parts, detail)}"
