"""Plays a table's hands again from the dice in their moves, and follows one player's bets.

It needs no seed, so it can go right up to the present of a hand that is still running.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine.moves import Move, Phrase
from bot.engine.view import decode_state
from bot.games.contract import HOUSE, Seat
from bot.games.craps import CRAPS
from bot.games.craps.bets import Throw
from bot.games.craps.events import CrapsStep, Placed, Removed, Rolled, Settled
from bot.games.craps.payouts import throw_dice
from bot.games.craps.state import Craps, Wager
from data.sittings import TableLogs


class Entry(NamedTuple):
    """A roll while they were at the table, or else bets that came down with a point."""

    credits: int  # Theirs before the move, in hundredths, with what they had on this table.
    results: Sequence[Settled | Removed]
    throw: Throw | None = None
    facing: Sequence[Wager] = ()  # Their bets that were working.
    is_counted: bool = False  # As a roll. Those that close a table are not.


class Replayed(NamedTuple):
    entries: Sequence[Entry]
    is_partial: bool
    undecided: int


class _Faces:
    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        return next(self._faces)


def replay(sitting: TableLogs) -> Replayed:
    entries: list[Entry] = []
    is_partial, undecided = sitting.is_cut, list[Wager]()
    for number, (seat, opening, moves) in enumerate(sitting.hands):
        table = decode_state(CRAPS, opening)
        if not table.is_open:  # Any hands before this one were at an earlier table.
            entries, is_partial = [], False
        elif not number and table.player(seat):  # The hands before it are no longer kept.
            is_partial = True
        for stored in moves:
            move = msgspec.json.decode(stored, type=Move)
            action = msgspec.convert(move.action, CRAPS.action_type | Phrase)
            if not isinstance(action, Phrase):
                step = CRAPS.apply(table, move.seat, action, _Faces(move.dice), move.context)
                if (table.is_open and table.player(seat)) or step.state.player(seat):
                    credits = move.context.free.get(seat, 0) + table.stakes[seat]
                    entries += _entries_in(table, step, seat, credits)
                table = step.state
        undecided = table.wagers_of(seat)
    in_play = sum(wager.stake for wager in undecided)
    return Replayed(_without(undecided, entries), is_partial, in_play)


def _without(undecided: Sequence[Wager], entries: list[Entry]) -> list[Entry]:
    """The rolls that have moved those bets on have brought no luck yet that is counted."""
    marked = {(w.name, w.marks) for w in undecided if w.rolled and (w.marks or w.bet.contract)}
    for index in reversed(range(len(entries))):
        entry = entries[index]
        throw, facing = entry.throw, entry.facing
        if throw and marked:
            earlier = [w for w in facing if (w.name, w.bet.decide(w.marks, throw)) in marked]
            entries[index] = entry._replace(facing=[w for w in facing if w not in earlier])
            marked = {(wager.name, wager.marks) for wager in earlier if wager.rolled}
    return entries


def _entries_in(table: Craps, step: CrapsStep, seat: Seat, credits: int) -> Iterator[Entry]:
    """A move can stake or take down before it rolls, and one that closes a table rolls on."""
    table = replace(table, wagers=tuple(table.wagers_of(seat)))
    for event in step.events:
        if isinstance(event, Placed) and event.wager.seat == seat:
            table = replace(table, wagers=(*table.wagers, event.wager))
        elif isinstance(event, Removed) and event.wager.seat == seat:
            table = table.without_wagers([event.wager])
            if event.wager.marks:
                yield Entry(credits, [event])
        elif isinstance(event, Rolled):
            facing = [wager for wager in table.wagers if not table.is_off(wager)]
            table, throw, thrown = throw_dice(table, seat, _Faces((event.first, event.second)))
            results = [each for each in thrown if isinstance(each, Settled)]
            yield Entry(credits, results, throw, facing, is_counted=event.seat != HOUSE)
            credits += sum(result.net for result in results)
