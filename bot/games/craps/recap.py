"""What the Craps board remembers: the last roll, the hand so far, and each player's sitting."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from bot.games.contract import HOUSE, Seat
from bot.games.craps import events
from bot.games.craps.bets import MarkedNumbers
from bot.games.craps.events import CrapsStep, Event
from bot.games.craps.state import MAX_PLAYERS, Craps, Wager

FOR_THE_MOVER = (events.Skipped, events.OddsWillFollow, events.Dropped, events.Queued)


class Hand(Struct, frozen=True, array_like=True):
    rolls: int = 0
    points_made: int = 0
    nets: dict[Seat, int] = {}  # Of everyone who has had a bet on it.
    shooter: Seat | None = None  # Before the latest move. Someone else may have rolled for them.


class LastResult(Struct, frozen=True, array_like=True):
    """A roll that decided bets of one player's."""

    number: int  # In its hand. 0 if that is not known.
    in_sitting: int  # Its number among the rolls of that player's time at the table.
    faces: tuple[int, int]
    bets: tuple[tuple[str, MarkedNumbers, int, int], ...]  # Each one's name, marks, stake and net.

    def settled(self, seat: Seat) -> list[events.Settled]:
        return [
            events.Settled(Wager(seat, name, stake, marks), net)
            for name, marks, stake, net in self.bets
        ]


class Sitting(Struct, frozen=True, array_like=True):
    """One player's time at the table."""

    rolls: int = 0
    net: int = 0
    best: int = 0  # The most that one roll won.
    has_left: bool = False
    last: LastResult | int = 0  # Format 12 and earlier kept only its net.


class CrapsRecap(Struct, frozen=True, omit_defaults=True):
    """A hand or a sitting that began before recaps were kept is left out, rather than wrong."""

    roll: tuple[Event, ...] = ()  # The move that last rolled the dice, or that closed the table.
    since: tuple[Event, ...] = ()  # The latest move after it.
    hand: Hand | None = None
    sittings: dict[Seat, Sitting] = {}

    def after(self, before: Craps, step: CrapsStep) -> Self:
        old = self if before.is_open else type(self)()
        rolls = [event for event in step.events if isinstance(event, events.Rolled)]
        hand = Hand() if rolls and (before.new_shooter or not before.is_open) else old.hand
        hand = hand and _hand_after(hand, rolls, before, step)
        shot = rolls[0] if rolls and rolls[0].seat != HOUSE else None
        sittings = _sittings_after(old.sittings, before, step, shot, hand.rolls if hand else 0)
        if rolls or not step.state.is_open:
            return type(self)(tuple(step.events), (), hand, sittings)
        since = tuple(event for event in step.events if not isinstance(event, FOR_THE_MOVER))
        return type(self)(old.roll, since or old.since, hand, sittings)

    def seats(self) -> set[Seat]:
        named = {seat for event in (*self.roll, *self.since) for seat in _named_in(event)}
        return named | self.sittings.keys()


def _hand_after(hand: Hand, rolls: Sequence[events.Rolled], before: Craps, step: CrapsStep) -> Hand:
    nets = dict(hand.nets)
    for event in step.events:
        if isinstance(event, events.Settled):
            nets[event.wager.seat] = nets.get(event.wager.seat, 0) + event.net
    made = sum(roll.first + roll.second == roll.point for roll in rolls)
    return Hand(hand.rolls + len(rolls), hand.points_made + made, nets, before.shooter)


def _sittings_after(
    sittings: dict[Seat, Sitting],
    before: Craps,
    step: CrapsStep,
    shot: events.Rolled | None,
    number: int,
) -> dict[Seat, Sitting]:
    """A leaver's is kept until the hand ends, and an onlooker's while the table has room."""
    seated = [player.seat for player in before.players] if before.is_open else []
    after, nets = dict(sittings), step.net
    present = [player.seat for player in step.state.present]
    leaver = step.events[0].seat if isinstance(step.events[0], events.Left) else None
    here = {*seated, *[player.seat for player in step.state.players]}
    for seat in here:
        if old := sittings.get(seat, None if seat in seated else Sitting()):
            net = nets.get(seat, 0)
            has_left = seat == leaver or (old.has_left and seat not in present)
            rolls, last = old.rolls + bool(shot), old.last
            if shot and step.tallies and (bets := _decided(step, seat)):
                last = LastResult(number, rolls, (shot.first, shot.second), bets)
            after[seat] = Sitting(rolls, old.net + net, max(old.best, net), has_left, last)
    gone = [seat for seat in after if seat not in here]
    for seat in gone:
        if len(after) > MAX_PLAYERS or (step.ends_hand and after[seat].has_left):
            del after[seat]
    return after


def _decided(step: CrapsStep, seat: Seat) -> tuple[tuple[str, MarkedNumbers, int, int], ...]:
    return tuple(
        (event.wager.name, event.wager.marks, event.wager.stake, event.net)
        for event in step.events
        if isinstance(event, events.Settled) and event.wager.seat == seat
    )


def seat_in(event: Event) -> Seat | None:
    """The player whom it is about."""
    if isinstance(event, (*FOR_THE_MOVER, events.Closed)):
        return None
    if isinstance(event, events.PlacedCall | events.PlacedByOrder):
        event = event.parts[0]
    if isinstance(event, events.Placed | events.Removed | events.Settled | events.Travelled):
        return event.wager.seat
    return event.seat


def _named_in(event: Event) -> list[Seat]:
    named = [seat_in(event)]
    if isinstance(event, events.StoodIn):
        named.append(event.shooter)
    elif isinstance(event, events.DicePassed):
        named.append(event.broke)
    return [seat for seat in named if seat is not None]
