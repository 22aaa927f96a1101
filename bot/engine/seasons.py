"""Ends a season on time, so that a move belongs to the season in which it is made."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from msgspec.structs import replace

from bot.engine.settings import SeasonLength, Settings, SettingsStore
from data import changes, outbox, seasons
from data.changes import Change
from data.database import Conflict, Database, Statement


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
        statements += seasons.crown(realm, old.season)
        if new.news_channel or not change.admin_id:  # Or else the admin's answer tells it.
            statements.append(outbox.add(outbox.Entry("tell season", realm, old.season, realm)))
    return statements


class Seasons:
    def __init__(self, db: Database, settings: SettingsStore) -> None:
        self._db = db
        self._settings = settings
        self._ending = asyncio.Lock()  # Every game that ends just then finds the same end due.

    async def catch_up(self, realm: int, now: float) -> Settings:
        """The settings as they are stored, once a season whose time is up has ended."""
        if await self._overdue(realm, now):
            async with self._ending:
                if due_at := await self._overdue(realm, now):
                    with suppress(Conflict):  # Another process has ended it.
                        await self._end(Change(realm, due_at, "season"), now)
        return await self._settings.of(realm, fresh=True)

    async def _overdue(self, realm: int, now: float) -> float | None:
        ends_at = await seasons.end_of(self._db, realm)
        return ends_at if ends_at and ends_at <= now else None

    async def _end(self, change: Change, now: float) -> None:
        """Once, however many ends have gone by while the bot was down."""
        realm, due_at = change.realm, change.made_at
        settings = await self._settings.of(realm, fresh=True)
        moved_on = [
            seasons.still_ends_at(realm, due_at),
            seasons.schedule(realm, next_end(settings.season_length, now)),
        ]
        if settings.season_length == "off":  # An older version dropped it.
            await self._db.commit(moved_on)
            return

        def along(old: Settings, new: Settings) -> list[Statement]:
            return [
                *moved_on,
                changes.add(change),  # Rebuys are counted from it.
                *consequences(change, old, new),
                *seasons.carry_ratings(realm, old.season),
            ]

        await self._settings.update(realm, lambda old: replace(old, season=old.season + 1), along)
