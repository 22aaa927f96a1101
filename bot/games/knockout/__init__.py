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

    def walkover_in(self, pairing: Pairing) -> Verdict | None:
        """A bye is one too."""
        present = [seat for seat in pairing.players if seat not in self.out]
        return None if present[1:] else Verdict(present[0] if present else None)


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
                return _fill(state, replace(state, seeds=seeds))
            case Report() if seat == HOUSE and _is_awaited(state, action):
                verdicts = {**state.verdicts, action.pairing: action.verdict}
                return _fill(state, replace(state, verdicts=verdicts, out=action.out | state.out))
        raise Refused(say("That has been counted already."))

    def go_on(self, state: Knockout, dice: Dice, context: MoveContext) -> Step[Knockout, None]:
        """Their match is still reported, since it may have been won before they went."""
        return Step(state, [])

    def timer_in_play(self) -> Timer:
        return Timer(WEEK)  # Its matches have clocks of their own.


def _is_due_a_draw(state: Knockout, seeds: tuple[Seat, ...]) -> bool:
    return not state.seeds and sorted(seeds) == sorted(state.entrants)


def _is_awaited(state: Knockout, report: Report) -> bool:
    return any(
        each.number == report.pairing
        and report.verdict.winner in (None, *each.players)
        and report.out.keys()
        <= {*each.players} - {report.verdict.winner}
        <= {*report.out, *state.out}
        for each in state.open_pairings
    )


def _fill(before: Knockout, state: Knockout) -> Step[Knockout, None]:
    """Decides each pairing that has just been filled, and yet has no two who could play it."""
    were_open = {pairing.number for pairing in before.open_pairings}
    while walkovers := {
        pairing.number: verdict
        for pairing in state.open_pairings
        if pairing.number not in were_open and (verdict := state.walkover_in(pairing))
    }:
        state = replace(state, verdicts=state.verdicts | walkovers)
    if not (final := state.verdicts.get(FINAL)):
        return Step(state, [])
    by_play = {verdict.winner for verdict in state.verdicts.values() if verdict.has_won_a_game}
    champions = [seat for seat in state.still_in if seat == final.winner and seat in by_play]
    return moving_on(state.end("played", tuple(champions)))


KNOCKOUT = KnockoutGame()
