"""Running totals, ratings and the rankings over them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from data import bars, changes
from data.database import Reader, Statement, placeholders
from data.games import Address

WHOLE_REALM = 0
STARTING_RATING = 1000
# Any other game's leaderboard is ordered by wins alone, and so is its title decided.
BY_WINS_AGAINST_PEOPLE, BY_NET = ("pig",), ("craps",)


class Totals(NamedTuple):
    played: int = 0
    won: int = 0
    contested: int = 0
    net: int = 0
    # The two parts of that net, in 1,980ths of its unit. Format 12 and earlier counted neither.
    edge: int = 0
    luck: int = 0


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


RESULT_KEY = f"log_id, {KEY}, parent_id"
_ROW = placeholders([*KEY.split(), *Totals._fields])
_ADD_RESULT = f"INSERT INTO results VALUES (?, {_ROW}, ?) {adding_to('results', RESULT_KEY)}"
_ADD_STANDINGS = f"INSERT INTO standings VALUES {{}} {adding_to('standings', KEY)}"
_IN_A_CHANNEL, _IN_A_THREAD = (_ADD_STANDINGS.format(", ".join([f"({_ROW})"] * n)) for n in (2, 3))
_SKILL = ", ".join(Skill._fields)


def add(place: Address, log_id: int, season: int, user_id: int, totals: Totals) -> list[Statement]:
    """What is played in a thread counts in its channel too."""

    def key(channel_id: int) -> tuple[int | str, ...]:
        return (user_id, place.realm, season, channel_id, place.game)

    parent_id = place.parent_id or 0
    sql, values = _IN_A_CHANNEL, (*key(place.channel_id), *totals, *key(WHOLE_REALM), *totals)
    if parent_id:
        sql, values = _IN_A_THREAD, (*values, *key(parent_id), *totals)
    result = (log_id, *key(place.channel_id), parent_id, *totals)
    return [Statement(_ADD_RESULT, result), Statement(sql, values)]


async def of_player(db: Reader, scope: Scope, user_id: int) -> dict[str, Totals]:
    rows = await db.fetch(
        f"SELECT game, {', '.join(Totals._fields)} FROM standings"
        " WHERE user_id = ? AND realm = ? AND season = ? AND channel_id = ?",
        user_id,
        *scope,
    )
    return {row[0]: Totals(*row[1:]) for row in rows}


_LISTED = (
    "FROM standings k WHERE realm = ? AND season = ? AND channel_id = ? AND game = ?"
    f" AND {bars.is_ranked('k')}"
)
_RATED = (  # Skill belongs to the realm. A channel's list has those who have played there.
    "FROM skills k WHERE realm = ? AND season = ? AND (? OR EXISTS"
    " (SELECT 1 FROM standings s WHERE s.user_id = k.user_id AND s.realm = k.realm"
    " AND s.season = k.season AND s.channel_id = ? AND s.game = ?)) AND decisions >= ?"
    f" AND {bars.is_ranked('k')}"
)


class Leaderboard(NamedTuple):
    """Who is on one, and in what order."""

    figures: type[Totals] | type[Skill]
    source: str
    parameters: tuple[int | str, ...]
    measure: tuple[str, ...]  # Columns, in each of which more is better.
    order: tuple[str, ...]  # The same in effect, but as an index has them.

    @classmethod
    def of_totals(cls, scope: Scope, game: str) -> Self:
        """A list of wins leaves out those with none."""
        where, winners = (*scope, game), f"{_LISTED} AND won > 0"
        indexed = ("contested", "net", "won")  # No game has both of the first two.
        if game in BY_NET:
            return cls(Totals, _LISTED, where, ("net",), indexed)
        if game in BY_WINS_AGAINST_PEOPLE:
            return cls(Totals, winners, where, ("contested", "won"), indexed)
        return cls(Totals, winners, where, ("won",), ("won",))

    @classmethod
    def of_skill(
        cls, scope: Scope, game: str, by: Literal["rating", "accuracy"], least_decisions: int
    ) -> Self:
        where = (scope.realm, scope.season, scope.channel_id == WHOLE_REALM, scope.channel_id)
        measure = ("rating" if by == "rating" else "accuracy",)
        return cls(Skill, _RATED, (*where, game, least_decisions), measure, measure)

    async def top(self, db: Reader, most: int) -> list[tuple[int, Totals | Skill]]:
        return await self._rows(db, self._first, most)

    async def figures_of(self, db: Reader, user_id: int) -> Totals | Skill | None:
        return next((found for _, found in await self._rows(db, "AND user_id = ?", user_id)), None)

    async def count_above(self, db: Reader, measure: Sequence[float], most: int) -> int:
        columns = ", ".join(self.measure)
        sql = (
            f"SELECT count(*) FROM (SELECT {columns} {self.source} {self._first}) AS leaders"
            f" WHERE ({columns}) > ({placeholders(measure)})"
        )
        return int((await db.fetch(sql, *self.parameters, most, *measure))[0][0])

    @property
    def _first(self) -> str:
        return f"ORDER BY {', '.join(f'{column} DESC' for column in self.order)}, user_id LIMIT ?"

    async def _rows(self, db: Reader, rest: str, value: int) -> list[tuple[int, Totals | Skill]]:
        sql = f"SELECT user_id, {', '.join(self.figures._fields)} {self.source} {rest}"
        rows = await db.fetch(sql, *self.parameters, value)
        return [(row[0], self.figures(*row[1:])) for row in rows]


async def skill_of(db: Reader, scope: Scope, user_id: int) -> Skill | None:
    sql = f"SELECT {_SKILL} FROM skills WHERE user_id = ? AND realm = ? AND season = ?"
    rows = await db.fetch(sql, user_id, scope.realm, scope.season)
    return Skill(*rows[0]) if rows else None


async def ratings_of(db: Reader, scope: Scope, user_ids: Sequence[int]) -> dict[int, float]:
    """Of those who have one."""
    rows = await db.fetch(
        "SELECT user_id, rating FROM skills"
        f" WHERE realm = ? AND season = ? AND user_id IN ({placeholders((0, *user_ids))})",
        scope.realm,
        scope.season,
        0,
        *user_ids,
    )
    return {row[0]: row[1] for row in rows}


async def former_skill(db: Reader, log_id: int, seat: int, season: int) -> Skill | None:
    """Of a forgotten player, it has only what their opponents are rated by."""
    sql = "SELECT mu, sigma FROM former_skills WHERE log_id = ? AND seat = ? AND season = ?"
    rows = await db.fetch(sql, log_id, seat, season)
    return next((Skill(0, mu, sigma, 0, 0, 0, 0, 0) for mu, sigma in rows), None)


def save_skill(scope: Scope, user_id: int, skill: Skill) -> Statement:
    updates = ", ".join(f"{name} = excluded.{name}" for name in Skill._fields)
    return Statement(
        f"INSERT INTO skills VALUES (?, ?, ?, {placeholders(skill)})"
        " ON CONFLICT (user_id, realm, season)"
        f" DO UPDATE SET {updates} WHERE skills.games = excluded.games - 1",
        (user_id, scope.realm, scope.season, *skill),
        guard=True,
    )


def reset(change: changes.Change, season: int) -> list[Statement]:
    """The player keeps their credits, so the change takes over the net of the results that go."""
    theirs = "WHERE user_id = ? AND realm = ? AND season = ?"
    key = (change.user_id, change.realm, season)
    return [
        changes.add(change),
        Statement(
            f"UPDATE changes SET amount = (SELECT coalesce(sum(net), 0) FROM results {theirs})"
            " WHERE interaction_id = ?",
            (*key, change.interaction_id),
        ),
        *(Statement(f"DELETE FROM {t} {theirs}", key) for t in ("results", "standings", "skills")),
    ]
