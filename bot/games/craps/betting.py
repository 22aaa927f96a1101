"""The rules of putting bets down and taking them back. Every stake goes through `stake`."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.games.contract import MoveContext, Refused, Seat, Step
from bot.games.craps.actions import Remove
from bot.games.craps.bets import BETS, Behind, Bet
from bot.games.craps.events import CrapsStep, Event, Placed, Removed, Skipped
from bot.games.craps.state import MAX_PLAYERS, Craps, Player, Wager
from bot.games.credits import CREDIT, in_credits

COMPANY_ROUNDS = 2  # The round of their bet and the one after.
BROKE = (
    "It takes at least 1 credit to play, and you have none free. Try `/craps daily`, or "
    "`/craps rebuy` once you have no bet on any table."
)


def sit_down(table: Craps, seat: Seat) -> tuple[Craps, Player]:
    if not table.is_open:
        table = Craps(is_open=True)
    if player := table.player(seat):
        player = replace(player, gone=False)
        table = table.with_player(player)
    else:
        if len(table.players) >= MAX_PLAYERS:
            table = table.without_onlookers(seat)
        if len(table.players) >= MAX_PLAYERS:
            raise Refused(f"This table is full, at {MAX_PLAYERS} players. Open one in a thread.")
        player = Player(seat)
        table = replace(table, players=(*table.players, player))
    return table.hand_dice_to(seat) if table.shooter is None else table, player


def _backs(flat: Wager, odds: Behind) -> bool:
    return flat.name in odds.flats and flat.number == odds.number


def room_for(table: Craps, seat: Seat, bet: Bet, max_bet: int) -> int:
    """How many more credits this bet may take now. Refuses if it may take none."""
    existing = table.wager(seat, bet.name)
    if bet.when == "come-out" and table.point:
        raise Refused(f"`{bet.name}` goes down before a come-out. Wait for this round to end.")
    if bet.when == "point on" and not table.point:
        raise Refused(f"`{bet.name}` needs a point to be on. Until then, bet on the pass line.")
    if bet.when == "new shooter" and (not table.new_shooter or (existing and existing.rolled)):
        raise Refused(f"`{bet.name}` goes down only before a shooter's first roll.")
    limit, rule = max_bet, "the table maximum"
    if odds := bet.behind:
        flat = sum(wager.stake for wager in table.wagers_of(seat) if _backs(wager, odds))
        if not flat:
            needed = " or ".join(odds.flats)
            raise Refused(f"`{bet.name}` needs a {needed} bet of yours on the {odds.number}.")
        limit, rule = flat // CREDIT * odds.multiple, f"{odds.multiple} times your flat bet"
    room = limit - (existing.stake // CREDIT if existing else 0)
    if room < 1:
        raise Refused(f"`{bet.name}` is already at its limit of {limit}, {rule}.")
    return room


def legal_bets(table: Craps, seat: Seat, max_bet: int) -> list[Bet]:
    legal = []
    for bet in BETS.values():
        try:
            room_for(table, seat, bet, max_bet)
        except Refused:
            continue
        legal.append(bet)
    return legal


def stake(
    table: Craps, seat: Seat, name: str, amount: int | None, context: MoveContext
) -> CrapsStep:
    room = room_for(table, seat, BETS[name], context.max_bet)
    free = context.free.get(seat, 0)
    if free < CREDIT:
        raise Refused(BROKE)
    most = min(room, free // CREDIT)
    if amount is None:
        amount = most
    if not 1 <= amount <= most:
        why = f"its limit leaves room for {room}"
        if most < room:
            why = f"you have {in_credits(free)} free"
        raise Refused(f"You can stake from 1 to {most} on `{name}`: {why}.")
    added = amount * CREDIT
    old = table.wager(seat, name) or Wager(seat, name, 0)
    wager = replace(old, stake=old.stake + added)
    table = replace(table, wagers=(*table.without_wagers([old]).wagers, wager))
    return Step(table, [Placed(wager, added)], staked=added)


def place(
    table: Craps, seat: Seat, name: str, amount: int | None, context: MoveContext
) -> CrapsStep:
    table, player = sit_down(table, seat)
    step = stake(table, seat, name, amount, context)
    slip = {} if player.slip_closed else dict(player.slip)
    slip[name] = step.state.wagers[-1].stake
    player = replace(
        player, company_rounds=COMPANY_ROUNDS, slip=tuple(slip.items()), slip_closed=False
    )
    return Step(step.state.with_player(player), step.events, staked=step.staked)


def take_odds(table: Craps, seat: Seat, amount: int | None, context: MoveContext) -> CrapsStep:
    flats = sorted(table.wagers_of(seat), key=lambda wager: not wager.bet.is_line)
    names = [
        bet.name
        for flat in flats
        for bet in BETS.values()
        if bet.behind and _backs(flat, bet.behind)
    ]
    if not names:
        raise Refused("Odds go behind a pass, come or don't bet that has a point. You have none.")
    if amount is None:
        return _place_each(table, seat, [(name, None) for name in names], context)
    if len(names) > 1 and sum(flat.bet.is_line and flat.rolled for flat in flats) != 1:
        options = ", ".join(f"`{name}`" for name in names)
        raise Refused(f"Say which odds you mean with `/craps bet`: {options}.")
    return place(table, seat, names[0], amount, context)


def repeat(table: Craps, seat: Seat, context: MoveContext) -> CrapsStep:
    player = table.player(seat) if table.is_open else None
    if not player or not player.slip:
        raise Refused("You have no bets to repeat at this table. Place one with `/craps bet`.")
    standing = {w.name: w.stake for w in table.wagers_of(seat) if w.bet.is_line or not w.number}
    missing = [(name, (then - standing.get(name, 0)) // CREDIT) for name, then in player.slip]
    wanted = [(name, amount) for name, amount in missing if amount > 0]
    if not wanted:
        raise Refused("Your last bets are all still on the table.")
    table = table.with_player(replace(player, slip_closed=False))
    return _place_each(table, seat, wanted, context)


def _place_each(
    table: Craps, seat: Seat, wanted: Iterable[tuple[str, int | None]], context: MoveContext
) -> CrapsStep:
    """Places those that are legal and names the rest. Refuses if none is."""
    events: list[Event] = []
    refusals = []
    staked = 0
    for name, amount in wanted:
        left = replace(context, free={seat: context.free.get(seat, 0) - staked})
        try:
            step = place(table, seat, name, amount, left)
        except Refused as refusal:
            refusals.append(refusal)
            events.append(Skipped(name, refusal.reason))
            continue
        table, staked = step.state, staked + step.staked
        events += step.events
    if not staked:
        raise refusals[0]
    return Step(table, events, staked=staked)


def remove(table: Craps, seat: Seat, which: Remove) -> CrapsStep:
    mine = table.wagers_of(seat)
    named = [w for w in mine if which.name in (None, w.name) and which.number in (None, w.number)]
    if not named:
        raise Refused("You have no such bet on this table. `/craps panel` lists yours.")
    going = [wager for wager in named if wager.is_removable]
    if not going:
        since = "it has a point" if named[0].bet.travels else "the dice have rolled"
        raise Refused(f"`{named[0].name}` cannot be taken down once {since}. It has to ride.")
    going += [
        odds
        for odds in mine
        if odds not in going
        and odds.bet.behind
        and any(_backs(flat, odds.bet.behind) for flat in going)
    ]
    return Step(table.without_wagers(going), [Removed(wager) for wager in going])
