"""What follows a finished game of Pig: new ratings, and what each player's decisions cost."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.coach import puzzle
from bot.coach.odds import Odds
from bot.coach.puzzle import Position
from bot.coach.review import MOST_BYTES, Review, is_too_long, review
from bot.coach.solutions import SolutionCache
from bot.engine import Engine
from bot.engine.view import decode_state
from bot.games.contract import HOUSE, Seat
from bot.games.pig import PIG
from bot.games.pig.consent import rated_seats
from bot.games.pig.state import Pig
from bot.records import archive
from bot.workers.worker import Worker
from data import logs, mistakes, past_games, places, standings
from data.database import Statement
from data.logs import Log
from data.outbox import Entry
from data.past_games import RatingChange
from data.standings import STARTING_RATING, Scope, Skill


class Judgement(NamedTuple):
    """Of one person's decisions in a game."""

    given_away: float  # Of their chance of winning.
    mistakes: list[Position]


class Assessments:
    def __init__(self, engine: Engine, solutions: SolutionCache, worker: Worker) -> None:
        self._engine = engine
        self._solutions = solutions
        self._worker = worker

    async def assess(self, game: Entry) -> list[Statement]:
        """The outbox's handler. One review serves both for the rating and for the judgement."""
        log_id, scope = game.subject, Scope(game.realm, game.detail)
        if not (log := await archive.find(self._engine, game.channel_id, log_id, MOST_BYTES)):
            return []  # It was pruned just now.
        final = decode_state(PIG, log.closing)
        if not (rated_seats(final) or PIG.is_judged(final)):
            return []  # It was left by a release that listed every game.
        users = {seat: who.id for seat, who in log.roster.items() if who.id}
        old = {
            seat: await self._skill(scope, log_id, seat, users.get(seat))
            for seat in rated_seats(final)
        }
        too_long = is_too_long(final, await archive.dice_in(log))
        odds = None if too_long else await self._solutions.odds(final, None)
        new, judged = await self._worker.run(_assess, log, odds, old)
        if not (new or judged):
            return []
        statements = [logs.still_seated(log_id, user_id) for user_id in users.values()]
        now = self._engine.clock.now()
        for seat in users.keys() & new.keys():
            before = skill.rating if (skill := old[seat]) else STARTING_RATING
            change = RatingChange(before, new[seat].rating)
            statements.append(standings.save_skill(scope, users[seat], new[seat]))
            statements.append(past_games.note_rating(log_id, seat, scope.season, now, change))
        if new:
            statements[:0] = places.outdate_board_of(log_id)
        counts = await self._counts(log_id, final)
        for seat in users.keys() & judged.keys():
            given_away, positions = judged[seat]
            statements += [past_games.note_given_away(log_id, seat, given_away)] * counts
            statements += [mistakes.add(game.realm, users[seat], log_id, p) for p in positions]
        return statements

    async def _skill(
        self, scope: Scope, log_id: int, seat: Seat, user_id: int | None
    ) -> Skill | None:
        if user_id:
            return await standings.skill_of(self._engine.db, scope, user_id)
        return await standings.former_skill(self._engine.db, log_id, seat, scope.season)

    async def _counts(self, log_id: int, final: Pig) -> bool:
        """For the figure per game, which takes a winner. Two people together have no hints."""
        has_a_computer = any(not player.is_person for player in final.all_who_sat)
        result = PIG.result(final)
        return bool(result and result.defeats) and (
            not has_a_computer or await logs.had_no_hint(self._engine.db, log_id)
        )


async def note_hint(engine: Engine, log_id: int) -> None:
    await engine.db.commit([logs.note_hint(log_id)])


def _assess(
    log: Log, odds: Odds | None, old: Mapping[Seat, Skill | None]
) -> tuple[dict[Seat, Skill], dict[Seat, Judgement]]:
    """Runs in a worker. A game too long to review is only rated."""
    final, reviewed = decode_state(PIG, log.closing), review(log, odds) if odds else None
    judged = _judgements(reviewed) if reviewed and PIG.is_judged(final) else {}
    if not old:
        return {}, judged
    from bot.community import skill  # Which keeps openskill out of the bot's own process.

    return skill.after_game(final, reviewed, old), judged


def _judgements(reviewed: Review) -> dict[Seat, Judgement]:
    """Only of a whole game for two, whose chances are exact."""
    if reviewed.estimate or reviewed.partial or reviewed.solo or len(reviewed.entrants) != 2:
        return {}
    target = reviewed.final.target
    return {
        seat: Judgement(abs(account.causes["skill"]), puzzle.to_practise(account.mistakes, target))
        for seat, account in reviewed.accounts.items()
        if seat > HOUSE and account.decisions
    }
