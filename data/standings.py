"""Running totals, ratings and the rankings over them."""

from typing import Literal, NamedTuple

from data import changes
from data.database import Reader, Statement
from data.games import GameRow

WHOLE_REALM = 0


class Totals(NamedTuple):
    played: int = 0
    won: int = 0
    contested: int = 0
    net: int = 0


class Skill(NamedTuple):
    games: int
    mu: float
    sigma: float
    rating: float
    decisions: int
    best: int
    estimated: int  # Decisions that were judged by an estimate.
    accuracy: float


class Scope(NamedTuple):
    realm: int
    season: int
    channel_id: int = WHOLE_REALM


KEY = "user_id, realm, season, channel_id, game"
SUMS = ", ".join(f"CAST(sum({field}) AS BIGINT)" for field in Totals._fields)


def adding_to(table: str, key: str) -> str:
    additions = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in Totals._fields)
    return f"ON CONFLICT ({key}) DO UPDATE SET {additions}"


_NINE = "?, ?, ?, ?, ?, ?, ?, ?, ?"
_ADD_RESULT = f"INSERT INTO results VALUES (?, {_NINE}) {adding_to('results', f'log_id, {KEY}')}"
_ADD_STANDINGS = f"INSERT INTO standings VALUES ({_NINE}), ({_NINE}) {adding_to('standings', KEY)}"
_SKILL = ", ".join(Skill._fields)


def add(row: GameRow, season: int, user_id: int, totals: Totals) -> list[Statement]:
    here = (user_id, row.realm, season, row.channel_id, row.game, *totals)
    everywhere = (user_id, row.realm, season, WHOLE_REALM, row.game, *totals)
    return [
        Statement(_ADD_RESULT, (row.log_id, *here)),
        Statement(_ADD_STANDINGS, here + everywhere),
    ]


async def of_player(db: Reader, scope: Scope, user_id: int) -> dict[str, Totals]:
    rows = await db.fetch(
        "SELECT game, played, won, contested, net FROM standings"
        " WHERE user_id = ? AND realm = ? AND season = ? AND channel_id = ?",
        user_id,
        *scope,
    )
    return {row[0]: Totals(*row[1:]) for row in rows}


async def ranking(
    db: Reader, scope: Scope, game: str, most: int, *, winners_only: bool
) -> list[tuple[int, Totals]]:
    """One order serves every game: Pig has no net, and Craps no contested wins."""
    rows = await db.fetch(
        "SELECT user_id, played, won, contested, net FROM standings"
        " WHERE realm = ? AND season = ? AND channel_id = ? AND game = ? AND won >= ?"
        " ORDER BY contested DESC, net DESC, won DESC, user_id LIMIT ?",
        *scope,
        game,
        int(winners_only),
        most,
    )
    return [(row[0], Totals(*row[1:])) for row in rows]


async def skill_ranking(
    db: Reader,
    scope: Scope,
    game: str,
    by: Literal["rating", "accuracy"],
    most: int,
    *,
    least_decisions: int,
) -> list[tuple[int, Skill]]:
    """Skill belongs to the realm. A channel's ranking lists those who have played there."""
    order = "rating" if by == "rating" else "accuracy"
    rows = await db.fetch(
        f"SELECT user_id, {_SKILL} FROM skills k WHERE realm = ? AND season = ? AND (? OR EXISTS"
        " (SELECT 1 FROM standings s WHERE s.user_id = k.user_id AND s.realm = k.realm"
        " AND s.season = k.season AND s.channel_id = ? AND s.game = ?))"
        f" AND decisions >= ? ORDER BY {order} DESC, user_id LIMIT ?",
        scope.realm,
        scope.season,
        scope.channel_id == WHOLE_REALM,
        scope.channel_id,
        game,
        least_decisions,
        most,
    )
    return [(row[0], Skill(*row[1:])) for row in rows]


async def skill_of(db: Reader, scope: Scope, user_id: int) -> Skill | None:
    sql = f"SELECT {_SKILL} FROM skills WHERE user_id = ? AND realm = ? AND season = ?"
    rows = await db.fetch(sql, user_id, scope.realm, scope.season)
    return Skill(*rows[0]) if rows else None


async def former_skill(db: Reader, log_id: int, seat: int, season: int) -> Skill | None:
    """Of a forgotten player, it has only what their opponents are rated by."""
    sql = "SELECT mu, sigma FROM former_skills WHERE log_id = ? AND seat = ? AND season = ?"
    rows = await db.fetch(sql, log_id, seat, season)
    return next((Skill(0, mu, sigma, 0, 0, 0, 0, 0) for mu, sigma in rows), None)


def save_skill(scope: Scope, user_id: int, skill: Skill) -> Statement:
    updates = ", ".join(f"{name} = excluded.{name}" for name in Skill._fields)
    return Statement(
        f"INSERT INTO skills VALUES (?, ?, {_NINE}) ON CONFLICT (user_id, realm, season)"
        f" DO UPDATE SET {updates} WHERE skills.games = excluded.games - 1",
        (user_id, scope.realm, scope.season, *skill),
        guard=True,
    )


def reset(change: changes.Change, season: int) -> list[Statement]:
    """The player keeps their credits, so the change takes over the net of the results that go."""
    theirs = "WHERE user_id = ? AND realm = ? AND season = ?"
    key = (change.user_id, change.realm, season)
    return [
        changes.record(change),
        Statement(
            f"UPDATE changes SET amount = (SELECT coalesce(sum(net), 0) FROM results {theirs})"
            " WHERE interaction_id = ?",
            (*key, change.interaction_id),
        ),
        *(Statement(f"DELETE FROM {t} {theirs}", key) for t in ("results", "standings", "skills")),
    ]
