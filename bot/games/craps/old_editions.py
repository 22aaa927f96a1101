"""Replays moves made under earlier editions of the rules. Nothing else uses it.

The third always came out on pass, repeated whichever come bet it saw last, and pressed a winner to
twice the stake at which it had won.

The first also gave the dice to the first player to bet, took down every wager of one name together,
and repeated the bets made since the last round ended. Nothing followed a roll by itself.
"""

from msgspec.structs import replace

from bot.games.contract import Dice, MoveContext, Seat, Step
from bot.games.craps import actions, adjusting, betting, rules
from bot.games.craps.events import CrapsStep, Placed, Removed, Rolled
from bot.games.craps.state import Craps, Player
from bot.games.credits import CREDIT
from bot.games.refusal import Refused


def apply(
    table: Craps, seat: Seat, action: actions.Action, dice: Dice, context: MoveContext
) -> CrapsStep:
    judge = _first if context.edition == 1 else _third
    step = judge(table, seat, action, dice, context)
    players = tuple(replace(player, side="pass") for player in step.state.players)
    wagers = tuple(replace(wager, in_spread=True) for wager in step.state.wagers)
    return replace(step, state=replace(step.state, players=players, wagers=wagers))


def _third(
    table: Craps, seat: Seat, action: actions.Action, dice: Dice, context: MoveContext
) -> CrapsStep:
    if action != actions.Press() or not (player := table.player(seat)):
        return rules.apply(table, seat, action, dice, context)
    up = {wager.name: wager.stake for wager in table.wagers_of(seat) if not wager.number}
    short = {bet: (2 * stake - up.get(bet, 0)) // CREDIT for bet, stake in player.won}
    table = table.with_player(replace(player, won=(), quiet_rolls=0, quiet_hand=False))
    if not (wanted := [(bet, amount) for bet, amount in short.items() if amount > 0]):
        raise Refused(adjusting.NO_WINNER)
    return betting.place_each(table, seat, wanted, context)


def _first(
    table: Craps, seat: Seat, action: actions.Action, dice: Dice, context: MoveContext
) -> CrapsStep:
    table = _as_it_was_stored(table)
    match action, table.player(seat):
        case actions.Remove() as which, Player():
            step = _remove(table, seat, which)
        case actions.Repeat(), Player() as player:
            step = _repeat(table, player, context)
        case actions.PassDice(), _:  # Also to a player with no credits.
            solvent = replace(context, free={each.seat: CREDIT for each in table.players})
            step = rules.move(table, seat, action, dice, solvent)
        case _:
            step = rules.move(table, seat, action, dice, context)
    table = step.state
    for event in step.events:
        if isinstance(event, Placed) and action != actions.ComeOut():
            bettor = table.player(seat)
            assert bettor
            spread = {} if bettor.spread_closed else dict(bettor.spread)
            spread[event.wager.name] = event.wager.stake
            table = table.with_player(
                replace(bettor, spread=(*spread.items(),), spread_closed=False)
            )
            table = table.hand_dice_to(seat) if table.shooter is None else table
        elif isinstance(event, Rolled) and table.is_open and not table.point:
            players = tuple(replace(each, spread_closed=True) for each in table.players)
            table = replace(table, players=players)
    return replace(step, state=table)


def _as_it_was_stored(table: Craps) -> Craps:
    players = (
        Player(p.seat, p.company_rounds, p.working, p.ready, p.gone, p.spread, p.spread_closed)
        for p in table.players
    )
    return replace(table, players=tuple(players))


def _remove(table: Craps, seat: Seat, which: actions.Remove) -> CrapsStep:
    mine = table.wagers_of(seat)
    named = [w for w in mine if which.name in (None, w.name) and which.number in (None, w.number)]
    going = [wager for wager in named if wager.is_removable]
    going += [w for w in mine if w not in going and any(flat.odds is w.bet for flat in going)]
    return Step(table.without_wagers(going), [Removed(wager) for wager in going])


def _repeat(table: Craps, player: Player, context: MoveContext) -> CrapsStep:
    mine = table.wagers_of(player.seat)
    standing = {wager.name: wager.stake for wager in mine if wager.bet.is_line or not wager.number}
    missing = [(name, (then - standing.get(name, 0)) // CREDIT) for name, then in player.spread]
    # It skipped small, tall and all after a come-out 7, so that 7 is hidden from today's rule.
    hidden = replace(table.with_player(replace(player, spread_closed=False)), rolls=())
    wanted = [(name, amount) for name, amount in missing if amount > 0]
    step, _ = betting.try_each(hidden, player.seat, wanted, context)
    return replace(step, state=replace(step.state, rolls=table.rolls))
