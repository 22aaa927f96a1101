"""What a finished game leaves behind, for its board, for history and for rivalries."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import replace

from bot.games.contract import Result, Seat
from data import past_games, rivalries
from data.database import Reader, Statement, to_json
from data.games import GameRow, Person
from data.past_games import Found, PastRow, RatingChange
from data.rivalries import Rivalry, Score


class PastGame(NamedTuple):
    log_id: int
    result: Result
    ratings: Mapping[Seat, RatingChange]  # Empty until it has been rated.

    @classmethod
    def decode(cls, found: Found) -> Self:
        result = msgspec.json.decode(found.row.result, type=Result)
        return cls(found.row.log_id, result, found.ratings)


def users_in(result: Result, roster: Mapping[Seat, Person]) -> dict[Seat, int]:
    people = ((each.seat, roster.get(each.seat)) for each in result.finishers)
    return {seat: who.id for seat, who in people if who and who.id}


def scores_in(result: Result, realm: int, users: Mapping[Seat, int]) -> dict[Rivalry, Score]:
    """What it adds to each rivalry. Two computers of one level count once."""
    computers = {each.seat: each.computer for each in result.finishers if each.computer}
    scores, win = {}, Score(won=1, won_in_full=int(result.is_full))
    for winner, loser in result.defeats:
        for seat, other, score in ((winner, loser, win), (loser, winner, Score(lost=1))):
            if seat in users and (other in users or other in computers):
                opponent = (users.get(other, 0), computers.get(other, ""))
                scores[Rivalry(users[seat], realm, *opponent)] = score
    return scores


async def conclude(
    db: Reader, row: GameRow, result: Result, users: Mapping[Seat, int], now: float
) -> tuple[PastGame, list[Statement]]:
    """With what stores it. That conflicts if a total that the result tells has changed."""
    scores = scores_in(result, row.realm, users)
    before = {each: await rivalries.score_in(db, each) for each in scores if scores[each].won}
    result = _with_rivalries(result, before, users)
    past = PastRow(row.log_id, row.id, row.realm, row.game, now, to_json(result))
    totals = [
        rivalries.add_to(each, before[each], score) if score.won else rivalries.add(each, score)
        for each, score in sorted(scores.items())
    ]
    return PastGame(row.log_id, result, {}), [*past_games.add(past, users), *totals]


def _with_rivalries(
    result: Result, before: Mapping[Rivalry, Score], users: Mapping[Seat, int]
) -> Result:
    """`before` has the winner's record against each whom they have now beaten."""
    seats = {user_id: seat for seat, user_id in users.items()}
    is_a_duel = sum(not each.computer for each in result.finishers) == 2
    for (user_id, realm, opponent_id, level), old in before.items():
        if level and not old.won:
            result = replace(result, first_wins=(*result.first_wins, level))
        elif level and result.is_full and not old.won_in_full:
            result = replace(result, first_full_wins=(*result.first_full_wins, level))
        elif opponent_id and is_a_duel and realm:  # Elsewhere it would tell of their other chats.
            standing = {seats[user_id]: old.won + 1, seats[opponent_id]: old.lost}
            result = replace(result, head_to_head=standing)
    return result
