"""A season's end: its champions, the ratings that outlast it, and the news of it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from bot.community.standings import BY_NET
from bot.engine import Engine
from bot.engine.settings import SeasonLength, Settings
from bot.text.names import told_apart
from data import boards, changes, realms, seasons
from data.changes import Change
from data.database import Conflict, Statement
from data.seasons import Champion, News

RETRY_SECONDS = (60, 120, 600, 3600, 6 * 3600)  # After each try at posting the news.


class Titles(NamedTuple):
    champions: list[Champion]
    names: dict[int, str]


def next_end(length: SeasonLength, now: float) -> float | None:
    """As a Monday or a month begins, in UTC."""
    today = datetime.fromtimestamp(now, UTC).date()
    first_days = {
        "week": today + timedelta(days=7 - today.weekday()),
        "month": (today.replace(day=1) + timedelta(days=31)).replace(day=1),
    }
    return (
        None if length == "off" else datetime.combine(first_days[length], time(), UTC).timestamp()
    )


def consequences(change: Change, old: Settings, new: Settings) -> list[Statement]:
    """Of a change of settings, to be stored with it."""
    realm, statements = change.realm, []
    if new.season_length != old.season_length:
        statements.append(seasons.schedule(realm, next_end(new.season_length, change.made_at)))
    if new.season != old.season:
        statements += [
            seasons.crown(realm, old.season, game, by_net=by_net) for game, by_net in BY_NET.items()
        ]
        if new.news_channel or not change.admin_id:  # Or else the admin's answer tells it.
            statements.append(seasons.add_news(realm, old.season))
    return statements


async def ends_at(engine: Engine, realm: int) -> float | None:
    return await seasons.end_of(engine.db, realm)


async def end_those_due(engine: Engine) -> None:
    for realm, due_at in await seasons.due(engine.db, engine.clock.shards, engine.clock.now()):
        with suppress(Conflict):
            await _end(engine, Change(realm, engine.clock.now(), "season"), due_at)


async def _end(engine: Engine, change: Change, due_at: float) -> None:
    """Once, however many ends have gone by while the bot was down."""
    realm = change.realm
    if (await engine.settings.of(realm)).season_length == "off":  # An older version dropped it.
        await engine.db.commit(
            [seasons.still_ends_at(realm, due_at), seasons.schedule(realm, None)]
        )
        return

    def along(old: Settings, new: Settings) -> list[Statement]:
        return [
            seasons.still_ends_at(realm, due_at),
            seasons.schedule(realm, next_end(old.season_length, change.made_at)),
            changes.record(change),  # Rebuys are counted from it.
            *consequences(change, old, new),
            *seasons.carry_ratings(realm, old.season),
        ]

    await engine.settings.update(realm, lambda old: replace(old, season=old.season + 1), along)


async def titles(engine: Engine, realm: int, numbers: list[int]) -> Titles:
    champions = await seasons.champions(engine.db, realm, numbers)
    people = await realms.people(engine.db, realm, [c.user_id for c in champions if c.user_id])
    return Titles(champions, told_apart(people.values()))


async def with_champions(engine: Engine, realm: int) -> list[int]:
    return await seasons.with_champions(engine.db, realm)


async def news_due(engine: Engine) -> list[News]:
    return await seasons.news_due(engine.db, engine.clock.shards, engine.clock.now())


async def tell(engine: Engine, news: News, post: Callable[[News], Awaitable[bool]]) -> None:
    """One try, unless another process has it. `post` gives False if it is worth another."""
    is_last = news.tries >= len(RETRY_SECONDS) - 1
    retry_at = engine.clock.now() + RETRY_SECONDS[-1 if is_last else news.tries]
    with suppress(Conflict):
        await engine.db.commit([seasons.claim_news(news, retry_at)])
        if await post(news) or is_last:
            await engine.db.commit([seasons.remove_news(news)])


async def last_language(engine: Engine, news: News, channel_id: int) -> str:
    """Nobody opened a season, so its news follows the games that are played where it goes."""
    return await boards.last_language(engine.db, news.realm, channel_id)


async def channels_for(engine: Engine, news: News, *, has_champions: bool) -> list[int]:
    """Where the news may go, in order. Only champions are worth a post among the games."""
    settings = await engine.settings.of(news.realm)
    found = [settings.news_channel] if settings.news_channel else []
    if has_champions:
        busiest = await seasons.busiest_channels(engine.db, news.realm, news.season)
        allowed = [id_ for id_ in busiest if id_ in (settings.channels or busiest)]
        found += (allowed or settings.channels)[:1]
    return [*dict.fromkeys(found)]
