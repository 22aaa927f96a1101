"""A season's end: its champions, and the news of it."""

from typing import NamedTuple

from bot.community import exclusions
from bot.engine import Engine
from data import places, seasons
from data.seasons import Champion

CHANNELS_TRIED = 3  # The busiest can be a forum, which takes posts only in its threads.


class Titles(NamedTuple):
    champions: list[Champion]
    names: dict[int, str]


async def ends_at(engine: Engine, realm: int) -> float | None:
    return await seasons.end_of(engine.db, realm)


async def end_those_due(engine: Engine) -> None:
    for realm in await seasons.due(engine.db, engine.clock.shards, engine.clock.now()):
        await engine.seasons.catch_up(realm, engine.clock.now())


async def titles(engine: Engine, realm: int, numbers: list[int]) -> Titles:
    """Those of a game that is switched off are left out."""
    off = (await engine.settings.of(realm)).games_off
    champions = [c for c in await seasons.champions(engine.db, realm, numbers) if c.game not in off]
    holders = [c.user_id for c in champions if c.user_id]
    return Titles(champions, await exclusions.names_to_honour(engine, realm, holders))


async def with_champions(engine: Engine, realm: int) -> list[int]:
    off = (await engine.settings.of(realm)).games_off
    found = await seasons.with_champions(engine.db, realm)
    return [*dict.fromkeys(season for season, game in found if game not in off)]


async def last_language(engine: Engine, realm: int, channel_id: int) -> str:
    """Nobody opened a season, so its news follows the games that are played where it goes."""
    return await places.last_language(engine.db, realm, channel_id)


async def channels_for(
    engine: Engine, realm: int, season: int, *, has_champions: bool
) -> list[int]:
    """Where the news may go, in order. Only champions are worth a post among the games."""
    settings = await engine.settings.of(realm)
    found = [settings.news_channel] if settings.news_channel else []
    if has_champions:
        busiest = await seasons.busiest_channels(engine.db, realm, season)
        allowed = [id_ for id_ in busiest if id_ in (settings.channels or busiest)]
        found += (allowed or settings.listed_channels)[:CHANNELS_TRIED]
    return [*dict.fromkeys(found)]
