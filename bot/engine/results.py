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


async def with_rivalries(
    db: Reader, result: Result, realm: int, users: Mapping[Seat, int]
) -> Result:
    """Adds the head-to-head as this game leaves it, and any first win over a computer."""
    seats = {user_id: seat for seat, user_id in users.items()}
    won = [rivalry for rivalry, score in scores_in(result, realm, users).items() if score.won]
    if levels := [rivalry.computer for rivalry in won if rivalry.computer]:
        so_far = await rivalries.against_computers(db, realm, users[result.winners[0]])
        before = {level: so_far.get(level, Score()) for level in levels}
        in_full = (level for level, old in before.items() if old.won and not old.won_in_full)
        result = replace(
            result,
            first_wins=tuple(level for level, old in before.items() if not old.won),
            first_full_wins=tuple(in_full) if result.is_full else (),
        )
    for user_id, _, opponent_id, _ in won:
        if opponent_id and sum(not each.computer for each in result.finishers) == 2:
            wins, losses, _ = await rivalries.head_to_head(db, realm, user_id, opponent_id)
            standing = {seats[user_id]: wins + 1, seats[opponent_id]: losses}
            result = replace(result, head_to_head=standing)
    return result


def store(row: GameRow, result: Result, users: Mapping[Seat, int], now: float) -> list[Statement]:
    past = PastRow(row.log_id, row.id, row.realm, row.game, now, to_json(result))
    scores = sorted(scores_in(result, row.realm, users).items())
    return [*past_games.add(past, users), *(rivalries.add(*each) for each in scores)]
