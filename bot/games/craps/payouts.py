"""What one throw does to the bets on the table."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from bot.games.contract import Dice, Seat, Tally
from bot.games.craps.bets import PUSH, MarkedNumbers, Throw
from bot.games.craps.edges import cost_of_deciding, cost_of_taking_down
from bot.games.craps.events import Event, Removed, Rolled, Settled, Travelled
from bot.games.craps.state import ROLLS_KEPT, Craps, Wager


def throw_dice(table: Craps, seat: Seat, dice: Dice) -> tuple[Craps, Throw, list[Event]]:
    throw = Throw(dice.roll(6), dice.roll(6), table.point)
    events: list[Event] = [Rolled(seat, *throw)]
    standing = []
    for wager in table.wagers:
        verdict = _decide(wager, throw, table.is_off(wager))
        if isinstance(verdict, Fraction):
            events.append(Settled(wager, floor(wager.stake * verdict)))
            if verdict > 0 and wager.bet.stays_up:
                standing.append(wager)
            continue
        standing.append(replace(wager, marks=verdict, rolled=True))
        if wager.bet.when == "point on" and not wager.marks:
            events.append(Travelled(standing[-1]))
    rolls = (*table.rolls, (throw.first, throw.second))[-ROLLS_KEPT:]
    table = replace(table, wagers=tuple(standing), point=throw.next_point, rolls=rolls)
    return table, throw, events


def _decide(wager: Wager, throw: Throw, is_off: bool) -> Fraction | MarkedNumbers:
    verdict = wager.bet.decide(wager.marks, throw)
    if is_off:
        # Idle odds are handed back when the come bet in front of them is settled.
        return PUSH if wager.bet.behind and isinstance(verdict, Fraction) else wager.marks
    return verdict


def tallies(events: Iterable[Event]) -> list[Tally]:
    """A round is won or lost by a player's line bet; every bet adds to their net and its edge."""
    totals: dict[Seat, Tally] = {}
    for event in events:
        if isinstance(event, Settled):
            net, edge = event.net, cost_of_deciding(event.wager)
        elif isinstance(event, Removed) and (edge := cost_of_taking_down(event.wager)):
            net = 0
        else:
            continue
        seat, played = event.wager.seat, bool(net) and event.wager.bet.is_line
        old = totals.get(seat) or Tally(seat)
        won = old.won + (played and net > 0)
        totals[seat] = Tally(seat, old.played + played, won, 0, old.net + net, old.edge + edge)
    return list(totals.values())
