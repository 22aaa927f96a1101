"""What a server's admins can do. Each function records its `Change` in the same transaction."""

from msgspec.structs import replace

from bot.community import bank, history
from bot.engine import Engine
from bot.engine.settings import Settings
from data import realms, standings
from data.changes import Change
from data.games import Address
from data.wallets import Wallet


async def change_settings(engine: Engine, change: Change, old: Settings, new: Settings) -> None:
    await engine.settings.update(
        old, new, change._replace(detail=history.settings_detail(old, new))
    )


async def forbidden_games(engine: Engine, realm: int) -> list[Address]:
    """Those that are still running although the settings no longer allow them."""
    settings = await engine.settings.of(realm)
    return [address for address in await engine.running_in(realm) if not settings.allows(address)]


async def end_season(engine: Engine, change: Change, season: int) -> int:
    """Only once, however many confirmations are pressed. Returns the season that is now on."""
    old = await engine.settings.of(change.realm)
    if old.season == season:
        await change_settings(engine, change, old, replace(old, season=season + 1))
    return (await engine.settings.of(change.realm)).season


async def set_credits(engine: Engine, change: Change, name: str, amount: int) -> Wallet:
    return await bank.adjust(
        engine.db,
        change._replace(detail=history.credits_detail(amount)),
        name,
        await engine.settings.of(change.realm),
        lambda wallet: bank.set_balance(wallet, amount),
    )


async def reset_standings(engine: Engine, change: Change) -> None:
    season = (await engine.settings.of(change.realm)).season
    reset = standings.reset(change._replace(detail=history.EMPTY_DETAIL), season)
    await engine.db.commit([realms.touch(change.realm, change.made_at), *reset])
