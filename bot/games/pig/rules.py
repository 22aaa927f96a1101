"""Takes each action to its rule."""

from msgspec.structs import replace

from bot.games.contract import Dice, MoveContext, Seat
from bot.games.pig import actions, consent, leaving, opening, pairing, seating, turns
from bot.games.pig.actions import Action
from bot.games.pig.events import TimedOut
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import Pig
from bot.games.pig.turns import PigStep
from bot.games.refusal import Refused, SeatName
from bot.text.durations import duration
from bot.text.messages import say

NO_GAME = say("No game of Pig is running here.")
OPENINGS = (actions.Start, actions.StartMatch, actions.Pair, actions.Rematch)


def apply(game: Pig, seat: Seat, action: Action, dice: Dice, context: MoveContext) -> PigStep:
    if game.is_between_games:
        return _between_games(game, seat, action, dice, context)
    if game.ending and not isinstance(action, OPENINGS):
        raise Refused(NO_GAME, Remedy.START)
    if game.unready and not game.ending:
        if step := pairing.before_the_start(game, seat, action, dice):
            return step
        game = replace(game, unready=())
    match action:
        case actions.Pair():
            return pairing.pair(game, seat, action, context)
        case actions.Ready():
            raise Refused(say("This match has begun already."))
        case actions.Roll():
            return _roll(game, seat, dice, context)
        case actions.Hold():
            _require_die(game, seat, context)
            return turns.hold(game.give_die_to(seat))
        case actions.ComputerTurn():
            return turns.computer_turn(game, action, dice)
        case actions.Start():
            return opening.start(game, seat, action, context)
        case actions.StartMatch():
            return opening.start_match(game, seat, action, dice, context)
        case actions.Rematch():
            return opening.rematch(game, seat, context)
        case actions.Join():
            return seating.join(game, seat)
        case actions.AddComputer(level):
            return seating.add_computer(game, seat, level)
        case actions.RemoveComputer(computer):
            return leaving.remove_computer(game, seat, computer)
        case actions.Lock(on):
            return seating.lock(game, seat, on)
        case actions.Leave():
            if not (player := game.player(seat)):
                raise Refused(say("You are not in this game, so there is nothing to leave."))
            return leaving.leave(game, player, "left")
        case actions.Kick():
            if not (player := game.player(seat)):
                raise Refused(say("That player is not in this game."))
            return leaving.kick(game, player)
        case actions.Stop():
            return leaving.stop(game, seat)
        case actions.Close(reason):
            return leaving.close(game, reason)
        case actions.Timeout():
            return leaving.time_out(game)


def _between_games(
    match: Pig, seat: Seat, action: Action, dice: Dice, context: MoveContext
) -> PigStep:
    upcoming = opening.next_game(match)
    match action:
        case actions.Timeout():
            return upcoming
        case actions.Hold() if match.player(seat):
            raise Refused(say("This game of the match is over."), Remedy.BEGIN_NEXT_GAME)
        case actions.Rematch() | actions.Roll():
            seating.seated(match, seat)
            is_opening = isinstance(action, actions.Roll) and seat == upcoming.state.current.seat
            return replace(upcoming, clears_the_way=is_opening)
    return apply(upcoming.state, seat, action, dice, context)


def may_roll(game: Pig, seat: Seat, context: MoveContext) -> bool:
    is_overdue = context.waited >= context.turn_seconds
    return game.current.seat == seat or (is_overdue and _may_take_over(game, seat))


def _may_take_over(game: Pig, seat: Seat) -> bool:
    """With no clock, an idle player can be passed over, unless it is their own game so far."""
    idle = game.current
    if consent.is_on_the_clock(game):
        return False
    has_played = idle.turns > 0 or game.turn_total > 0
    return not game.begun or (idle.is_person and not (has_played and seat in idle.unagreed))


def _require_die(game: Pig, seat: Seat, context: MoveContext) -> None:
    seating.seated(game, seat)
    if may_roll(game, seat, context):
        return
    name = SeatName(game.current.seat)
    if _may_take_over(game, seat):
        raise Refused(
            say(
                "It is {name}'s turn. If they stay idle for another {time}, you may roll instead.",
                name=name,
                time=duration(context.turn_seconds - context.waited),
            )
        )
    if game.current.is_person and not consent.is_on_the_clock(game):
        reason = say(
            "It is {name}'s turn, with no clock until they roll again. After {time} with no move, "
            "anyone can start a new game here.",
            name=name,
            time=duration(opening.DORMANT_SECONDS),
        )
        raise Refused(reason, Remedy.START_ELSEWHERE)
    raise Refused(say("It is {name}'s turn. Wait for the die to come round.", name=name))


def _roll(game: Pig, seat: Seat, dice: Dice, context: MoveContext) -> PigStep:
    _require_die(game, seat, context)
    step = turns.roll(game.give_die_to(seat), turns.throw_dice(game, dice))
    if game.turn_total and seat != game.current.seat:
        return replace(step, events=[TimedOut(game.current.seat, game.turn_total), *step.events])
    return step
