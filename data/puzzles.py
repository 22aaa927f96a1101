"""Tries at the daily puzzle, streaks, and each realm's scores. Days count from 1970, in UTC."""

from typing import NamedTuple

from data.database import Database, Reader, Statement
from data.portions import Portions


class Streak(NamedTuple):
    day: int = 0  # The latest with a finished puzzle.
    days: int = 0


async def marks_of(db: Reader, user_id: int, day: int) -> str:
    sql = "SELECT marks FROM puzzle_tries WHERE user_id = ? AND day = ?"
    return next((marks for (marks,) in await db.fetch(sql, user_id, day)), "")


def add_mark(user_id: int, day: int, marks: str, mark: str) -> Statement:
    """A conflict unless these are their marks so far, so each position is answered once."""
    if not marks:
        return Statement("INSERT INTO puzzle_tries VALUES (?, ?, ?)", (user_id, day, mark))
    sql = "UPDATE puzzle_tries SET marks = ? WHERE user_id = ? AND day = ? AND marks = ?"
    return Statement(sql, (marks + mark, user_id, day, marks), guard=True)


def still_tried(user_id: int, day: int) -> Statement:
    """Guards against writing about someone who has just been forgotten."""
    sql = "UPDATE puzzle_tries SET marks = marks WHERE user_id = ? AND day = ?"
    return Statement(sql, (user_id, day), guard=True)


async def streak_of(db: Reader, user_id: int) -> Streak:
    rows = await db.fetch("SELECT day, days FROM puzzle_streaks WHERE user_id = ?", user_id)
    return Streak(*rows[0]) if rows else Streak()


def save_streak(user_id: int, streak: Streak) -> Statement:
    return Statement(
        "INSERT INTO puzzle_streaks VALUES (?, ?, ?)"
        " ON CONFLICT (user_id) DO UPDATE SET day = excluded.day, days = excluded.days",
        (user_id, *streak),
    )


async def is_scored(db: Reader, day: int, realm: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM puzzle_scores WHERE day = ? AND realm = ? AND user_id = ?"
    return bool(await db.fetch(sql, day, realm, user_id))


def add_score(day: int, realm: int, user_id: int, score: int) -> Statement:
    return Statement("INSERT INTO puzzle_scores VALUES (?, ?, ?, ?)", (day, realm, user_id, score))


async def scores_in(db: Reader, day: int, realm: int) -> dict[int, int]:
    """How many people got each score."""
    sql = "SELECT score, count(*) FROM puzzle_scores WHERE day = ? AND realm = ? GROUP BY score"
    return {row[0]: row[1] for row in await db.fetch(sql, day, realm)}


async def prune(db: Database, before_day: int) -> None:
    for table, key in (("puzzle_tries", "user_id, day"), ("puzzle_scores", "day, realm, user_id")):
        await Portions(db).delete(table, key, "day < ?", before_day)
