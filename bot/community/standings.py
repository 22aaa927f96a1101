"""Who may see which standings. Outside servers, everyone's direct messages share one realm."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias

from bot.community import bank
from bot.engine import Engine
from bot.games.catalog import GAMES
from bot.games.refusal import Refused
from bot.text.messages import say
from data import games, standings
from data.games import Address
from data.standings import WHOLE_REALM, Scope, Skill, Totals
from data.wallets import Wallet

Order: TypeAlias = Literal["wins", "rating", "accuracy"]
Area: TypeAlias = Literal["server", "channel"]


class Remedy(Enum):
    SEE_THE_LEADERBOARD = auto()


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
    engine: Engine, place: Address, area: Area, season: int, by: Order, places: range
) -> Sequence[tuple[str, Totals | Skill]]:
    """Names and figures at these places, counted from 0."""
    whole = visible_area(place.realm, area) == "server"
    scope = Scope(place.realm, season, WHOLE_REALM if whole else place.channel_id)
    if by == "wins":
        return await standings.ranking(engine.db, scope, place.game, places.start, len(places))
    return await standings.skill_ranking(
        engine.db, scope, place.game, by, places.start, len(places)
    )


async def stats(engine: Engine, realm: int, user_id: int, asker_id: int) -> dict[str, PlayerStats]:
    """This season's, for every game."""
    if not realm and user_id != asker_id:
        reason = say("Outside a server, stats are each player's own.")
        raise Refused(reason, Remedy.SEE_THE_LEADERBOARD)
    scope = Scope(realm, (await engine.settings.of(realm)).season)
    totals = await standings.of_player(engine.db, scope, user_id)
    skill = await standings.skill_of(engine.db, scope, user_id)
    wallet = await bank.balance_of(engine, realm, user_id)
    return {name: PlayerStats(totals.get(name, Totals()), skill, wallet) for name in GAMES}
