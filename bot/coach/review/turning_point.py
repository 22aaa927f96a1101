"""The moment that did most for the winner or, in a slow solo game, most against them."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.coach.review.accounts import Account
from bot.coach.review.plays import Play
from bot.games.contract import Seat

LEAST_SWING = 0.01


class TurningPoint(NamedTuple):
    play: Play  # That ended a turn, or took a player out.
    number: int  # Of that play, from 1.
    before: float
    after: float


def turning_point(plays: list[Play], winner: Account, erred: set[int]) -> TurningPoint | None:
    """`erred` has the numbers of the plays that were mistakes."""
    curve = winner.curve
    moments = [
        TurningPoint(plays[end - 1], end, curve[start], curve[end])
        for start, end in _spans(plays, winner.seat, erred)
        if start in curve and end in curve and curve[end] - curve[start] >= LEAST_SWING
    ]
    return max(moments, key=_weight, default=None)


def worst_setback(plays: list[Play], soloist: Account) -> TurningPoint | None:
    curve = soloist.curve
    busts = (
        TurningPoint(play, number, curve[number - 1], curve[number])
        for number, play in enumerate(plays, 1)
        if play.kind == "roll" and not play.after.turn_total and play.gain <= 0
    )
    return min(busts, key=lambda bust: bust.after - bust.before, default=None)


def _weight(moment: TurningPoint) -> tuple[bool, float]:
    """A favourite's winning turn is a large swing that turns nothing, so it is the last resort."""
    is_expected = moment.play.kind == "roll" and moment.play.gain > 0 and moment.before > 0.5
    return not is_expected, moment.after - moment.before


def _spans(plays: list[Play], winner: Seat, erred: set[int]) -> Iterator[tuple[int, int]]:
    """One's own scoring turn counts as a whole. An opponent's mishap counts from just before it."""
    start = 0
    for number, play in enumerate(plays, 1):
        if play.kind == "roll" and play.after.turn_total:
            continue
        if play.seat == winner:
            if play.gain > 0:
                yield start, number
        elif play.kind != "joined" and (play.kind != "hold" or number in erred):
            yield number - 1, number
        start = number
