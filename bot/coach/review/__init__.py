"""Replays a finished game of Pig: who played, how it went for each, and when it turned."""

from typing import NamedTuple

from bot.coach.odds import Odds
from bot.coach.review.accounts import Account, Ledger
from bot.coach.review.plays import Entrant, Play, entrants_of, plays_of
from bot.coach.review.turning_point import TurningPoint, turning_point, worst_setback
from bot.games.contract import Seat
from bot.games.pig import PIG
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.records.record import Record
from bot.text.messages import say, say_count
from data.logs import Log

MOST_ROLLS = 20_000  # Six people who play to 1,000 make about 2,000.
MOST_BYTES = 200 * MOST_ROLLS  # Of stored moves, which are not read past this.
NOBODY_ROLLED = say("Nobody rolled in that game, so there is nothing to review.")


class Review(NamedTuple):
    final: Pig
    solo: bool
    began_alone: bool
    partial: bool  # The log begins in mid-game, as after a restore under 1.1.0.
    estimate: bool
    entrants: list[Entrant]  # The winner, the others by score, and then those who went.
    accounts: dict[Seat, Account]  # In that order. Someone who only watched a solo game has none.
    turning_point: TurningPoint | None


def require_reviewable(final: Pig, dice: int | None) -> None:
    if not final.ending:  # Cut short by a restore, and still being played.
        raise Refused(say("This game can be reviewed once it has ended."))
    if not final.begun:
        raise Refused(NOBODY_ROLLED)
    if is_too_long(final, dice):
        raise Refused(
            say_count(
                "That game is too long to review. The limit is {count} roll.",
                "That game is too long to review. The limit is {count} rolls.",
                MOST_ROLLS,
            )
        )


def is_too_long(final: Pig, dice: int | None) -> bool:
    """None stands for a log of over `MOST_BYTES`."""
    return dice is None or dice > MOST_ROLLS * final.rules.dice


def review(log: Log, odds: Odds) -> Review:
    record = Record.of(log)
    final, plays = record.read_state(PIG, record.closing), plays_of(record)
    # After a restore, a log can begin in the middle of a game and hold no play at all.
    opening = plays[0].before if plays else record.read_state(PIG, record.opening)
    entrants, soloist = entrants_of(opening, plays, final), _soloist(opening, plays)
    began_alone, partial = len(opening.players) == 1, opening.begun
    while soloist is None and len(opening.players) == 1:  # A chance of winning takes an opponent.
        opening, plays = plays[0].after, plays[1:]
    ledger = Ledger(odds, opening, final, soloist)
    for play in plays:
        ledger.book(play)
    accounts = {e.seat: ledger.accounts[e.seat] for e in entrants if e.seat in ledger.accounts}
    winner = None if final.winner is None else accounts.get(final.winner)
    solo, moment = soloist is not None, None
    if winner and solo and winner.result < winner.start:
        moment = worst_setback(plays, winner)
    elif winner:
        moment = turning_point(plays, winner, ledger.erred)
    return Review(final, solo, began_alone, partial, ledger.estimate, entrants, accounts, moment)


def _soloist(opening: Pig, plays: list[Play]) -> Seat | None:
    """Whoever made every roll, and the last of them alone."""
    rolls = [play for play in plays if play.kind == "roll"]
    first, *others = (rolls[-1].before if rolls else opening).players
    return None if others or any(play.seat != first.seat for play in rolls) else first.seat
