"""What the Pig board remembers: the latest move, and how each player's last turn went."""

from typing import Self

from msgspec import Struct, field

from bot.games.contract import Seat
from bot.games.pig import events
from bot.games.pig.state import ROLLS_KEPT, Pig
from bot.games.pig.turns import PigStep


class Turn(Struct, frozen=True, array_like=True):
    faces: tuple[int, ...]  # The latest of them.
    points: int  # What it banked, or below zero the turn total that it lost.
    wiped: int = 0  # The score that it lost.


class PigRecap(Struct, frozen=True, omit_defaults=True):
    # The latest move, with the computers' replies.
    latest: tuple[events.Event, ...] = field(default=(), name="news")
    turns: dict[Seat, Turn] = {}
    last_person: Seat | None = None  # Whose turn ended last, computers aside.

    def after(self, before: Pig, step: PigStep) -> Self:
        turns, last_person, latest = self.turns, self.last_person, tuple(step.events)
        if before.ending:
            return type(self)(latest)
        rules = before.rules
        for event in step.events:
            match event:
                case events.ComputerPlayed(seat, faces, wiped=wiped):
                    points = rules.points(rules.throws(faces))
                    points = -points if rules.ends_in_loss(faces) else points
                    turns = {**turns, seat: Turn(faces[-ROLLS_KEPT:], points, wiped)}
                    latest = (*self.latest, *latest)
                case events.Rolled(seat) if rules.ends_in_loss(event.throw):
                    faces = (*before.give_die_to(seat).rolls, *event.throw)[-ROLLS_KEPT:]
                    turn = Turn(faces, -event.lost, event.wiped)
                    turns, last_person = {**turns, seat: turn}, seat
                case events.Rolled(seat) if step.state.ending:
                    points = before.give_die_to(seat).turn_total + rules.points([event.throw])
                    turns, last_person = {**turns, seat: Turn(step.state.rolls, points)}, seat
                case events.Held(seat, banked) | events.TimedOut(seat, banked):
                    turns, last_person = {**turns, seat: Turn(before.rolls, banked)}, seat
                case events.Joined(seat) if seat in turns:  # Back again, from zero.
                    turns = {other: turn for other, turn in turns.items() if other != seat}
                    last_person = None if last_person == seat else last_person
        return type(self)(latest, turns, last_person)

    def seats(self) -> tuple[Seat, ...]:
        return ()
