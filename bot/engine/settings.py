"""What a server's admins can set."""

import asyncio
from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import Literal, Self, TypeAlias

import msgspec
from cachetools import TTLCache
from msgspec.structs import replace

from bot.engine.retries import retry_conflicts
from bot.games.contract import AnyGame
from bot.games.credits import CREDIT
from bot.games.refusal import Refused
from bot.text.catalogues import language_for
from bot.text.languages import Language
from bot.text.markup import channel_links
from bot.text.messages import Message, say, say_count
from data import realms
from data.database import Database, Transaction, to_json
from data.games import Address
from data.wallets import Wallet

MAX_CHANNELS = 50
NO_CAP = -1
AUTO = "auto"
NO_CHANNEL = -1  # Alone on the list once every allowed channel has been deleted.
RANGES = {
    "turn_seconds": (15, 86_400),
    "starting_credits": (1, 1_000_000),
    "max_bet": (1, 1_000_000),
    "daily_credits": (0, 1_000_000),
    "rebuys_a_day": (NO_CAP, 1000),
}
NOWHERE = say("Games are allowed nowhere in this server, since their channel was deleted.")

SeasonLength: TypeAlias = Literal["off", "week", "month"]


class Remedy(Enum):
    """What an admin can do about a refusal."""

    NAME_CHANNELS = auto()
    ALLOW_ANOTHER = auto()
    ALLOW_SOMEWHERE = auto()


class NotAllowed(Refused):
    """This person may not play this game here, whatever their move."""


class Settings(msgspec.Struct, frozen=True):
    channels: tuple[int, ...] = ()  # Where games are allowed. None named means everywhere.
    games_off: tuple[str, ...] = ()
    turn_seconds: int = 90
    starting_credits: int = 10
    max_bet: int = 100
    daily_credits: int = 10
    rebuys_a_day: int = NO_CAP
    season: int = 1
    season_length: SeasonLength = "off"
    news_channel: int | None = None
    language: str = AUTO  # The code of the one that public messages are in.

    @property
    def starting_wallet(self) -> Wallet:
        return Wallet(self.starting_credits * CREDIT)

    @property
    def listed_channels(self) -> list[int]:
        return [channel for channel in self.channels if channel != NO_CHANNEL]

    def public_language(self, default: str) -> Language:
        return language_for(default if self.language == AUTO else self.language)

    def with_numbers(self, **given: int | None) -> Self:
        numbers = {name: value for name, value in given.items() if value is not None}
        for name, value in numbers.items():
            low, high = RANGES[name]
            if not low <= value <= high:
                raise Refused(
                    say(
                        "Nothing changed: `{setting}` must be from {low} to {high}.",
                        setting=name,
                        low=low,
                        high=high,
                    )
                )
        return replace(self, **numbers)

    def with_game(self, game: str, *, on: bool) -> Self:
        off = {*self.games_off} - {game} if on else {*self.games_off, game}
        return replace(self, games_off=tuple(sorted(off)))

    def allowing(self, channel_id: int) -> Self:
        channels = tuple(dict.fromkeys([*self.listed_channels, channel_id]))
        if len(channels) > MAX_CHANNELS:
            raise Refused(
                say_count(
                    "Nothing changed: the list holds at most {count} channel.",
                    "Nothing changed: the list holds at most {count} channels.",
                    MAX_CHANNELS,
                )
            )
        return replace(self, channels=channels)

    def disallowing(self, channel_id: int) -> Self:
        if channel_id not in self.channels:
            reason = say("Nothing changed: that channel is not on the list.")
            raise Refused(reason, Remedy.NAME_CHANNELS)
        if len(self.channels) == 1:
            reason = say("Nothing changed: an empty list would allow games everywhere.")
            raise Refused(reason, Remedy.ALLOW_ANOTHER)
        return self.without_channels([channel_id])

    def without_channels(self, gone: Collection[int]) -> Self:
        """An empty list would allow games everywhere."""
        left = tuple(channel for channel in self.channels if channel not in gone)
        return replace(self, channels=left or (NO_CHANNEL,)) if self.channels else self

    def allows(self, address: Address) -> bool:
        return self._lists(address) and address.game not in self.games_off

    def _lists(self, address: Address) -> bool:
        here = (address.channel_id, address.parent_id)
        return not self.channels or any(channel in here for channel in self.channels)

    def require_allowed(self, address: Address, game: AnyGame) -> None:
        if game.name in self.games_off:
            raise NotAllowed(switched_off(game))
        self.require_channel(address)

    def require_channel(self, address: Address) -> None:
        if self.channels and not self.listed_channels:
            raise NotAllowed(NOWHERE, Remedy.ALLOW_SOMEWHERE)
        if not self._lists(address):
            allowed = channel_links(self.channels)
            raise NotAllowed(
                say("Games are not allowed in this channel. Play in {channels}.", channels=allowed)
            )


def switched_off(game: AnyGame) -> Message:
    return say("{game} is switched off in this server.", game=game.title)


class SettingsStore:
    def __init__(
        self, db: Database, catalog: Collection[AnyGame], not_hosted: Collection[str] = ()
    ) -> None:
        """A game that is not hosted reads as switched off everywhere, and that is never stored."""
        self._db = db
        self._catalog = catalog
        self._not_hosted = not_hosted
        # Only a second process on the same shard, as in a deploy, can make an entry stale.
        self._cache: TTLCache[int, Settings] = TTLCache(maxsize=4096, ttl=60)
        self._updating = asyncio.Lock()

    async def of(self, realm: int, *, fresh: bool = False) -> Settings:
        if fresh:
            self._cache.pop(realm, None)
        try:
            return self._cache[realm]
        except KeyError:
            stored = await realms.settings(self._db, realm)
            settings = self._as_hosted(msgspec.json.decode(stored, type=Settings))
            return self._cache.setdefault(realm, settings)

    def drop_cache(self) -> None:
        self._cache.clear()

    async def update(
        self,
        realm: int,
        edit: Callable[[Settings], Settings],
        along: Callable[[Settings, Settings], Transaction],
    ) -> bool:
        """Edits the settings as they are stored by now. False if that changes nothing."""

        async def attempt() -> bool:
            stored = await realms.settings(self._db, realm)
            old = msgspec.json.decode(stored, type=Settings)
            self._cache[realm] = self._as_hosted(old)
            if (new := edit(old)) == old:
                return False
            swap = realms.swap_settings(realm, stored, to_json(new))
            await self._db.commit([*along(old, new), swap])
            self._cache[realm] = self._as_hosted(new)
            return True

        async with self._updating:
            return await retry_conflicts(attempt)

    def _as_hosted(self, stored: Settings) -> Settings:
        off = {*stored.games_off, *self._not_hosted}
        off |= {game.name for game in self._catalog if game.switch in off}
        return replace(stored, games_off=tuple(sorted(off)))
