"""The rules of who rolls, and when."""

from msgspec.structs import replace

from bot.games.contract import Dice, MoveContext, Seat, Step
from bot.games.craps import betting
from bot.games.craps.bets import Throw
from bot.games.craps.events import CrapsStep, DicePassed, Event, Queued, StoodIn
from bot.games.craps.obstacles import BROKE
from bot.games.craps.payouts import tallies, throw_dice
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps, Player
from bot.games.credits import CREDIT
from bot.games.refusal import Refused, SeatName
from bot.text.durations import duration
from bot.text.messages import say

LONG_PAUSE, SHORT_PAUSE = 15, 5
PAUSES_ALLOWED = 2  # For a player to let go by, after the one in which they last did something.


def may_roll(table: Craps, seat: Seat, context: MoveContext) -> bool:
    return seat in (table.shooter, table.stand_in) or context.waited >= context.turn_seconds


def dice_are_kept(table: Craps) -> bool:
    """Whether the come-out is the shooter's rather than anyone's."""
    in_use = table.reserved or table.wagers or table.company(table.shooter)
    return table.shooter is not None and bool(in_use)


def awaited(table: Craps, seat: Seat | None, context: MoveContext) -> list[Player]:
    """Those whom `seat` has to give time to bet."""
    return [
        player
        for player in table.company(seat)
        if not (player.ready or player.has_orders or player.quiet_rolls > PAUSES_ALLOWED)
        and (context.free.get(player.seat, 0) >= CREDIT or table.wagers_of(player.seat))
    ]


def betting_seconds(table: Craps, seat: Seat | None, context: MoveContext) -> int:
    """How much longer `seat` must let the others bet."""
    if not context.pauses or not awaited(table, seat, context):
        return 0
    return max(0, table.pause - context.waited)


def come_out(table: Craps, seat: Seat, dice: Dice, context: MoveContext) -> CrapsStep:
    if table.point and may_roll(table, seat, context):
        raise Refused(say("The point is {point}.", point=table.point), Remedy.ROLL)
    taken = table.point or (dice_are_kept(table) and not may_roll(table, seat, context))
    if taken and table.shooter is not None:
        return _wait_for_dice(table, seat, table.shooter, context)
    others_wait = table.wagers or (seat == table.shooter and dice_are_kept(table))
    table, _ = betting.sit_down(table, seat)
    table = table.hand_dice_to(seat)
    _allow_betting(table, seat, context)
    if _can_shoot(table, seat, context):
        if table.new_shooter:
            table = table.without_onlookers(seat)
        if table.has_line_bet(seat):
            return _shoot(table, seat, dice, [])
        step = _stake_a_credit(table, seat, context)
        return _shoot(step.state, seat, dice, [*step.events], step.staked)
    heirs = [other.seat for other in table.after(seat) if _can_shoot(table, other.seat, context)]
    if others_wait and heirs:
        return _give_up_dice(table, DicePassed(heirs[0], broke=seat))
    if not table.wagers:
        raise Refused(BROKE, Remedy.TOP_UP)
    return _shoot(table, seat, dice, [])


def _stake_a_credit(table: Craps, seat: Seat, context: MoveContext) -> CrapsStep:
    """On the side that they chose last. It must not replace a don't pass bet in their spread."""
    side = table.side_of(seat)
    step = betting.stake(table, seat, side, 1, context)
    *others, credit = step.state.wagers
    wagers = (*others, replace(credit, in_spread=side == "pass"))
    return replace(step, state=replace(step.state, wagers=wagers))


def roll(table: Craps, seat: Seat, dice: Dice, context: MoveContext) -> CrapsStep:
    if not table.point or table.shooter is None:
        raise _no_point(table, seat, context)
    if not may_roll(table, seat, context):
        raise Refused(
            say(
                "{shooter} is shooting. If they stay idle for another {time}, anyone may "
                "roll for them.",
                shooter=SeatName(table.shooter if table.stand_in is None else table.stand_in),
                time=duration(context.turn_seconds - context.waited),
            )
        )
    _allow_betting(table, seat, context)
    events: list[Event] = []
    if seat not in (table.shooter, table.stand_in):
        events.append(StoodIn(seat, table.shooter))
    table = replace(table, stand_in=None if seat == table.shooter else seat)
    return _shoot(table, seat, dice, events)


def _no_point(table: Craps, seat: Seat, context: MoveContext) -> Refused:
    if table.shooter is not None and dice_are_kept(table) and not may_roll(table, seat, context):
        shooter = SeatName(table.shooter)
        return Refused(say("No point is on, and {shooter} comes out next.", shooter=shooter))
    if not table.wagers and not _can_shoot(table, seat, context):
        return Refused(
            say("No point is on, and you have no free credit to come out."), Remedy.TOP_UP
        )
    return Refused(say("No point is on."), Remedy.COME_OUT)


def pass_dice(table: Craps, seat: Seat, context: MoveContext) -> CrapsStep:
    if table.shooter is None:
        raise Refused(say("Nobody has the dice. Whoever comes out takes them."))
    if seat != table.shooter:
        raise Refused(say("Only the shooter can pass the dice."))
    if table.point:
        raise Refused(
            say("The point is {point}. The dice can be passed between rounds.", point=table.point)
        )
    if not (others := table.after(seat)):
        raise Refused(say("Nobody else is at the table to take the dice."))
    if not (able := [other.seat for other in others if _can_shoot(table, other.seat, context)]):
        raise Refused(say("Nobody else at the table has a credit free to come out with."))
    return _give_up_dice(table, DicePassed(able[0]))


def pass_over_the_broke(before: Craps, step: CrapsStep, context: MoveContext) -> CrapsStep:
    """Takes the dice from a shooter with nothing to play with, before anyone waits for them."""
    table, shooter = step.state, step.state.shooter
    if shooter is None or _can_shoot(table, shooter, context):
        return step
    has_bets = table.wagers_of(shooter)
    keen = [p.seat for p in table.after(shooter) if _wants_dice(table, before.player(p.seat) or p)]
    heirs = [seat for seat in keen if _can_shoot(table, seat, context)]
    if not has_bets:
        heirs += [seat for seat in keen if table.wagers_of(seat)]
    if table.point and (has_bets or not heirs):
        return step
    events: list[Event] = [event for event in step.events if not isinstance(event, DicePassed)]
    if not heirs:
        return step if has_bets else replace(step, state=table.hand_dice_to(None), events=events)
    events.append(DicePassed(heirs[0], broke=shooter))
    if table.point:
        return replace(step, state=table.hand_dice_to(heirs[0]), events=events)
    ends_hand = step.ends_hand or not table.new_shooter
    return replace(step, state=_to_new_shooter(table, heirs[0]), events=events, ends_hand=ends_hand)


def _wants_dice(table: Craps, player: Player) -> bool:
    """Someone who has done nothing for a whole hand is taken to be away."""
    return player.seat in table.waiting or bool(player.company_rounds and not player.quiet_hand)


def _can_shoot(table: Craps, seat: Seat, context: MoveContext) -> bool:
    return table.has_line_bet(seat) or context.free.get(seat, 0) >= CREDIT


def _allow_betting(table: Craps, seat: Seat, context: MoveContext) -> None:
    if seconds := betting_seconds(table, seat, context):
        time, [first, *others] = duration(seconds), awaited(table, seat, context)
        reason = say("{name} has {time} more to bet.", name=SeatName(first.seat), time=time)
        if others:
            reason = say("The others have {time} more to bet.", time=time)
        raise Refused(reason, Remedy.WAIT_FOR_READY)


def _wait_for_dice(table: Craps, seat: Seat, shooter: Seat, context: MoveContext) -> CrapsStep:
    if not table.wagers_of(seat) and not _can_shoot(table, seat, context):
        raise Refused(BROKE, Remedy.TOP_UP)
    table, _ = betting.sit_down(table, seat)
    table = replace(table, waiting=tuple(dict.fromkeys([*table.waiting, seat])))
    return Step(table, [Queued(shooter, table.waiting.index(seat) + 1)])


def _to_new_shooter(table: Craps, seat: Seat) -> Craps:
    return replace(table.hand_dice_to(seat), reserved=True, new_shooter=True)


def _give_up_dice(table: Craps, passed: DicePassed) -> CrapsStep:
    handed = _to_new_shooter(table, passed.seat)
    return Step(handed, [passed], moves_on=True, ends_hand=not table.new_shooter)


def _shoot(table: Craps, seat: Seat, dice: Dice, events: list[Event], staked: int = 0) -> CrapsStep:
    bettors = {wager.seat for wager in table.wagers}
    table, throw, thrown = throw_dice(table, seat, dice)
    events = [*events, *thrown]
    table = replace(
        table,
        players=tuple(
            _after_roll(player, player.seat in bettors, round_over=not table.point)
            for player in table.players
            if not player.gone or player.seat in bettors
        ),
        pause=SHORT_PAUSE if throw.point and table.point else LONG_PAUSE,
        reserved=False,
        new_shooter=throw.is_seven_out,
    )
    if not table.point:
        table = _move_dice(table, throw, shared=bool(bettors - {table.shooter}))
        if table.reserved and table.shooter is not None:
            events.append(DicePassed(table.shooter))
    ends_hand = table.new_shooter
    return Step(table, events, tallies(events), staked, moves_on=True, ends_hand=ends_hand)


def _after_roll(player: Player, had_bets: bool, round_over: bool) -> Player:
    rounds = player.company_rounds
    if rounds and had_bets:
        rounds = betting.COMPANY_ROUNDS
    if rounds and round_over:
        rounds -= 1
    return replace(player, company_rounds=rounds, ready=False)


def _move_dice(table: Craps, throw: Throw, shared: bool) -> Craps:
    """Decides who shoots the next round."""
    in_line = [player for player in table.after(table.shooter) if _wants_dice(table, player)]
    if throw.is_seven_out:
        return _to_new_shooter(table, in_line[0].seat) if in_line else table.hand_dice_to(None)
    if table.waiting and not shared:
        return _to_new_shooter(table, table.waiting[0])
    if table.stand_in is not None:
        # The shooter is still away, so the next come-out should not wait for them.
        seated = any(player.seat == table.stand_in for player in table.present)
        return table.hand_dice_to(table.stand_in if seated else None)
    return table
