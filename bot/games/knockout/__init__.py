"""The Pig knockout. Its matches are games of their own, and the house reports their results."""

from typing import Any, TypeAlias

from msgspec import field
from msgspec.structs import replace

from bot.games.contract import HOUSE, Dice, MoveContext, Seat, Step, Tagged, Timer
from bot.games.knockout.bracket import FINAL, Pairing, Verdict, bracket
from bot.games.pig.actions import StartMatch
from bot.games.pig.opening import check_match
from bot.games.refusal import Refused
from bot.games.tournament import TournamentGame, actions, moving_on
from bot.games.tournament.state import Exit, Terms, Tournament
from bot.text.durations import WEEK
from bot.text.messages import say, say_as

MOST_PLAYERS = 64


class Knockout(Tournament, frozen=True):
    seeds: tuple[Seat, ...] = ()  # The best first. Empty until the draw.
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # By pairing, the oldest first.

    @property
    def pairings(self) -> list[Pairing]:
        return bracket(self.seeds, self.verdicts)

    @property
    def open_pairings(self) -> list[Pairing]:
        return [each for each in self.pairings if each.is_open] if self.in_play else []


class Draw(Tagged, frozen=True):
    seeds: tuple[Seat, ...]


class Report(Tagged, frozen=True):
    pairing: int
    verdict: Verdict
    out: dict[Seat, Exit]


Action: TypeAlias = actions.Action | Draw | Report


class KnockoutGame(TournamentGame[Knockout]):
    name = "knockout"
    switch = "pig"
    title = say_as("game", "Pig knockout")
    empty = Knockout(ending="expired")
    action_type = Action
    eject = actions.Disqualify()
    most_players = MOST_PLAYERS

    def check(self, terms: Terms) -> None:
        check_match(StartMatch(terms.games, terms.target))

    def begin(self, state: Knockout) -> Knockout:
        return state

    def play(
        self, state: Knockout, seat: Seat, action: Any, dice: Dice, context: MoveContext
    ) -> Step[Knockout, None]:
        match action:
            case actions.Timeout():
                return moving_on(state.end("expired"))
            case Draw(seeds) if seat == HOUSE and _is_due_a_draw(state, seeds):
                return self.go_on(replace(state, seeds=seeds), dice, context)
            case Report() if seat == HOUSE and _is_awaited(state, action):
                verdicts = {**state.verdicts, action.pairing: action.verdict}
                decided = replace(state, verdicts=verdicts, out={**state.out, **action.out})
                return self.go_on(decided, dice, context)
        raise Refused(say("That has been counted already."))

    def go_on(self, state: Knockout, dice: Dice, context: MoveContext) -> Step[Knockout, None]:
        while walkovers := dict(filter(None, (_walkover(state, p) for p in state.open_pairings))):
            state = replace(state, verdicts=state.verdicts | walkovers)
        if not (final := state.verdicts.get(FINAL)):
            return Step(state, [])
        has_played = any(v.score and v.winner == final.winner for v in state.verdicts.values())
        champions = (final.winner,) if final.winner is not None and has_played else ()
        return moving_on(state.end("played", champions))

    def timer_in_play(self) -> Timer:
        return Timer(WEEK)  # Its matches have clocks of their own.


def _is_due_a_draw(state: Knockout, seeds: tuple[Seat, ...]) -> bool:
    return not state.seeds and sorted(seeds) == sorted(state.entrants)


def _is_awaited(state: Knockout, report: Report) -> bool:
    return any(
        each.number == report.pairing
        and report.verdict.winner in (None, *each.players)
        and report.out.keys() == {*each.players} - {report.verdict.winner}
        for each in state.open_pairings
    )


def _walkover(state: Knockout, pairing: Pairing) -> tuple[int, Verdict] | None:
    """A bye is one too."""
    present = [seat for seat in pairing.players if seat not in state.out]
    return None if present[1:] else (pairing.number, Verdict(present[0] if present else None))


KNOCKOUT = KnockoutGame()
