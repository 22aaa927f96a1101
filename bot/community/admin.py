"""What a server's admins can do. Each function records its `Change` in the same transaction."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.community import bank, history, seasons
from bot.engine import Engine
from bot.engine.request import Repeated
from bot.engine.settings import Settings
from bot.games.credits import CREDIT
from data import changes, realms, standings, wallets
from data.changes import Change
from data.database import Transaction
from data.games import Address, Person
from data.wallets import Wallet


async def change_settings(
    engine: Engine, change: Change, admin: Person, edit: Callable[[Settings], Settings]
) -> bool:
    """False if they were like that already."""

    def recorded(old: Settings, new: Settings) -> Transaction:
        detail = history.settings_detail(old, new)
        record = changes.record(change._replace(detail=detail))
        return [*_signed(change, admin), record, *seasons.consequences(change, old, new)]

    return await engine.settings.update(change.realm, edit, recorded)


async def forbidden_games(engine: Engine, realm: int) -> list[Address]:
    """Those that are still running although the settings no longer allow them."""
    settings = await engine.settings.of(realm)
    return [address for address in await engine.running_in(realm) if not settings.allows(address)]


async def end_season(engine: Engine, change: Change, admin: Person, season: int) -> bool:
    """False if it has ended already, as when two confirmations are pressed."""

    def edit(old: Settings) -> Settings:
        return replace(old, season=season + 1) if old.season == season else old

    return await change_settings(engine, change, admin, edit)


async def set_credits(
    engine: Engine, change: Change, admin: Person, player: Person, amount: int
) -> Wallet:
    return await bank.adjust(
        engine.db,
        change._replace(user_id=player.id, detail=history.credits_detail(amount)),
        [admin, player],
        await engine.settings.of(change.realm),
        lambda wallet: bank.set_balance(wallet, amount),
    )


async def top_up_everyone(engine: Engine, change: Change, admin: Person, amount: int) -> int:
    """Raises each balance below the amount to it, counting credits in play. Returns how many."""
    bank.require_sensible(amount)
    if await changes.has_change(engine.db, change.interaction_id):
        raise Repeated
    await engine.db.commit(
        [
            *_signed(change, admin),
            changes.record(change._replace(detail=history.credits_detail(amount))),
            *wallets.raise_all(change, amount * CREDIT),
        ]
    )
    return await changes.count_reached(engine.db, change)


async def has_standings(engine: Engine, realm: int, season: int, user_id: int) -> bool:
    db, scope = engine.db, standings.Scope(realm, season)
    totals = await standings.of_player(db, scope, user_id)
    return bool(totals or await standings.skill_of(db, scope, user_id))


async def reset_standings(
    engine: Engine, change: Change, admin: Person, season: int
) -> Person | None:
    """Of the player whom the change names. None if by now they have none, or the season is over."""
    realm, user_id = change.realm, change.user_id
    assert user_id is not None
    is_current = (await engine.settings.of(realm)).season == season
    player = (await realms.people(engine.db, realm, [user_id])).get(user_id)
    if not (is_current and player and await has_standings(engine, realm, season, user_id)):
        return None
    reset = standings.reset(change._replace(detail=history.EMPTY_DETAIL), season)
    await engine.db.commit([*_signed(change, admin), *reset])
    return player


def _signed(change: Change, admin: Person) -> Transaction:
    """The history names the admin, who may never have played."""
    return [realms.touch(change.realm, change.made_at), *realms.remember(change.realm, admin)]
