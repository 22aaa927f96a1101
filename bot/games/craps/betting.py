"""The rules of putting bets down and taking them back. Every stake goes through `stake`."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.games.contract import MoveContext, Seat, Step
from bot.games.craps.actions import Remove
from bot.games.craps.bets import BETS, Behind, Bet
from bot.games.craps.events import CrapsStep, Event, Placed, Removed, Skipped
from bot.games.craps.obstacles import BetRefused, Obstacle
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import MAX_PLAYERS, Craps, Player, Wager
from bot.games.credits import CREDIT
from bot.games.refusal import Refused
from bot.text.lists import any_of
from bot.text.markup import code
from bot.text.messages import Message, say, say_count

COMPANY_ROUNDS = 2  # The round of their bet and the one after.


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
            full = say_count(
                "This table is full, at {count} player.",
                "This table is full, at {count} players.",
                MAX_PLAYERS,
            )
            raise Refused(full, Remedy.OPEN_ONE_ELSEWHERE)
        player = Player(seat)
        table = replace(table, players=(*table.players, player))
    return table.hand_dice_to(seat) if table.shooter is None else table, player


def _backs(flat: Wager, odds: Behind) -> bool:
    return flat.name in odds.flats and flat.number == odds.number


def room_for(table: Craps, seat: Seat, bet: Bet, max_bet: int) -> int:
    """How many more credits this bet may take now. Refuses if it may take none."""
    existing = table.wager(seat, bet.name)
    if bet.when == "come-out" and table.point:
        raise BetRefused(bet, Obstacle("point on"))
    if bet.when == "point on" and not table.point:
        raise BetRefused(bet, Obstacle("no point"))
    if bet.when == "new shooter" and (not table.new_shooter or (existing and existing.rolled)):
        raise BetRefused(bet, Obstacle("hand begun"))
    limit = max_bet
    if odds := bet.behind:
        flat = sum(wager.stake for wager in table.wagers_of(seat) if _backs(wager, odds))
        if not flat:
            raise BetRefused(bet, Obstacle("no flat bet"))
        limit = flat // CREDIT * odds.multiple
    room = limit - (existing.stake // CREDIT if existing else 0)
    if room < 1:
        raise BetRefused(bet, Obstacle("at limit", limit))
    return room


def legal_bets(table: Craps, seat: Seat, max_bet: int) -> list[Bet]:
    legal = []
    for bet in BETS.values():
        try:
            room_for(table, seat, bet, max_bet)
        except BetRefused:
            continue
        legal.append(bet)
    return legal


def stake(
    table: Craps, seat: Seat, name: str, amount: int | None, context: MoveContext
) -> CrapsStep:
    bet = BETS[name]
    room = room_for(table, seat, bet, context.max_bet)
    free = context.free.get(seat, 0)
    if free < CREDIT:
        raise BetRefused(bet, Obstacle("broke"))
    most = min(room, free // CREDIT)
    if amount is None:
        amount = most
    if not 1 <= amount <= most:
        raise BetRefused(bet, Obstacle("wallet" if most < room else "limit", most, free))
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
        raise Refused(
            say("Odds go behind a pass, come or don't bet that has a point. You have none.")
        )
    if amount is None:
        return _place_each(table, seat, [(name, None) for name in names], context)
    if len(names) > 1 and sum(flat.bet.is_line and flat.rolled for flat in flats) != 1:
        options = any_of([code(BETS[name].title) for name in names])
        raise Refused(say("That could mean {bets}.", bets=options), Remedy.NAME_THE_ODDS)
    return place(table, seat, names[0], amount, context)


def repeat(table: Craps, seat: Seat, context: MoveContext) -> CrapsStep:
    player = table.player(seat) if table.is_open else None
    if not player or not player.slip:
        raise Refused(say("You have no bets to repeat at this table."), Remedy.PLACE_A_BET)
    standing = {w.name: w.stake for w in table.wagers_of(seat) if w.bet.is_line or not w.number}
    missing = [(name, (then - standing.get(name, 0)) // CREDIT) for name, then in player.slip]
    wanted = [(name, amount) for name, amount in missing if amount > 0]
    if not wanted:
        raise Refused(say("Your last bets are all still on the table."))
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
        except BetRefused as refusal:
            refusals.append(refusal)
            events.append(Skipped(name, refusal.obstacle))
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
        raise Refused(say("You have no such bet on this table."), Remedy.SEE_YOUR_BETS)
    going = [wager for wager in named if wager.is_removable]
    if not going:
        raise Refused(_must_ride(named[0].bet))
    going += [
        odds
        for odds in mine
        if odds not in going
        and odds.bet.behind
        and any(_backs(flat, odds.bet.behind) for flat in going)
    ]
    return Step(table.without_wagers(going), [Removed(wager) for wager in going])


def _must_ride(bet: Bet) -> Message:
    if bet.travels:
        return say(
            "`{bet}` cannot be taken down once it has a point. It has to ride.", bet=bet.title
        )
    return say(
        "`{bet}` cannot be taken down once the dice have rolled. It has to ride.", bet=bet.title
    )
