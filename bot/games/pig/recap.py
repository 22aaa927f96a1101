"""What the Pig board remembers: the latest move, and how each player's last turn went."""

from typing import Self

from msgspec import Struct

from bot.games.contract import Seat
from bot.games.pig import events
from bot.games.pig.state import ROLLS_KEPT, Pig
from bot.games.pig.turns import PigStep


class Turn(Struct, frozen=True, array_like=True):
    faces: tuple[int, ...]  # The latest of them.
    points: int  # What it banked, or below zero what a 1 took.


class PigRecap(Struct, frozen=True, omit_defaults=True):
    news: tuple[events.Event, ...] = ()  # The latest move, with the computers' replies.
    turns: dict[Seat, Turn] = {}
    last_person: Seat | None = None  # Whose turn ended last, computers aside.

    def after(self, before: Pig, step: PigStep) -> Self:
        turns, last_person, news = self.turns, self.last_person, tuple(step.events)
        if before.ending:
            return type(self)(news)
        for event in step.events:
            match event:
                case events.ComputerPlayed(seat, faces):
                    points = -sum(faces[:-1]) if faces[-1] == 1 else sum(faces)
                    turns = {**turns, seat: Turn(faces[-ROLLS_KEPT:], points)}
                    news = (*self.news, *news)
                case events.Rolled(seat, face=1, lost=lost):
                    turn = Turn((*before.give_die_to(seat).rolls, 1)[-ROLLS_KEPT:], -lost)
                    turns, last_person = {**turns, seat: turn}, seat
                case events.Rolled(seat, face) if step.state.ending:
                    turn = Turn(step.state.rolls, before.give_die_to(seat).turn_total + face)
                    turns, last_person = {**turns, seat: turn}, seat
                case events.Held(seat, banked) | events.TimedOut(seat, banked):
                    turns, last_person = {**turns, seat: Turn(before.rolls, banked)}, seat
                case events.Joined(seat) if seat in turns:  # Back again, from zero.
                    turns = {other: turn for other, turn in turns.items() if other != seat}
                    last_person = None if last_person == seat else last_person
        return type(self)(news, turns, last_person)

    def seats(self) -> tuple[Seat, ...]:
        return ()
