"""A record's moves as a review sees them, and the people who made them."""

from collections.abc import Iterator
from itertools import dropwhile
from typing import Literal, NamedTuple, TypeAlias

from bot.games.contract import Seat
from bot.games.pig import PIG, actions, turns
from bot.games.pig.events import Departure
from bot.games.pig.state import Pig
from bot.records.record import Record
from bot.records.replay import replay

Kind: TypeAlias = Literal["roll", "hold", "timeout", "joined"] | Departure

DEPARTURES: dict[type, Departure] = {
    actions.Leave: "left",
    actions.Kick: "kicked",
    actions.Timeout: "absent",
    actions.RemoveComputer: "removed",
}


class Play(NamedTuple):
    """One thing that can change someone's chances."""

    before: Pig
    seat: Seat
    kind: Kind
    after: Pig

    @property
    def gain(self) -> int:
        """In the score of someone who is seated before and after it."""
        old, new = self.before.player(self.seat), self.after.player(self.seat)
        return new.score - old.score if old and new else 0


class Entrant(NamedTuple):
    seat: Seat
    score: int  # At the end, or when they went.
    joined_late: bool = False  # After the first roll.
    departure: Departure | None = None
    came_back: bool = False


def plays_of(record: Record) -> list[Play]:
    """From the game's first roll."""
    return list(dropwhile(lambda play: play.kind != "roll" and not play.before.begun, _all(record)))


def _all(record: Record) -> Iterator[Play]:
    for move, action, before, step in replay(record, PIG):
        if before.ending:
            continue
        after, mover = step.state, before.current.seat
        changed = {one.seat for one in before.players} ^ {one.seat for one in after.players}
        match action:
            case _ if changed:
                yield Play(before, changed.pop(), DEPARTURES.get(type(action), "joined"), after)
            case actions.ComputerTurn():
                for throw in before.rules.throws(move.dice):
                    yield (play := Play(before, mover, "roll", turns.roll(before, throw).state))
                    before = play.after
                if before.turn_total:
                    yield Play(before, mover, "hold", after)
            case actions.Roll():
                if move.seat != mover:
                    yield Play(before, mover, "timeout", before.give_die_to(move.seat))
                yield Play(before.give_die_to(move.seat), move.seat, "roll", after)
            case actions.Hold():
                yield Play(before, mover, "hold", after)
            case actions.Timeout() if not after.ending:
                yield Play(before, mover, "timeout", after)


def entrants_of(opening: Pig, plays: list[Play], final: Pig) -> list[Entrant]:
    entrants = {player.seat: Entrant(player.seat, player.score) for player in opening.players}
    for before, seat, kind, _ in plays:
        if kind == "joined" and seat in entrants:
            entrants[seat] = entrants[seat]._replace(departure=None, came_back=True)
        elif kind == "joined":
            entrants[seat] = Entrant(seat, 0, joined_late=True)
        elif kind not in ("roll", "hold", "timeout") and (leaver := before.player(seat)):
            # Running out of time banks the turn total, also for the last time.
            score = leaver.score + before.turn_total * (kind == "absent")
            entrants[seat] = entrants[seat]._replace(score=score, departure=kind)
    for player in final.players:
        entrants[player.seat] = entrants[player.seat]._replace(score=player.score)
    return sorted(
        entrants.values(), key=lambda e: (e.seat != final.winner, bool(e.departure), -e.score)
    )
