"""Pig: roll on for points or hold, before a 1 takes them."""

from bot.games.contract import Closure, Dice, Game, MoveContext, Seat, Timer
from bot.games.pig import actions, seating, turns
from bot.games.pig.actions import Action
from bot.games.pig.events import Event
from bot.games.pig.recap import PigRecap
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import Pig, Player
from bot.games.pig.turns import PigStep
from bot.games.refusal import Refused, SeatName
from bot.text.durations import WEEK
from bot.text.messages import say, say_as

COMPUTER_SECONDS = 2
NO_GAME = say("No game of Pig is running here.")


class PigGame(Game[Pig, Action, Event]):
    name = "pig"
    title = say_as("game", "Pig")
    empty = Pig(ending="expired")
    empty_recap = PigRecap()
    action_type = Action
    event_type = Event
    timeout = actions.Timeout()
    forfeit = actions.Leave()

    def apply(
        self, state: Pig, seat: Seat, action: Action, dice: Dice, context: MoveContext
    ) -> PigStep:
        if state.ending and not isinstance(action, actions.Start | actions.Rematch):
            raise Refused(NO_GAME, Remedy.START)
        match action:
            case actions.Roll():
                return turns.roll(_take_die(state, seat, context), dice.roll(state.sides))
            case actions.Hold():
                return turns.hold(_take_die(state, seat, context))
            case actions.ComputerTurn():
                return turns.computer_turn(state, action, dice)
            case actions.Start():
                return seating.start(state, seat, action, context)
            case actions.Rematch():
                return seating.rematch(state, seat)
            case actions.Join():
                return seating.join(state, seat)
            case actions.AddComputer(level):
                _seated(state, seat)
                return seating.add_computer(state, level)
            case actions.Leave():
                return seating.leave(state, _seated(state, seat), "left")
            case actions.Kick():
                if not (player := state.player(seat)):
                    raise Refused(say("That player is not in this game."))
                return seating.leave(state, player, "kicked")
            case actions.Stop():
                return seating.stop(state, seat)
            case actions.Close(reason):
                return seating.close(state, reason)
            case actions.Timeout():
                return seating.time_out(state)

    def close(self, reason: Closure) -> Action:
        return actions.Close(reason)

    def is_over(self, state: Pig) -> bool:
        return state.ending is not None

    def seats(self, state: Pig) -> list[Seat]:
        return [*state.contestants, *state.kicked]

    def timer(self, state: Pig, turn_seconds: int) -> Timer:
        if state.is_hurried:
            return Timer(turn_seconds, hurried=True)
        return Timer(WEEK if state.current.is_person else COMPUTER_SECONDS)

    def awaits_roll(self, state: Pig, seat: Seat, context: MoveContext) -> bool:
        return not state.ending and bool(state.player(seat)) and _may_roll(state, seat, context)

    def awaits_computer(self, state: Pig) -> bool:
        return not state.ending and not state.current.is_person


def _seated(game: Pig, seat: Seat) -> Player:
    if player := game.player(seat):
        return player
    if game.seats_open:
        raise Refused(say("You are not in this game."), Remedy.JOIN)
    raise Refused(say("You are not in this game. You can play in the next one."))


def _may_roll(game: Pig, seat: Seat, context: MoveContext) -> bool:
    return game.current.seat == seat or (not game.begun and context.waited >= context.turn_seconds)


def _take_die(game: Pig, seat: Seat, context: MoveContext) -> Pig:
    _seated(game, seat)
    if not _may_roll(game, seat, context):
        up = SeatName(game.current.seat)
        raise Refused(say("It is {name}'s turn. Wait for the die to come round.", name=up))
    return game.give_die_to(seat)


PIG = PigGame()
