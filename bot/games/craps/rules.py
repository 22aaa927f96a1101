"""Takes each action to its rule, and a roll on to all that follows from it."""

from msgspec.structs import replace

from bot.games.contract import HOUSE, Dice, MoveContext, Seat, Step
from bot.games.craps import (
    actions,
    adjusting,
    betting,
    calling,
    leaving,
    orders,
    repeating,
    shooting,
    spread,
)
from bot.games.craps.actions import Action
from bot.games.craps.bets import Throw
from bot.games.craps.calls import CALLS
from bot.games.craps.events import Called, CrapsStep, DicePassed, Rolled, Settled
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps, Player
from bot.games.refusal import Refused
from bot.text.messages import say

NO_TABLE = say("No Craps table is open here.")
UNPRESSED = ("odds", "hand")  # Families whose winners cannot simply go back up.


def apply(table: Craps, seat: Seat, action: Action, dice: Dice, context: MoveContext) -> CrapsStep:
    if (mover := table.player(seat)) and (mover.quiet_rolls or mover.quiet_hand):
        table = table.with_player(replace(mover, quiet_rolls=0, quiet_hand=False))
    step = move(table, seat, action, dice, context)
    roll = next((e for e in step.events if isinstance(e, Rolled) and e.seat != HOUSE), None)
    if roll:
        step = after_roll(table, step, Throw(roll.first, roll.second, roll.point), context)
    dice_moved = roll or any(isinstance(event, DicePassed) for event in step.events)
    if dice_moved and len(step.state.players) > 1:
        step = shooting.pass_over_the_broke(table, step, _with_new_balances(context, table, step))
    return step


def move(table: Craps, seat: Seat, action: Action, dice: Dice, context: MoveContext) -> CrapsStep:
    match action:
        case actions.Roll():
            return shooting.roll(table, seat, dice, context)
        case actions.ComeOut():
            return shooting.come_out(table, seat, dice, context)
        case actions.PlaceBet(name, amount):
            return betting.place(table, seat, name, amount, context)
        case actions.PlaceCall(name, amount):
            return calling.place_call(table, seat, CALLS[name], amount, context)
        case actions.PlaceTotal(name, total):
            return calling.place_total(table, seat, CALLS[name], total, context)
        case actions.TakeOdds():
            return betting.take_odds(table, seat, action, context)
        case actions.Press():
            return adjusting.press(table, _seated(table, seat), action, context)
        case actions.Remove():
            return adjusting.remove(table, seat, action)
        case actions.Repeat():
            return repeating.repeat(table, seat, context)
        case actions.SetOrders():
            return orders.set_orders(table, seat, action, context)
        case actions.SetWorking(on):
            player = replace(_seated(table, seat), working=on)
            return Step(table.with_player(player), [Called(seat, "on" if on else "off")])
        case actions.Ready():
            player = replace(_seated(table, seat), ready=True)
            return Step(table.with_player(player), [Called(seat, "ready")])
        case actions.PassDice():
            return shooting.pass_dice(_opened(table), seat, context)
        case actions.Leave(forfeit) if seat == table.stand_in:  # Who need not have a seat.
            return leaving.leave(table, table.player(seat) or Player(seat), forfeit, dice)
        case actions.Leave(forfeit):
            player = _seated(table, seat, None, even_gone=forfeit)
            return leaving.leave(table, player, forfeit, dice)
        case actions.Close(reason):
            return leaving.close(_opened(table), reason, dice, [])
        case actions.Timeout():
            return leaving.close(_opened(table), "idle", dice, [])


def after_roll(before: Craps, step: CrapsStep, throw: Throw, context: MoveContext) -> CrapsStep:
    table, events = step.state, [*step.events]
    results = [event for event in events if isinstance(event, Settled)]
    for player in step.state.present:
        seat = player.seat
        settled = [result for result in results if result.wager.seat == seat]
        if settled or player.won:
            won = (r.wager for r in settled if r.net > 0 and r.wager.bet.family not in UNPRESSED)
            player = replace(player, won=tuple((wager.name, wager.stake) for wager in won))
            table = table.with_player(player)
        if not (player.company_rounds or player.played or player.has_orders or player.odds_follow):
            continue  # The simple game has no spread.
        faced = [*(result.wager for result in settled), *table.wagers_of(seat)]
        chose_the_line = not throw.point and before.has_line_bet(seat)
        player = spread.after_roll(player, faced, chose_the_line=chose_the_line)
        if player.has_orders or player.odds_follow:
            paid = _with_new_balances(context, before, step)
            table, placed = orders.after_roll(table, player, throw, paid)
            events += placed
            player = table.player(seat) or player
        if not table.point:
            player = spread.after_round(player, faced, had_a_point=bool(throw.point))
        quiet_rolls, quiet_hand = player.quiet_rolls + 1, player.quiet_hand or throw.is_seven_out
        table = table.with_player(replace(player, quiet_rolls=quiet_rolls, quiet_hand=quiet_hand))
    return replace(step, state=table, events=events)


def _with_new_balances(context: MoveContext, before: Craps, step: CrapsStep) -> MoveContext:
    were, are, net = before.stakes, step.state.stakes, step.net
    free = {s: had + were[s] - are[s] + net.get(s, 0) for s, had in context.free.items()}
    return replace(context, free=free)


def _opened(table: Craps) -> Craps:
    if not table.is_open:
        raise Refused(NO_TABLE, Remedy.OPEN_A_TABLE)
    return table


def _seated(
    table: Craps, seat: Seat, remedy: Remedy | None = Remedy.SIT_DOWN, *, even_gone: bool = False
) -> Player:
    player = _opened(table).player(seat)
    if not player or (player.gone and not even_gone):
        raise Refused(say("You are not at this table."), remedy)
    return player
