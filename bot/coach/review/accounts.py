"""Books every change in a player's fortune to its cause, so the causes add up to the result.

A decision is charged what it gave away against the best move, and that goes to the opponents. What
the dice then add or take is luck. Fortune is the chance of winning or, in a solo game, minus the
turns that the whole game is expected to take. So more is always better.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from bot.coach.odds import Odds, needs
from bot.coach.review.plays import Kind, Play
from bot.coach.solution import is_estimate
from bot.coach.turn import TIE, Turn
from bot.games.contract import Seat
from bot.games.pig.state import Pig

MISTAKES_KEPT = 20

Cause: TypeAlias = Literal[
    "luck",
    "skill",
    "opponents",
    "clock",
    "idlers",
    "own seat",
    "joiners",
    "leavers",
    "unseated",
    "removed",
]
OWN_CAUSES: dict[Kind, Cause] = {"timeout": "clock"}
OTHERS_CAUSES: dict[Kind, Cause] = {
    "timeout": "idlers",
    "joined": "joiners",
    "left": "leavers",
    "absent": "unseated",
    "kicked": "unseated",
    "removed": "removed",
}


class Mistake(NamedTuple):
    held: bool
    turn_total: int
    score: int
    rival_scores: list[int]
    chosen: float  # What the move was worth, and the better one.
    better: float
    holds_at: int | None = None  # The next turn total at which best play turns to holding.

    @property
    def cost(self) -> float:
        return self.better - self.chosen


@dataclass
class Account:
    seat: Seat
    start: float  # When they first had an opponent, or at a solo game's first roll.
    result: float
    curve: dict[int, float]  # After so many plays, for as long as they were seated.
    causes: defaultdict[Cause, float] = field(default_factory=lambda: defaultdict(float))
    decisions: int = 0
    best: int = 0
    played_on_alone: bool = False
    mistakes: list[Mistake] = field(default_factory=list)  # The costliest first.


class Ledger:
    def __init__(self, odds: Odds, opening: Pig, final: Pig, soloist: Seat | None) -> None:
        self._turn_for = lru_cache(maxsize=64)(odds.turn)
        self._soloist = soloist
        self._is_won = final.winner is not None
        self._plays = 0
        self.estimate = not odds.model.exact
        self.accounts: dict[Seat, Account] = {}
        self.erred: set[int] = set()  # The numbers of the plays that were mistakes, from 1.
        self._advance(self._fortunes(opening))

    def book(self, play: Play) -> None:
        self._plays += 1
        after = self._fortunes(play.after)
        decided = self._judge(play) if play.kind in ("roll", "hold") else None
        if self._soloist is None and not play.after.player(play.seat):
            after[play.seat] = 0
        for seat, account in self.accounts.items():
            if seat in after:
                change = after[seat] - account.result
                if decided is None and seat == play.seat:
                    account.causes[OWN_CAUSES.get(play.kind, "own seat")] += change
                elif decided is None:
                    account.causes[OTHERS_CAUSES[play.kind]] += change
                else:
                    cause: Cause = "skill" if seat == play.seat else "opponents"
                    account.causes[cause] += decided.get(seat, 0)
                    account.causes["luck"] += change - decided.get(seat, 0)
        self._advance(after)

    def _advance(self, fortunes: dict[Seat, float]) -> None:
        for seat, fortune in fortunes.items():
            if seat not in self.accounts:
                self.accounts[seat] = Account(seat, fortune, fortune, {})
            self.accounts[seat].result = self.accounts[seat].curve[self._plays] = fortune

    def _judge(self, play: Play) -> dict[Seat, float]:
        """What a decision was worth to each player, against the best one."""
        game, (mover, *rivals) = play.before, play.before.in_order_of_play
        if self._soloist is not None:
            rivals = []
        elif not rivals:
            self.accounts[mover.seat].played_on_alone = True
            return {}  # With the opponents gone, no move changes the chance of winning.
        turn = self._turn(game)
        choice, account = turn.choice(game.turn_total), self.accounts[mover.seat]
        if choice.hold is None:
            return {}  # A turn's first roll is no decision.
        held, scores = play.kind == "hold", [rival.score for rival in rivals]
        chosen = choice.hold if held else choice.roll
        made = Mistake(held, game.turn_total, mover.score, scores, chosen, choice.worth)
        account.decisions += 1
        if made.cost < TIE:
            account.best += 1
        else:
            self.erred.add(self._plays)
            made = made._replace(holds_at=turn.next_hold(game.turn_total))
            mistakes = sorted([*account.mistakes, made], key=lambda mistake: -mistake.cost)
            account.mistakes = mistakes[:MISTAKES_KEPT]
        gifts = {rival.seat: made.cost * s for rival, s in zip(rivals, turn.shares, strict=True)}
        return {mover.seat: -made.cost, **gifts}

    def _turn(self, game: Pig) -> Turn:
        return self._turn_for(*needs(game)[: None if self._soloist is None else 1])

    def _fortunes(self, game: Pig) -> dict[Seat, float]:
        """Of those who are seated. In a game that nobody won, the last one left has none."""
        if game.ending not in (None, "won"):
            return {}
        if self._soloist is not None:
            return self._fortune_alone(game, self._soloist)
        if game.ending:
            return {player.seat: float(player.seat == game.winner) for player in game.players}
        if len(game.players) == 1:
            return {game.current.seat: 1} if self._is_won else {}
        self.estimate |= is_estimate(game)
        seats = (player.seat for player in game.in_order_of_play)
        return dict(zip(seats, self._turn(game).chances(game.turn_total), strict=True))

    def _fortune_alone(self, game: Pig, seat: Seat) -> dict[Seat, float]:
        if not (player := game.player(seat)):
            return {}
        if game.ending:
            return {seat: -player.turns}
        turn_total = game.turn_total if player == game.current else 0
        ahead = self._turn_for(game.target - player.score).choice(turn_total).worth - 1
        return {seat: ahead - player.turns}
