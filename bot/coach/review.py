"""Replays a finished game of Pig and splits its result into luck and skill.

A decision is charged, as skill, what it gave away against the best move. What the die then adds
or takes is luck. Every change of fortune is one or the other, so they sum to the result.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.coach.odds import TIE, Odds, leading_rival
from bot.games.contract import Seat
from bot.games.pig import PIG, actions, turns
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.records.record import Record
from bot.records.replay import replay
from bot.text.messages import say, say_count

MISTAKES_KEPT = 3
MOST_ROLLS = 20_000  # Six people who play to 1,000 make about 2,000.
MOST_BYTES = 200 * MOST_ROLLS  # Of stored moves, which are not read past this.
NOBODY_ROLLED = say("Nobody rolled in that game, so there is nothing to review.")


class Play(NamedTuple):
    before: Pig
    kind: Literal["roll", "hold", "other"]
    after: Pig


class Mistake(NamedTuple):
    cost: float
    move: Literal["roll", "hold", "other"]
    turn_total: int
    score: int
    rival_score: int | None


@dataclass
class Report:
    """In chance of winning; or, for a game alone, in turns saved."""

    seat: Seat
    start: float
    curve: list[float]
    luck: float = 0
    skill: float = 0  # Their own errors, and what the others' errors handed them.
    decisions: int = 0
    best: int = 0
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def result(self) -> float:
        return self.curve[-1]


class Review(NamedTuple):
    final: Pig
    solo: bool
    estimate: bool
    reports: list[Report]


def require_reviewable(final: Pig, dice: int | None) -> None:
    if not final.ending:  # Cut short by a restore, and still being played.
        raise Refused(say("This game can be reviewed once it has ended."))
    if not final.begun:
        raise Refused(NOBODY_ROLLED)
    if is_too_long(dice):
        raise Refused(
            say_count(
                "That game is too long to review. The limit is {count} roll.",
                "That game is too long to review. The limit is {count} rolls.",
                MOST_ROLLS,
            )
        )


def is_too_long(dice: int | None) -> bool:
    """None stands for a log of over `MOST_BYTES`."""
    return dice is None or dice > MOST_ROLLS


def review(record: Record, odds: Odds) -> Review:
    plays = list(_plays(record))
    rolls = [play for play in plays if play.kind == "roll"]
    solo = bool(rolls) and len(rolls[-1].before.players) == 1
    # From the first roll made with this kind of company: alone, or against others.
    plays = [play for play in plays if (len(play.before.players) == 1) == solo]
    first = next((index for index, play in enumerate(plays) if play.kind == "roll"), len(plays))
    plays = plays[first:]
    seats = list(dict.fromkeys(p.seat for play in plays for p in play.before.players))
    final = record.read_state(PIG, record.closing)
    judge = _Judge(odds, seats, solo)
    if plays:
        judge.begin(plays[0].before)
    for play in plays:
        judge.weigh(play)
    estimate = not odds.model.exact or (len(seats) > 2 and not solo)
    return Review(final, solo, estimate, list(judge.reports.values()))


def _plays(record: Record) -> Iterator[Play]:
    """Every move, with a computer's turn taken apart into its rolls and its hold."""
    for move, action, before, step in replay(record, PIG):
        if before.ending:
            continue
        if isinstance(action, actions.ComputerTurn):
            for face in move.dice:
                after = turns.roll(before, face).state
                yield Play(before, "roll", after)
                before = after
            if before.turn_total:
                yield Play(before, "hold", step.state)
        elif isinstance(action, actions.Roll):
            yield Play(before.give_die_to(move.seat), "roll", step.state)
        elif step.state != before:
            yield Play(before, "hold" if isinstance(action, actions.Hold) else "other", step.state)


class _Judge:
    def __init__(self, odds: Odds, seats: list[Seat], solo: bool) -> None:
        self._seats = seats
        self._solo = solo
        self._duel = lru_cache(maxsize=64)(odds.duel)
        self._alone = lru_cache(maxsize=4)(odds.solo)
        self.reports: dict[Seat, Report] = {}

    def begin(self, game: Pig) -> None:
        for seat, worth in (self._worth(game) or {}).items():
            self.reports[seat] = Report(seat, worth, [worth])

    def weigh(self, play: Play) -> None:
        before = {seat: report.result for seat, report in self.reports.items()}
        after = self._worth(play.after) or before
        if play.kind == "roll":
            cost, mover = self._judge(play), play.before.current.seat
            others = sum(worth for seat, worth in before.items() if seat != mover)
            share = {seat: worth / others if others else 0 for seat, worth in before.items()}
            skill = {seat: -cost if seat == mover else cost * share[seat] for seat in before}
        else:
            # No die is thrown: holding, running out of time and leaving are all a player's doing.
            skill = {seat: after[seat] - before[seat] for seat in before}
            if play.kind == "hold":
                self._judge(play)
        for seat, report in self.reports.items():
            report.skill += skill[seat]
            report.luck += after[seat] - before[seat] - skill[seat]
            report.curve.append(after[seat])

    def _judge(self, play: Play) -> float:
        game, player = play.before, play.before.current
        rival = None if self._solo else leading_rival(game, player).score
        need = game.target - player.score
        turn = self._alone(need) if rival is None else self._duel(need, game.target - rival)
        choice = turn.choice(game.turn_total)
        if choice.hold is None:
            return 0  # A turn's first roll is no decision.
        cost = choice.worth - (choice.roll if play.kind == "roll" else choice.hold)
        report = self.reports[player.seat]
        report.decisions += 1
        if cost < TIE:
            report.best += 1
        else:
            mistake = Mistake(cost, play.kind, game.turn_total, player.score, rival)
            report.mistakes = sorted([*report.mistakes, mistake], reverse=True)[:MISTAKES_KEPT]
        return cost

    def _worth(self, game: Pig) -> dict[Seat, float] | None:
        """None where the game broke off undecided, which leaves the chances as they were."""
        if self._solo:
            return self._turns_saved(game)
        if game.ending == "won":
            return {seat: float(seat == game.winner) for seat in self._seats}
        if game.ending or len(game.players) < 2:
            return None
        # Each player against the leading opponent, scaled to sum to 1. For two, that is exact.
        chances = {}
        for index, player in enumerate(game.players):
            rival = leading_rival(game, player)
            wait, rival_wait = (
                (at - game.turn) % len(game.players) for at in (index, game.players.index(rival))
            )
            first, second = (player, rival) if wait < rival_wait else (rival, player)
            turn = self._duel(game.target - first.score, game.target - second.score)
            worth = turn.choice(game.turn_total if first == game.current else 0).worth
            chances[player.seat] = min(1, max(0, worth if first == player else 1 - worth))
        total = sum(chances.values())
        return {seat: chances.get(seat, 0) / total for seat in self._seats}

    def _turns_saved(self, game: Pig) -> dict[Seat, float] | None:
        if len(game.players) != 1 or game.ending not in (None, "won"):
            return None
        player = game.players[0]
        worth = float(-player.turns)
        if not game.ending:
            worth += self._alone(game.target - player.score).choice(game.turn_total).worth - 1
        return dict.fromkeys(self._seats, worth)
