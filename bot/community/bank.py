"""Credits that change hands outside play: rebuys, the daily gift, and admins' corrections."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.engine import Engine, forgotten
from bot.engine.days import day_of, keeps_a_streak, next_day, time_to_next_day
from bot.engine.request import Repeated
from bot.engine.retries import retry_conflicts
from bot.engine.settings import NO_CAP, Settings
from bot.games.catalog import GAMES
from bot.games.credits import CREDIT, figure
from bot.games.refusal import Refused
from bot.text.durations import DAY
from bot.text.messages import Message, say, say_count
from data import breaks, changes, realms, wallets
from data.changes import Change
from data.database import Database
from data.games import Address, Person
from data.wallets import Wallet

MAX_CREDITS = 1_000_000_000
MOST_DAYS_PAID = 5


def is_broke(wallet: Wallet) -> bool:
    return wallet.free < CREDIT and not wallet.in_play


def rebuy(wallet: Wallet, settings: Settings) -> Wallet:
    if wallet.in_play and wallet.free < CREDIT:
        raise Refused(say("You still have a bet on a table. Play it out before you rebuy."))
    if not is_broke(wallet):
        raise Refused(
            say_count(
                "A rebuy is for players with less than 1 credit, and you have {count} credit.",
                "A rebuy is for players with less than 1 credit, and you have {count} credits.",
                figure(wallet.free),
            )
        )
    return wallet._replace(free=settings.starting_wallet.free, rebuys=wallet.rebuys + 1)


async def has_a_rebuy_left(engine: Engine, change: Change) -> bool:
    """For the player of this change, on its day."""
    settings = await engine.settings.of(change.realm)
    if settings.rebuys_a_day == NO_CAP:
        return True
    today = await changes.times_of(engine.db, change, since=next_day(change.made_at) - DAY)
    return len(today) < settings.rebuys_a_day


def _out_of_rebuys(settings: Settings, now: float) -> Message:
    if not settings.rebuys_a_day:
        return say("Rebuys are switched off in this server.")
    return say_count(
        "This server allows {count} rebuy a day, and you have had it. Come back in {time}.",
        "This server allows {count} rebuys a day, and you have had them. Come back in {time}.",
        settings.rebuys_a_day,
        time=time_to_next_day(now),
    )


def may_claim_daily(wallet: Wallet, settings: Settings, now: float) -> bool:
    return bool(settings.daily_credits) and now >= next_day(wallet.daily_at)


async def _streak(db: Database, claim: Change) -> int:
    """The days of the run that ends with this claim, counting only those with a claim."""
    assert claim.user_id
    excused = [range(day_of(a), day_of(z) + 1) for a, z in await breaks.of(db, claim.user_id)]
    run, latest = 1, day_of(claim.made_at)
    for day in map(day_of, await changes.times_of(db, claim, since=0)):
        on_a_break = sum(any(gap in days for days in excused) for gap in range(day + 1, latest))
        if not keeps_a_streak(day + on_a_break, latest):
            break
        run, latest = run + (day < latest), day
    return run


def daily_credits(settings: Settings, streak: int) -> int:
    return settings.daily_credits * min(streak, MOST_DAYS_PAID)


def daily(wallet: Wallet, settings: Settings, now: float, streak: int) -> Wallet:
    if not settings.daily_credits:
        raise Refused(say("Daily credits are switched off in this server."))
    if not may_claim_daily(wallet, settings, now):
        wait = time_to_next_day(now)
        raise Refused(say("You have had today's credits. Come back in {time}.", time=wait))
    return wallet._replace(
        free=wallet.free + daily_credits(settings, streak) * CREDIT, daily_at=now
    )


def require_sensible(credits: int) -> None:
    if credits < 1:
        raise Refused(
            say("Nothing changed: the amount must be positive, from 1 to {most}.", most=MAX_CREDITS)
        )
    if credits > MAX_CREDITS:
        raise Refused(
            say_count(
                "Nothing changed: a balance can be set to at most {count} credit.",
                "Nothing changed: a balance can be set to at most {count} credits.",
                MAX_CREDITS,
            )
        )


def set_balance(wallet: Wallet, credits: int) -> Wallet:
    require_sensible(credits)
    if credits * CREDIT < wallet.in_play:
        raise Refused(
            say(
                "Nothing changed: they have {amount} in play, so the amount must be at least that.",
                amount=figure(wallet.in_play),
            )
        )
    return wallet._replace(free=credits * CREDIT - wallet.in_play)


async def wallet_of(db: Database, realm: int, user_id: int) -> Wallet | None:
    return (await wallets.load(db, realm, [user_id])).get(user_id)


async def balance_of(engine: Engine, realm: int, user_id: int) -> Wallet:
    """What they have, or would start with."""
    stored = await wallet_of(engine.db, realm, user_id)
    if await why_withheld(engine, user_id):  # Then it is as if they had had today's.
        return (stored or Wallet(0))._replace(daily_at=engine.clock.now())
    return stored or (await engine.settings.of(realm)).starting_wallet


async def why_withheld(engine: Engine, user_id: int) -> Message | None:
    """If they can get no credits today."""
    return await forgotten.why_no_credits(engine.db, user_id, engine.clock.now())


async def claim_rebuy(engine: Engine, table: Address, change: Change, player: Person) -> Wallet:
    settings = await _settings_allowing(engine, table, player)
    has_one_left = await has_a_rebuy_left(engine, change)

    def rule(old: Wallet) -> Wallet:
        new = rebuy(old, settings)
        if not has_one_left:
            raise Refused(_out_of_rebuys(settings, change.made_at))
        return new

    return await adjust(engine.db, change, [player], settings, rule)


async def claim_daily(
    engine: Engine, table: Address, change: Change, player: Person
) -> tuple[Wallet, int]:
    """With the length of their streak."""
    settings = await _settings_allowing(engine, table, player)
    days = await _streak(engine.db, change)
    rule = partial(daily, settings=settings, now=change.made_at, streak=days)
    return await adjust(engine.db, change, [player], settings, rule), days


async def _settings_allowing(engine: Engine, table: Address, player: Person) -> Settings:
    assert player.id
    settings = await engine.settings.of(table.realm)
    settings.require_allowed(table, GAMES[table.game])
    limits = await engine.limits_on(player.id, table.realm)
    limits.require_may_play(GAMES[table.game])
    return settings


async def adjust(
    db: Database,
    change: Change,
    people: Sequence[Person],
    settings: Settings,
    rule: Callable[[Wallet], Wallet],
) -> Wallet:
    """Applies `rule` to the wallet that `change` names. Records that, and these people's names."""
    realm, user_id, now = change.realm, change.user_id, change.made_at
    assert user_id is not None

    async def attempt() -> Wallet:
        if await changes.has_change(db, change.interaction_id):
            raise Repeated
        stored = await wallet_of(db, realm, user_id)
        if not change.admin_id:
            await forgotten.require_may_get_credits(db, user_id, now)
        old = stored or settings.starting_wallet
        new = rule(old)
        transaction = [
            realms.touch(realm, now),
            *(realms.remember(realm, who) for who in people),
            *([] if stored else wallets.create(realm, user_id, old.free, now)),
            wallets.swap(realm, user_id, old, new),
            changes.add(change._replace(amount=new.free - old.free)),
        ]
        await db.commit(transaction)
        return new

    return await retry_conflicts(attempt)
