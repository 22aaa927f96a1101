"""What a server's admins can do. Each function records its `Change` in the same transaction."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from bot.community import admin_log, bank, exclusions
from bot.engine import AnyOutcome, Engine
from bot.engine.request import Repeated
from bot.engine.retries import retry_conflicts
from bot.engine.seasons import consequences
from bot.engine.settings import Settings
from bot.games.credits import CREDIT
from data import bars, bests, changes, realms, restrictions, seasons, standings, wallets
from data.changes import Change
from data.database import Conflict, Transaction
from data.games import GameRow, Person
from data.wallets import Wallet


async def change_settings(
    engine: Engine, change: Change, admin: Person, edit: Callable[[Settings], Settings]
) -> bool:
    """False if they were like that already."""

    def along(old: Settings, new: Settings) -> Transaction:
        detail = admin_log.settings_detail(old, new)
        logged = changes.add(change._replace(detail=detail))
        return [*_signed(change, admin), logged, *consequences(change, old, new)]

    await engine.seasons.catch_up(change.realm, change.made_at)
    return await engine.settings.update(change.realm, edit, along)


async def drop_channels(engine: Engine, realm: int, deleted: Collection[int]) -> None:
    """From the list of those where games are allowed. No admin asked, so nothing is recorded."""
    await engine.settings.update(realm, lambda old: old.without_channels(deleted), lambda *_: [])


async def with_channel_lists(engine: Engine) -> list[int]:
    return await realms.with_channel_lists(engine.db, engine.clock.shards)


async def forbidden_games(engine: Engine, realm: int) -> list[GameRow]:
    """Those that are still running although the settings no longer allow them."""
    settings = await engine.settings.of(realm)
    return [row for row in await engine.running_in(realm) if not settings.allows(row.address)]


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
        change._replace(user_id=player.id, detail=admin_log.credits_detail(amount)),
        [admin, player],
        await engine.settings.of(change.realm),
        lambda wallet: bank.set_balance(wallet, amount),
    )


async def top_up_everyone(engine: Engine, change: Change, admin: Person, amount: int) -> int:
    """Raises everyone whom the server knows to the amount, and returns how many had less."""
    bank.require_sensible(amount)
    if await changes.has_change(engine.db, change.interaction_id):
        raise Repeated
    start = (await engine.settings.of(change.realm)).starting_credits
    await engine.db.commit(
        [
            *_signed(change, admin),
            changes.add(change._replace(detail=admin_log.credits_detail(amount))),
            *(wallets.create_missing(change, start * CREDIT) if start < amount else []),
            *wallets.raise_all(change, amount * CREDIT),
        ]
    )
    return await changes.count_reached(engine.db, change)


async def set_barred(
    engine: Engine,
    change: Change,
    admin: Person,
    player: Person,
    left: list[AnyOutcome],
    *,
    barred: bool,
) -> bool:
    """False if that was so already. Adds to `left` what became of each game that they were in."""
    db, realm, now, user_id = engine.db, change.realm, change.made_at, player.id
    assert user_id

    async def attempt() -> bool:
        if await changes.has_change(db, change.interaction_id):
            raise Repeated
        standing = [
            e for e in await restrictions.of(db, user_id) if (e.kind, e.realm) == ("bar", realm)
        ]
        if bool(standing) == barred:
            return False
        season = (await engine.seasons.catch_up(realm, now)).season
        effects = [*map(restrictions.remove, standing), bars.lift(realm, user_id, season)]
        if barred:
            entry = (await restrictions.new(db, user_id, "bar", now))._replace(realm=realm)
            effects = await exclusions.unseat_for(engine, user_id, entry, left)
            effects.append(bars.add(realm, user_id, season))
        detail = admin_log.BARRED if barred else admin_log.LIFTED
        await db.commit(
            [
                *effects,  # First, since a move takes its locks in that order.
                *_signed(change, admin),
                realms.remember(realm, player),
                seasons.still_open(realm, season, now),
                changes.add(change._replace(user_id=user_id, detail=detail)),
            ]
        )
        return True

    return await retry_conflicts(attempt)


async def barred_people(engine: Engine, realm: int) -> list[Person]:
    known = await realms.people(engine.db, realm, await bars.people_in(engine.db, realm))
    forgotten = await restrictions.count_bars(engine.db, realm) - len(known)
    return [*known.values(), *[Person(None, None)] * forgotten]


async def has_standings(engine: Engine, realm: int, season: int, user_id: int) -> bool:
    db, scope = engine.db, standings.Scope(realm, season)
    totals = await standings.of_player(db, scope, user_id)
    return bool(totals or await standings.skill_of(db, scope, user_id))


async def reset_standings(
    engine: Engine, change: Change, admin: Person, season: int, *, with_bests: bool
) -> Person | None:
    """Of the player whom the change names. None if by now they have none, or the season is over."""
    db, realm, user_id = engine.db, change.realm, change.user_id
    assert user_id is not None
    player = (await realms.people(db, realm, [user_id])).get(user_id)
    held = await bests_held(engine, realm, user_id) if with_bests else 0
    if not (player and (held or await has_standings(engine, realm, season, user_id))):
        return None
    transaction = [
        *_signed(change, admin),
        seasons.still_open(realm, season, change.made_at),
        *standings.reset(change._replace(detail=admin_log.reset_detail(bool(held))), season),
        *[bests.remove_those_of(realm, user_id)] * with_bests,
    ]
    try:
        await db.commit(transaction)
    except Conflict:
        return None
    engine.bests.drop_cache()
    return player


async def bests_held(engine: Engine, realm: int, user_id: int) -> int:
    return sum(b.user_id == user_id for b in (await bests.of_realm(engine.db, realm)).values())


def _signed(change: Change, admin: Person) -> Transaction:
    """The history names the admin, who may never have played."""
    return [realms.touch(change.realm, change.made_at), realms.remember(change.realm, admin)]
