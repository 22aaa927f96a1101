"""The rules of a contest's play: everyone bets at a table of their own, on the same dice."""

from msgspec.structs import replace

from bot.games.contest.state import Bettor, Contest, OwnTable
from bot.games.contract import HOUSE, Dice, MoveContext, Seat, Step
from bot.games.craps import betting, rules
from bot.games.craps.actions import Action as CrapsAction
from bot.games.craps.bets import Throw
from bot.games.craps.events import CrapsStep, Event, Removed, Rolled, Settled, Travelled
from bot.games.craps.payouts import tallies, throw_dice
from bot.games.craps.state import Craps, Player
from bot.games.credits import CREDIT
from bot.games.refusal import Refused
from bot.games.tournament import moving_on
from bot.text.messages import say

LEAST_ON_THE_LINE, MOST_ON_A_BET = 10, 500
ROLLED_OUT = ("line", "odds")  # The families of bet that are decided after the last roll.


class _Thrown:
    """Dice that have landed already."""

    def __init__(self, throw: Throw) -> None:
        self._faces = iter((throw.first, throw.second))

    def roll(self, sides: int) -> int:
        return next(self._faces)


def sit_down(seat: Seat) -> Bettor:
    table = Craps(is_open=True, players=(Player(seat),), in_contest=True)
    return Bettor(seat, own=OwnTable(table))


def context_for(bettor: Bettor, table: Craps, context: MoveContext) -> MoveContext:
    free = bettor.chips - table.stakes[bettor.seat]
    return replace(context, max_bet=MOST_ON_A_BET, free={bettor.seat: free})


def bet(bettor: Bettor, action: CrapsAction, dice: Dice, context: MoveContext) -> Bettor:
    own = bettor.own
    assert own
    context = context_for(bettor, own.table, context)
    step = rules.apply(own.table, bettor.seat, action, dice, context)
    on_the_line = _on_the_line(step.state)
    if on_the_line not in (0, _on_the_line(own.table)) and _owed_to_the_line(bettor, step.state):
        raise Refused(
            say("A round needs {least} on the line, or all that is left.", least=LEAST_ON_THE_LINE)
        )
    return replace(bettor, own=replace(own, table=step.state, latest=tuple(step.events)))


def roll_if_all_are_ready(
    contest: Contest, dice: Dice, context: MoveContext
) -> Step[Contest, None]:
    if all(each.is_ready or each.is_broke for each in contest.bettors):
        return roll(contest, dice, context)
    return Step(contest, [])


def roll(contest: Contest, dice: Dice, context: MoveContext) -> Step[Contest, None]:
    throw = Throw(dice.roll(6), dice.roll(6), contest.point)
    contest = replace(contest, rolled=contest.rolled + 1, throws=(throw,))
    bettors = [_face(each, throw, context, not contest.rolls_left) for each in contest.bettors]
    contest = replace(contest, bettors=tuple(bettors))
    if contest.rolls_left and not all(each.is_broke for each in bettors):
        ready_again = tuple(replace(each, is_ready=False) for each in bettors)
        return moving_on(replace(contest, bettors=ready_again))
    return moving_on(_crown(_roll_out(contest, dice)))


def _on_the_line(table: Craps) -> int:
    return sum(wager.stake for wager in table.wagers if wager.bet.is_line) // CREDIT


def _owed_to_the_line(bettor: Bettor, table: Craps) -> int:
    """Chips in other bets count as left, or parking them in one that is off would dodge it."""
    bound = sum(w.stake for w in table.wagers if w.bet.is_line or not w.is_removable)
    left = (bettor.chips - bound) // CREDIT
    return 0 if table.point else max(0, min(LEAST_ON_THE_LINE - _on_the_line(table), left))


def _face(bettor: Bettor, throw: Throw, context: MoveContext, is_last: bool) -> Bettor:
    """Stakes what the line lacks, settles their bets, and carries out their standing orders."""
    assert bettor.own
    table = before = bettor.own.table
    context = context_for(bettor, before, context)
    has_bet = bettor.has_bet or any(wager.in_spread for wager in table.wagers)
    if owed := _owed_to_the_line(bettor, table):
        table = _stake_for(bettor, _freeing(owed, bettor, table), owed, context)
    step = _settle(table, throw)
    if not is_last:
        step = rules.after_roll(before, step, throw, context)
    own = OwnTable(step.state, tuple(step.events), staked_for_them=owed)
    change = _net_of(step)
    return replace(bettor, chips=bettor.chips + change, change=change, has_bet=has_bet, own=own)


def _freeing(amount: int, bettor: Bettor, table: Craps) -> Craps:
    """As far as their free chips fall short, the latest of their bets give way."""
    for wager in reversed(table.wagers):
        short = amount - (bettor.chips - table.stakes[bettor.seat]) // CREDIT
        if short > 0 and wager.is_removable and not wager.bet.is_line:
            table = table.restaked(wager, max(0, wager.stake - short * CREDIT))
    return table


def _stake_for(bettor: Bettor, table: Craps, amount: int, context: MoveContext) -> Craps:
    """On the side that they are on, or chose last. It is no bet of their own, for Repeat either."""
    chosen = [wager.name for wager in table.wagers if wager.bet.is_line]
    side, context = (*chosen, table.side_of(bettor.seat))[0], context_for(bettor, table, context)
    table = betting.stake(table, bettor.seat, side, amount, context).state
    *others, staked = table.wagers
    return replace(table, wagers=(*others, replace(staked, in_spread=bool(chosen))))


def _settle(table: Craps, throw: Throw) -> CrapsStep:
    table, _, events = throw_dice(table, HOUSE, _Thrown(throw))
    return Step(table, [e for e in events if not isinstance(e, Rolled)], tallies(events))


def _net_of(step: CrapsStep) -> int:
    return sum(event.net for event in step.events if isinstance(event, Settled))


def _roll_out(contest: Contest, dice: Dice) -> Contest:
    bettors = [_hand_back_other_bets(each) for each in contest.bettors]
    while any(each.own and each.own.table.wagers for each in bettors):
        throw = Throw(dice.roll(6), dice.roll(6), contest.point)
        contest = replace(contest, throws=(*contest.throws, throw))
        bettors = [_after(each, _settle(each.own.table, throw)) for each in bettors if each.own]
    return replace(contest, bettors=tuple(bettors))


def _hand_back_other_bets(bettor: Bettor) -> Bettor:
    assert bettor.own
    table = bettor.own.table
    others = [wager for wager in table.wagers if wager.bet.family not in ROLLED_OUT]
    events: list[Event] = [*map(Removed, others)]
    return _after(bettor, Step(table.without_wagers(others), events))


def _after(bettor: Bettor, step: CrapsStep) -> Bettor:
    """It counts as part of the last roll."""
    own = bettor.own
    assert own
    told = tuple(e for e in (*own.roll, *step.events) if not isinstance(e, Travelled))
    own, net = replace(own, table=step.state, roll=told), _net_of(step)
    return replace(bettor, chips=bettor.chips + net, change=bettor.change + net, own=own)


def _crown(contest: Contest) -> Contest:
    best = [each for each in contest.bettors if each.has_bet and contest.place_of(each) == 1]
    return contest.end("played", tuple(each.seat for each in best))
