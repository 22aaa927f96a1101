"""The rules of putting bets down. Every stake goes through `stake`."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import replace

from bot.games.contract import MoveContext, Seat, Step
from bot.games.craps import spread
from bot.games.craps.actions import TakeOdds
from bot.games.craps.bets import BETS, Bet
from bot.games.craps.events import CrapsStep, Event, Placed, Skipped
from bot.games.craps.obstacles import BetRefused, Obstacle
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import MAX_PLAYERS, Craps, Player, Wager
from bot.games.credits import CREDIT
from bot.games.refusal import Refused
from bot.text.lists import any_of
from bot.text.markup import code
from bot.text.messages import say, say_count

COMPANY_ROUNDS = 2  # The round of their bet and the one after.
MOST_ON_A_LONG_SHOT, NO_LIMIT = 25, 2**62
NOT_IN_A_CONTEST = {name for name, bet in BETS.items() if bet.family == "hand"}

Wanted: TypeAlias = Iterable[tuple[str, int | None]]
"""Bets' names, each with whole credits to add, or None for as many as it can take."""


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
    return table, player


def room_for(table: Craps, seat: Seat, bet: Bet, max_bet: int) -> int:
    """How many more credits this bet may take now. Refuses if it may take none."""
    existing = table.wager(seat, bet.name)
    if bet.when == "come-out" and table.point:
        raise BetRefused(bet, Obstacle("point on"))
    if bet.when == "point on" and not table.point:
        raise BetRefused(bet, Obstacle("not yet" if table.has_line_bet(seat) else "no point"))
    if table.in_contest and bet.name in NOT_IN_A_CONTEST:
        raise BetRefused(bet, Obstacle("not in a contest"))
    has_begun = existing and existing.rolled
    if bet.when == "new shooter" and (has_begun or not table.new_shooter):
        raise BetRefused(bet, Obstacle("hand begun"))
    after_a_7 = table.rolls and sum(table.rolls[-1]) == 7
    if bet.when == "after a 7" and (has_begun or not (table.new_shooter or after_a_7)):
        raise BetRefused(bet, Obstacle("no 7"))
    limit = max_bet
    if bet.behind:
        limit = sum(flat.full_odds for flat in table.wagers_of(seat) if flat.odds is bet) // CREDIT
        if not limit:
            raise BetRefused(bet, Obstacle("no flat bet"))
    full = Obstacle("at limit", limit)
    if (cap := contest_limit(table, bet, max_bet)) < limit:
        limit, full = cap, Obstacle("at a contest's limit", cap)
    room = limit - (existing.stake // CREDIT if existing else 0)
    if room < 1:
        raise BetRefused(bet, full)
    return room


def contest_limit(table: Craps, bet: Bet, max_bet: int) -> int:
    """There the maximum holds for odds too, and no one roll of luck may decide the title."""
    if not table.in_contest:
        return NO_LIMIT
    return MOST_ON_A_LONG_SHOT if bet.family in ("one roll", "hop") else max_bet


def is_legal(table: Craps, seat: Seat, bet: Bet, max_bet: int) -> bool:
    try:
        room_for(table, seat, bet, max_bet)
    except BetRefused:
        return False
    return True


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
    wager = replace(old, stake=old.stake + added, in_spread=True)
    table = replace(table, wagers=(*table.without_wagers([old]).wagers, wager))
    return Step(table, [Placed(wager, added)], staked=added)


def place(
    table: Craps, seat: Seat, name: str, amount: int | None, context: MoveContext
) -> CrapsStep:
    table, player = sit_down(table, seat)
    player = replace(player, company_rounds=COMPANY_ROUNDS)
    if BETS[name].is_line:
        player = replace(player, side="don't pass" if BETS[name].against else "pass")
    table = spread.superseded(table.with_player(player), seat, BETS[name])
    return stake(table, seat, name, amount, context)


def place_each(table: Craps, seat: Seat, wanted: Wanted, context: MoveContext) -> CrapsStep:
    """Places those that are legal and names the rest. Refuses if none is."""
    step, refusals = try_each(table, seat, wanted, context)
    if not step.staked:
        raise refusals[0]
    return step


def place_all(
    table: Craps, seat: Seat, wanted: Wanted, context: MoveContext
) -> tuple[Craps, tuple[Placed, ...]]:
    """Refuses unless every one is legal."""
    step, refusals = try_each(table, seat, wanted, context)
    if refusals:
        raise refusals[0]
    return step.state, tuple(event for event in step.events if isinstance(event, Placed))


def try_each(
    table: Craps, seat: Seat, wanted: Wanted, context: MoveContext
) -> tuple[CrapsStep, list[BetRefused]]:
    """Places those that are legal, and gives the refusal of each of the rest."""
    events: list[Event] = []
    refusals = []
    staked = 0
    for name, amount in wanted:
        left = replace(context, free={seat: context.free.get(seat, 0) - staked})
        try:
            step = place(table, seat, name, amount, left)
        except BetRefused as refusal:
            obstacle = refusal.obstacle
            if amount and obstacle.kind in ("limit", "wallet"):  # Nobody typed this amount.
                obstacle = replace(obstacle, wanted=amount)
            refusals.append(BetRefused(BETS[name], obstacle))
            events.append(Skipped(name, obstacle))
            continue
        table, staked = step.state, staked + step.staked
        events += step.events
    return Step(table, events, staked=staked), refusals


def take_odds(table: Craps, seat: Seat, wanted: TakeOdds, context: MoveContext) -> CrapsStep:
    flats = sorted(table.wagers_of(seat), key=lambda wager: not wager.bet.is_line)
    flats = [flat for flat in flats if flat.bet.against or not wanted.only_lay]
    names, amount = [flat.odds.name for flat in flats if flat.odds], wanted.amount
    if not names:
        if wanted.only_lay:
            raise Refused(say("Lay odds go behind a don't bet that has a point. You have none."))
        raise Refused(
            say("Odds go behind a pass, come or don't bet that has a point. You have none.")
        )
    if amount is None:
        open_ = [name for name in names if is_legal(table, seat, BETS[name], context.max_bet)]
        return place_each(table, seat, [(name, None) for name in open_ or names], context)
    if len(names) > 1 and sum(flat.bet.is_line and flat.rolled for flat in flats) != 1:
        options = any_of([code(BETS[name].title) for name in names])
        raise Refused(say("That could mean {bets}.", bets=options), Remedy.NAME_THE_ODDS)
    return place(table, seat, names[0], amount, context)
