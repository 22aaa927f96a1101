"""The rules of bets that go down by themselves: standing orders, and the odds after a Repeat."""

from msgspec.structs import replace

from bot.games.contract import MoveContext, Seat, Step
from bot.games.craps import betting, spread
from bot.games.craps.actions import SetOrders
from bot.games.craps.bets import BETS, Throw
from bot.games.craps.events import (
    CrapsStep,
    Event,
    OddsFellShort,
    OrdersSet,
    OrdersStopped,
    PlacedByOrder,
)
from bot.games.craps.obstacles import BROKE, BetRefused
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps, Player, Wager
from bot.games.credits import CREDIT
from bot.games.refusal import Refused
from bot.text.messages import say


def set_orders(table: Craps, seat: Seat, orders: SetOrders, context: MoveContext) -> CrapsStep:
    """They take effect at once."""
    table, old = betting.sit_down(table, seat)
    player = replace(
        old,
        auto_odds=old.auto_odds if orders.odds is None else orders.odds,
        auto_repeat=old.auto_repeat if orders.repeat is None else orders.repeat,
    )
    if not (player.has_orders or old.has_orders):
        raise Refused(say("You have no standing orders at this table."))
    if not table.wagers_of(seat) and player.has_orders and context.free.get(seat, 0) < CREDIT:
        raise Refused(BROKE, Remedy.TOP_UP)
    table = table.with_player(player)
    events: list[Event] = []
    if orders.odds or orders.repeat:
        flats = table.wagers_of(seat) if orders.odds or not player.auto_odds else []
        table, events = _carry_out(table, player, flats, context)
    told = OrdersSet(seat, player.auto_odds, player.auto_repeat)
    return Step(table, [told, *events])


def after_roll(
    table: Craps, player: Player, throw: Throw, context: MoveContext
) -> tuple[Craps, list[Event]]:
    if throw.is_seven_out and player.has_orders and player.quiet_hand:
        return _stop(table, player, OrdersStopped(player.seat, "idle"))
    # Only a bet that has just got its number, so that odds which were taken down stay down.
    numbered = [wager for wager in table.wagers_of(player.seat) if wager.number == throw.total]
    return _carry_out(table, player, numbered, context)


def _carry_out(
    table: Craps, player: Player, flats: list[Wager], context: MoveContext
) -> tuple[Craps, list[Event]]:
    seat, mine = player.seat, table.wagers_of(player.seat)
    owed = {f.odds.name: _odds_owed(table, player, f, context.max_bet) for f in flats if f.odds}
    missing = spread.missing(player, mine) if player.auto_repeat else {}
    # One that cannot go down now waits for its time.
    due = {
        n: missing[n] for n in missing if betting.is_legal(table, seat, BETS[n], context.max_bet)
    }
    backed = {flat.name for flat in flats if flat.odds}
    player = replace(player, odds_follow=tuple(n for n in player.odds_follow if n not in backed))
    table, odds = table.with_player(player), owed
    if player.auto_odds and context.edition >= 7:  # Before, it was full odds or nothing.
        odds = _as_far_as(context.free.get(seat, 0) // CREDIT - sum(due.values()), owed)
    try:
        table, parts = betting.place_all(
            table, seat, [part for part in (odds | due).items() if part[1] > 0], context
        )
    except BetRefused as refusal:
        is_short = refusal.obstacle.kind in ("wallet", "broke")
        stopped = OrdersStopped(seat, "credits" if is_short else "limit", player.has_orders)
        return _stop(table, player, stopped)
    events: list[Event] = [PlacedByOrder(parts, player.has_orders)] if parts else []
    return table, events + [OddsFellShort(seat)] * (odds != owed)


def _as_far_as(credits: int, wanted: dict[str, int]) -> dict[str, int]:
    afforded = {}
    for name, amount in wanted.items():
        afforded[name] = min(amount, max(0, credits))
        credits -= afforded[name]
    return afforded


def _odds_owed(table: Craps, player: Player, flat: Wager, max_bet: int) -> int:
    assert flat.odds
    up = table.wager(player.seat, flat.odds.name)
    if player.auto_odds:
        full = min(flat.full_odds, betting.contest_limit(table, flat.odds, max_bet) * CREDIT)
        return (full - (up.stake if up else 0)) // CREDIT
    follows = player.auto_repeat or flat.name in player.odds_follow
    return spread.odds_for(player, flat) if follows and not up else 0


def _stop(table: Craps, player: Player, stopped: OrdersStopped) -> tuple[Craps, list[Event]]:
    player = replace(player, auto_odds=False, auto_repeat=False, odds_follow=())
    return table.with_player(player), [stopped]
