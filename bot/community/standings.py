"""Who may see which standings. Outside servers, everyone's direct messages share one realm."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias

from bot.community import bank, daily
from bot.engine import Engine
from bot.games.catalog import GAMES
from bot.games.refusal import Refused
from bot.text.messages import say
from bot.text.names import told_apart
from data import changes, games, realms, standings
from data.games import Address
from data.standings import WHOLE_REALM, Scope, Skill, Totals
from data.wallets import Wallet

Order: TypeAlias = Literal["wins", "rating", "accuracy"]
Area: TypeAlias = Literal["server", "channel"]

LEAST_DECISIONS = 100  # To be ranked by accuracy. It takes about four games.
BY_NET = {name: game.uses_credits for name, game in GAMES.items()} | {daily.NAME: False}
"""Everything that has standings, with whether it ranks by net winnings or else by wins."""


class Remedy(Enum):
    SEE_THE_LEADERBOARD = auto()


class Entry(NamedTuple):
    rank: int  # Shared by equals.
    name: str | None
    figures: Totals | Skill
    rebuys: int


class PlayerStats(NamedTuple):
    totals: Totals
    skill: Skill | None
    wallet: Wallet


async def season_named(engine: Engine, realm: int, season: int | None) -> int:
    latest = (await engine.settings.of(realm)).season
    if season is not None and not 1 <= season <= latest:
        raise Refused(
            say(
                "There is no season {season}. The seasons here run from 1 to {latest}.",
                season=season,
                latest=latest,
            )
        )
    return season or latest


async def played_last(engine: Engine, channel_id: int) -> str | None:
    return await games.played_last(engine.db, channel_id)


def visible_area(realm: int, wanted: Area) -> Area:
    return wanted if realm else "channel"


async def ranking(
    engine: Engine, place: Address, area: Area, season: int, by: Order, rows: range
) -> list[Entry]:
    """These rows, counted from 0. Those above are read too, since a tie can span pages."""
    whole = visible_area(place.realm, area) == "server"
    db, scope = engine.db, Scope(place.realm, season, WHOLE_REALM if whole else place.channel_id)
    by_net = BY_NET[place.game]
    found: Sequence[tuple[int, Totals | Skill]]
    if by == "wins":
        found = await standings.ranking(db, scope, place.game, rows.stop, winners_only=not by_net)
    else:
        least = LEAST_DECISIONS if by == "accuracy" else 0
        found = await standings.skill_ranking(
            db, scope, place.game, by, rows.stop, least_decisions=least
        )
    ranks: dict[object, int] = {}
    for rank, measure in enumerate([_measure(row[1], by, by_net) for row in found], 1):
        ranks.setdefault(measure, rank)
    wanted = found[rows.start :]
    user_ids = [user_id for user_id, _ in wanted]
    people = await realms.people(db, place.realm, user_ids)
    rebuys = await changes.rebuys(db, place.realm, season, user_ids if by_net else [])
    names = told_apart(people.values())
    return [
        Entry(ranks[_measure(figures, by, by_net)], names.get(user_id), figures, rebuys[user_id])
        for user_id, figures in wanted
    ]


def _measure(figures: Totals | Skill, by: Order, by_net: bool) -> object:
    """What a place is decided by, as finely as it is shown."""
    if isinstance(figures, Totals):
        return figures.net if by_net else (figures.contested, figures.won)
    return f"{figures.rating:.0f}" if by == "rating" else f"{figures.accuracy:.1%}"


async def stats(
    engine: Engine, realm: int, season: int, user_id: int, asker_id: int
) -> dict[str, PlayerStats]:
    """For every game."""
    if not realm and user_id != asker_id:
        reason = say("Outside a server, stats are each player's own.")
        raise Refused(reason, Remedy.SEE_THE_LEADERBOARD)
    scope = Scope(realm, season)
    totals = await standings.of_player(engine.db, scope, user_id)
    skill = await standings.skill_of(engine.db, scope, user_id)
    wallet = await bank.balance_of(engine, realm, user_id)
    return {name: PlayerStats(totals.get(name, Totals()), skill, wallet) for name in BY_NET}
