"""The daily puzzle: one try for each person, which counts in every server where they ask."""

from contextlib import suppress
from typing import NamedTuple

from bot.coach import puzzle
from bot.coach.puzzle import POSITIONS, Move, Position
from bot.coach.solutions import SolutionCache
from bot.engine import Engine, forgotten
from bot.engine.days import date_of, day_of, keeps_a_streak
from bot.engine.retries import retry_conflicts
from bot.games.contract import Measure
from bot.games.refusal import Refused
from bot.text.messages import say, say_count
from data import puzzles, realms, seasons, standings
from data.database import Conflict, Statement
from data.games import Address, Person
from data.puzzles import Streak

NAME = "daily"  # In standings.
RIGHT, WRONG = "1", "0"
LONGEST_STREAK = Measure(
    "puzzle streak",
    say("Longest puzzle streak"),
    lambda days: say_count("{count} day", "{count} days", days),
)


class Try(NamedTuple):
    day: int
    positions: list[Position]
    marks: list[bool]  # Whether each answer so far was right.

    @property
    def is_finished(self) -> bool:
        return len(self.marks) == POSITIONS

    @property
    def score(self) -> int:
        return sum(self.marks)


class Result(NamedTuple):
    streak: int
    scores: dict[int, int]  # How many people in this server got each. Empty outside servers.
    is_a_new_best: bool


class DailyPuzzle:
    def __init__(self, engine: Engine, solutions: SolutionCache) -> None:
        self._engine = engine
        self._solutions = solutions
        self._positions: dict[int, list[Position]] = {}  # The latest day's.

    async def todays_try(self, user_id: int) -> Try:
        day = day_of(now := self._engine.clock.now())
        if wait := await forgotten.wait_left(self._engine.db, user_id, now):
            raise Refused(
                say(
                    "You asked to be forgotten today, so your next puzzle comes when the next day "
                    "begins, in {time}.",
                    time=wait,
                )
            )
        if not (positions := self._positions.get(day)):
            odds = await self._solutions.odds(puzzle.GAME, user_id)
            positions = puzzle.positions_for(date_of(day), odds)
            self._positions = {day: positions}
        marks = await puzzles.marks_of(self._engine.db, user_id, day)
        return Try(day, positions, [mark == RIGHT for mark in marks])

    async def answer(self, user_id: int, so_far: Try, move: Move) -> Try | None:
        """To the next position. None if another press has just answered it."""
        db, day = self._engine.db, so_far.day
        is_right = move == so_far.positions[len(so_far.marks)].best
        after = so_far._replace(marks=[*so_far.marks, is_right])
        *before, mark = [RIGHT if each else WRONG for each in after.marks]
        transaction = [puzzles.add_mark(user_id, day, "".join(before), mark)]
        if after.is_finished:
            old = await puzzles.streak_of(db, user_id)
            days = old.days + 1 if keeps_a_streak(old.day, day) else 1
            transaction.append(puzzles.save_streak(user_id, Streak(day, days)))
        with suppress(Conflict):
            await db.commit(transaction)
            return after
        return None

    async def streak(self, user_id: int) -> int:
        """As of the last puzzle that they finished."""
        return (await puzzles.streak_of(self._engine.db, user_id)).days

    async def count(self, finished: Try, place: Address, player: Person) -> Result:
        """Adds it to this realm's standings, unless it is in them already."""
        assert player.id
        db, user_id = self._engine.db, player.id
        streak = await self.streak(user_id)

        async def attempt() -> bool:
            if await puzzles.is_scored(db, finished.day, place.realm, user_id):
                return False
            now = self._engine.clock.now()
            claim = await self._engine.bests.claim(
                place.realm, LONGEST_STREAK, user_id, streak, now
            )
            transaction = await self._counting(finished, place, player, now)
            await db.commit([*transaction, claim.statement] if claim else transaction)
            return bool(claim and claim.breaks_one)

        is_a_new_best = False
        with suppress(Conflict):  # They have just been forgotten.
            is_a_new_best = await retry_conflicts(attempt)
        scores = await puzzles.scores_in(db, finished.day, place.realm) if place.realm else {}
        return Result(streak, scores, is_a_new_best)

    async def _counting(
        self, finished: Try, place: Address, player: Person, now: float
    ) -> list[Statement]:
        assert player.id
        season = (await self._engine.seasons.catch_up(place.realm, now)).season
        totals = standings.Totals(played=1, won=finished.score)
        return [
            puzzles.still_tried(player.id, finished.day),
            puzzles.add_score(finished.day, place.realm, player.id, finished.score),
            realms.touch(place.realm, now),
            seasons.still_open(place.realm, season, now),
            realms.remember(place.realm, player),
            *standings.add(place, 0, season, player.id, totals),  # Under log 0, which stays.
        ]
