"""A puzzle's positions: moments of two-player Pig, from games that the date plays or one's own."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from bot.coach.odds import Odds
from bot.coach.review.accounts import Mistake
from bot.coach.turn import Turn
from bot.engine.dice import SeededDice, text_hash
from bot.games.pig.state import Pig
from bot.games.pig.turns import throw_dice
from bot.text.markup import sentences
from bot.text.messages import Text, say

GAME = Pig(target=100, sides=6)
POSITIONS = 5
USUAL_HOLD = 20
LEAST_MARGIN = 0.005  # Of winning chance, between the two moves.
LEAST_MISTAKE = 0.001  # The same, for practice. Any less, and the two chances can look alike.
LEAST_TOTAL = 10  # With less at risk, nobody has to think.
HABITS = (None, USUAL_HOLD, 25)  # At which the players hold. None is best play.
WITHIN_A_TURN = 30  # Points that a player can fairly hope to make at once.
WELL_BEHIND = 10

Move: TypeAlias = Literal["roll", "hold"]


class Situation(NamedTuple):
    target: int
    score: int
    rival: int
    turn_total: int


class Position(NamedTuple):
    score: int
    rival: int
    turn_total: int
    roll: float  # The chance of winning by each move.
    hold: float
    holds_at: int | None  # The next turn total at which best play turns to holding, if it does.
    target: int = GAME.target

    @property
    def situation(self) -> Situation:
        return Situation(self.target, self.score, self.rival, self.turn_total)

    @property
    def margin(self) -> float:
        return abs(self.roll - self.hold)

    @property
    def best(self) -> Move:
        return "roll" if self.roll > self.hold else "hold"

    @property
    def is_tricky(self) -> bool:
        """Whether holding at 20 gets it wrong."""
        return (self.best == "hold") != (self.turn_total >= USUAL_HOLD)

    @property
    def is_worth_asking(self) -> bool:
        return self.turn_total >= LEAST_TOTAL and self.margin >= LEAST_MARGIN


def positions_for(day: date, odds: Odds) -> list[Position]:
    """Two or three are tricky. A coin picks each answer, so that none tells anything of another."""
    dice = SeededDice(text_hash(f"daily puzzle {day.isoformat()}"))
    tricky = 1 + dice.roll(2)
    kinds = [number < tricky for number in range(POSITIONS)]
    chosen: list[Position] = []
    while kinds:
        wanted = (kinds.pop(dice.roll(len(kinds)) - 1), "roll" if dice.roll(2) == 1 else "hold")
        fitting: list[Position] = []
        while not fitting:
            reached = [each for each in play_a_game(dice, odds) if each not in chosen]
            fitting = [p for p in reached if p.is_worth_asking and (p.is_tricky, p.best) == wanted]
        chosen.append(fitting[dice.roll(len(fitting)) - 1])
    return chosen


def play_a_game(dice: SeededDice, odds: Odds) -> Iterator[Position]:
    """Yields each decision."""
    habit, other_habit = (HABITS[dice.roll(len(HABITS)) - 1] for _ in range(2))
    score = rival = 0
    while True:
        turn, total = odds.turn(GAME.target - score, GAME.target - rival), 0
        while points := GAME.rules.effect(throw_dice(GAME, dice)).points:
            total += points
            if score + total >= GAME.target:
                return
            yield (position := _position(score, rival, total, turn))
            if total >= habit if habit else position.best == "hold":
                score += total
                break
        score, rival, habit, other_habit = rival, score, other_habit, habit


def _position(score: int, rival: int, total: int, turn: Turn) -> Position:
    roll, hold = turn.choice(total)
    assert hold is not None
    return Position(score, rival, total, roll, hold, turn.next_hold(total))


def to_practise(mistakes: Sequence[Mistake], target: int) -> list[Position]:
    positions = []
    for held, total, score, (rival,), chosen, better, holds_at in mistakes:
        roll, hold = (better, chosen) if held else (chosen, better)
        positions.append(Position(score, rival, total, roll, hold, holds_at, target))
    return [position for position in positions if position.margin >= LEAST_MISTAKE]


def lesson(position: Position) -> Text:
    """Why the better move is better."""
    if position.best == "hold":
        return _why_hold(position)
    plan = say("Best play rolls on to the finish.")
    if position.holds_at and position.holds_at < USUAL_HOLD:
        plan = say(
            "At these scores, best play would hold as early as {total}.", total=position.holds_at
        )
    elif position.holds_at:
        plan = say("Best play would hold at {total}.", total=position.holds_at)
    return sentences(_why_roll(position), plan)


def _why_hold(position: Position) -> Text:
    score, rival, total = position[:3]
    lead, left = score + total - rival, position.target - score - total
    if total == USUAL_HOLD:
        return say(
            "At 20, a roll risks just what it gains, so the scores decide. Holding puts you {lead} "
            "ahead, with {left} to go, and that is worth protecting.",
            lead=lead,
            left=left,
        )
    if total > USUAL_HOLD:
        return say(
            "From 20 up, rolling gains nothing on average: a 1 would cost {total}, and the other "
            "five faces add up to only 20.",
            total=total,
        )
    return say(
        "Holding puts you {lead} ahead, with {left} to go. With such a lead to protect, bank "
        "sooner than the usual 20.",
        lead=lead,
        left=left,
    )


def _why_roll(position: Position) -> Text:
    score, rival, total = position[:3]
    left, needs = position.target - score - total, position.target - rival
    if not position.holds_at and left <= min(needs, WITHIN_A_TURN):
        return say(
            "You need only {left} more to win now, and holding would give your opponent another "
            "turn.",
            left=left,
        )
    if needs <= WITHIN_A_TURN and (total >= USUAL_HOLD or not position.holds_at):
        return say(
            "Your opponent needs only {needs} more, so you may not get another turn.", needs=needs
        )
    if total < USUAL_HOLD:
        return say(
            "Below 20, rolling gains points on average: a 1 would cost {total}, but the other "
            "five faces add up to 20.",
            total=total,
        )
    if rival - score >= WELL_BEHIND:
        return say(
            "You began this turn {gap} behind, and safe turns seldom close such a gap. From "
            "behind, roll past the usual 20.",
            gap=rival - score,
        )
    if left > 2 * WITHIN_A_TURN:
        return say("Near 20, a roll risks about what it gains, so the scores decide.")
    return say(
        "Two good turns can win from here, but holding would leave {left} for the second, which "
        "is a lot. So roll past the usual 20.",
        left=left,
    )
