"""How often each person has beaten, and lost to, each other person and each level of computer."""

from typing import NamedTuple

from data.database import Reader, Statement


class Rivalry(NamedTuple):
    user_id: int
    realm: int
    opponent_id: int = 0
    computer: str = ""


class Score(NamedTuple):
    won: int = 0
    lost: int = 0
    won_in_full: int = 0


def add(rivalry: Rivalry, score: Score) -> Statement:
    return Statement(
        "INSERT INTO rivalries VALUES (?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (user_id, realm, opponent_id, computer) DO UPDATE"
        " SET won = rivalries.won + excluded.won, lost = rivalries.lost + excluded.lost,"
        " won_in_full = rivalries.won_in_full + excluded.won_in_full",
        (*rivalry, *score),
    )


def add_to(rivalry: Rivalry, before: Score, score: Score) -> Statement:
    """A conflict if another game has counted since `before` was read."""
    sql, parameters, _ = add(rivalry, score)
    unchanged = "WHERE rivalries.won = ? AND rivalries.lost = ?"
    return Statement(f"{sql} {unchanged}", (*parameters, before.won, before.lost), guard=True)


async def score_in(db: Reader, rivalry: Rivalry) -> Score:
    user_id, realm, opponent_id, computer = rivalry
    return (await _scores(db, realm, user_id, opponent_id)).get(computer, Score())


async def against_computers(db: Reader, realm: int, user_id: int) -> dict[str, Score]:
    return await _scores(db, realm, user_id, 0)


async def _scores(db: Reader, realm: int, user_id: int, opponent_id: int) -> dict[str, Score]:
    rows = await db.fetch(
        "SELECT computer, won, lost, won_in_full FROM rivalries"
        " WHERE user_id = ? AND realm = ? AND opponent_id = ?",
        user_id,
        realm,
        opponent_id,
    )
    return {computer: Score(*score) for computer, *score in rows}
