"""What a profile tells of someone beyond one season's totals."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple, Self

from bot.engine import Engine
from bot.engine.days import day_of, keeps_a_streak
from data import past_games, puzzles, rivalries
from data.rivalries import Score
from data.standings import Skill

GAMES_LATELY, GAMES_BEFORE = 10, 40
RATINGS_CHARTED = 100


class GivenAway(NamedTuple):
    """The chance of winning that their decisions cost."""

    per_game: float
    games: int

    @classmethod
    def over(cls, chances: Sequence[float]) -> Self | None:
        return cls(fmean(chances), len(chances)) if chances else None


class Career(NamedTuple):
    against_computers: Mapping[str, Score] = {}
    lately: GivenAway | None = None
    before: GivenAway | None = None
    puzzle_streak: int = 0


class RatingCurve(NamedTuple):
    ratings: list[float]  # Before the first game, and then after each.
    first_at: float
    last_at: float


async def of(engine: Engine, realm: int, user_id: int, *, with_streak: bool) -> Career:
    db, today = engine.db, day_of(engine.clock.now())
    chances = await past_games.given_away_by(db, realm, user_id, GAMES_LATELY + GAMES_BEFORE)
    streak = await puzzles.streak_of(db, user_id)
    return Career(
        await rivalries.against_computers(db, realm, user_id),
        GivenAway.over(chances[:GAMES_LATELY]),
        GivenAway.over(chances[GAMES_LATELY:]),
        streak.days if with_streak and keeps_a_streak(streak.day, today) else 0,
    )


async def rating_curve(
    engine: Engine, realm: int, user_id: int, season: int, skill: Skill
) -> RatingCurve | None:
    """Back to where that rating began, which may be in an earlier season."""
    most = min(skill.games, RATINGS_CHARTED)
    games = (await past_games.ratings_of(engine.db, realm, user_id, season, most))[::-1]
    if not games:  # They were all rated before format 14.
        return None
    times, changes = zip(*games, strict=True)
    return RatingCurve([changes[0].before, *(each.after for each in changes)], times[0], times[-1])
