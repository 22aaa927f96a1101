"""What the party's board remembers: the last roll, who has held, and who came or went since."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.games.contract import Seat
from bot.games.party.events import Event, Held, Joined, Left, PartyStep, Rolled
from bot.games.party.state import Party


class PartyRecap(Struct, frozen=True, omit_defaults=True):
    roll: tuple[Event, ...] = ()
    since: tuple[Event, ...] = ()  # The latest move after it.
    holds: tuple[Held, ...] = ()  # In this round, by those who are still here.

    def after(self, before: Party, step: PartyStep) -> Self:
        holds = () if before.ending else self.holds
        for event in step.events:
            match event:
                case Held():
                    holds = (*holds, event)
                case Rolled(opens_round=True):
                    holds = ()
                case Left(seat):
                    holds = tuple(_without(held, seat) for held in holds)
        if step.moves_on and not step.state.in_lobby:
            return type(self)(tuple(step.events), (), holds)
        return type(self)(() if before.ending else self.roll, tuple(step.events), holds)

    def hold_of(self, seat: Seat) -> Held | None:
        return next((held for held in self.holds if seat in held.seats), None)

    def seats(self) -> list[Seat]:
        """Those who have just come or gone. Anyone else whom it names is an entrant."""
        latest = (*self.roll, *self.since)
        return [event.seat for event in latest if isinstance(event, Joined | Left)]


def _without(held: Held, leaver: Seat) -> Held:
    return replace(held, seats=tuple(seat for seat in held.seats if seat != leaver))
