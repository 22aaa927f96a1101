"""What the party's board remembers: the last roll with its results, and who came or went since."""

from typing import Self

from msgspec import Struct

from bot.games.contract import Seat
from bot.games.party.events import Event, Joined, Left, PartyStep
from bot.games.party.state import Party


class PartyRecap(Struct, frozen=True, omit_defaults=True):
    roll: tuple[Event, ...] = ()
    since: tuple[Event, ...] = ()  # The latest move after it.

    def after(self, before: Party, step: PartyStep) -> Self:
        if step.moves_on and not step.state.in_lobby:
            return type(self)(tuple(step.events))
        return type(self)(() if before.ending else self.roll, tuple(step.events))

    def seats(self) -> list[Seat]:
        """Those who have just come or gone. Anyone else whom it names is an entrant."""
        latest = (*self.roll, *self.since)
        return [event.seat for event in latest if isinstance(event, Joined | Left)]
