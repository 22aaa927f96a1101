"""Credits that change hands outside play: rebuys, the daily gift, and admins' corrections."""

import math
from collections.abc import Callable, Sequence

from bot.engine import Engine
from bot.engine.request import Repeated
from bot.engine.settings import Settings
from bot.games.catalog import GAMES
from bot.games.credits import CREDIT, figure
from bot.games.refusal import Refused
from bot.text.durations import DAY, duration
from bot.text.messages import say, say_count
from data import changes, realms, wallets
from data.changes import Change
from data.database import Conflict, Database
from data.games import Address, Person
from data.wallets import Wallet

MAX_CREDITS = 1_000_000_000
ATTEMPTS = 5


def may_rebuy(wallet: Wallet) -> bool:
    return wallet.free < CREDIT and not wallet.in_play


def rebuy(wallet: Wallet, settings: Settings) -> Wallet:
    if wallet.in_play and wallet.free < CREDIT:
        raise Refused(say("You still have a bet on a table. Play it out before you rebuy."))
    if not may_rebuy(wallet):
        raise Refused(
            say_count(
                "A rebuy is for players with less than 1 credit, and you have {count} credit.",
                "A rebuy is for players with less than 1 credit, and you have {count} credits.",
                figure(wallet.free),
            )
        )
    return wallet._replace(free=settings.starting_wallet.free, rebuys=wallet.rebuys + 1)


def may_claim_daily(wallet: Wallet, settings: Settings, now: float) -> bool:
    return bool(settings.daily_credits) and now >= wallet.daily_at + DAY


def daily(wallet: Wallet, settings: Settings, now: float) -> Wallet:
    if not settings.daily_credits:
        raise Refused(say("Daily credits are switched off in this server."))
    if (wait := math.ceil(wallet.daily_at + DAY - now)) > 0:
        raise Refused(
            say("You have had your daily credits. Come back in {time}.", time=duration(wait))
        )
    return wallet._replace(free=wallet.free + settings.daily_credits * CREDIT, daily_at=now)


def set_balance(wallet: Wallet, credits: int) -> Wallet:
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
    return stored or (await engine.settings.of(realm)).starting_wallet


async def top_up(engine: Engine, table: Address, change: Change, player: Person) -> Wallet:
    """A rebuy or the daily credits, as the change's reason says, where that game is allowed."""
    settings = await engine.settings.of(change.realm)
    settings.require_allowed(table, GAMES[table.game])

    def rule(old: Wallet) -> Wallet:
        is_daily = change.reason == "daily"
        return daily(old, settings, change.made_at) if is_daily else rebuy(old, settings)

    return await adjust(engine.db, change, [player], settings, rule)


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
    for _ in range(ATTEMPTS):
        if await changes.has_change(db, change.interaction_id):
            raise Repeated
        stored = await wallet_of(db, realm, user_id)
        old = stored or settings.starting_wallet
        new = rule(old)
        transaction = [
            realms.touch(realm, now),
            *(statement for who in people for statement in realms.remember(realm, who)),
            *([] if stored else wallets.create(realm, user_id, old.free, now)),
            wallets.swap(realm, user_id, old, new),
            changes.record(change._replace(amount=new.free - old.free)),
        ]
        try:
            await db.commit(transaction)
        except Conflict:
            continue
        return new
    raise Conflict("The wallet kept changing.")
