"""Pig: roll on for points or hold, before a 1 takes them."""

from bot.games.contract import (
    SLOW_TURN_SECONDS,
    Closure,
    Dice,
    Feat,
    Game,
    MoveContext,
    Result,
    Seat,
    Timer,
)
from bot.games.pig import actions, consent, feats, old_editions, opening, pairing, rules
from bot.games.pig.actions import Action
from bot.games.pig.events import Event
from bot.games.pig.narration import TITLES
from bot.games.pig.recap import PigRecap
from bot.games.pig.result import is_judged, result_of
from bot.games.pig.state import Pig
from bot.games.pig.turns import PigStep
from bot.text.durations import WEEK

COMPUTER_SECONDS = 2


class PigGame(Game[Pig, Action, Event]):
    name = family = switch = "pig"
    title = TITLES["classic"]
    empty = Pig(ending="expired")
    empty_recap = PigRecap()
    action_type = Action
    event_type = Event
    timeout = actions.Timeout()
    forfeit = actions.Leave()
    eject = actions.Kick()
    make_way = actions.Start()
    exits = (actions.Leave, actions.Kick, actions.Stop, actions.Close)
    edition = 7
    measures = feats.MEASURES

    def apply(
        self, state: Pig, seat: Seat, action: Action, dice: Dice, context: MoveContext
    ) -> PigStep:
        judge = old_editions.apply if context.edition < 7 else rules.apply
        return judge(state, seat, action, dice, context)

    def close(self, reason: Closure) -> Action:
        return actions.Close(reason)

    def is_over(self, state: Pig) -> bool:
        return state.is_over

    def is_between_hands(self, state: Pig) -> bool:
        return state.is_between_games

    def is_match(self, state: Pig) -> bool:
        return state.best_of > 0

    def is_rated(self, state: Pig) -> bool:
        return bool(consent.rated_seats(state))

    def is_judged(self, state: Pig) -> bool:
        return is_judged(state)

    def result(self, state: Pig) -> Result | None:
        return result_of(state)

    def feats(self, before: Pig, step: PigStep, recap: PigRecap) -> list[Feat]:
        return feats.feats(before, step.state)

    def seats(self, state: Pig) -> list[Seat]:
        people = [player.seat for player in state.all_who_sat if player.is_person]
        return [*people, *state.resigned, *state.kicked]

    def is_seated(self, state: Pig, seat: Seat) -> bool:
        return not state.is_over and state.player(seat) is not None

    def has_lost_seat(self, state: Pig, seat: Seat) -> bool:
        return seat in state.kicked or seat in state.resigned

    def timer(self, state: Pig, turn_seconds: int) -> Timer:
        if state.in_knockout:
            seconds = pairing.READY_SECONDS if state.unready else pairing.MOVE_SECONDS
            return Timer(seconds, is_for_a_turn=True)
        if state.pace == "slow":
            return Timer(
                SLOW_TURN_SECONDS, is_for_a_turn=True, is_slow=True, runs_on=state.turn_total > 0
            )
        if consent.is_on_the_clock(state):
            return Timer(turn_seconds, is_for_a_turn=True)
        return Timer(WEEK if state.current.is_person else COMPUTER_SECONDS)

    def awaits_roll(self, state: Pig, seat: Seat, context: MoveContext) -> bool:
        if not self.is_seated(state, seat):
            return False
        if state.unready:  # So that they are told to press Ready.
            return seat in state.unready
        if state.is_between_games and state.pace == "slow":  # Only one of them is kept waiting.
            return seat == opening.next_game(state).state.current.seat
        return state.is_between_games or rules.may_roll(state, seat, context)

    def awaits_computer(self, state: Pig) -> bool:
        return not state.ending and not state.current.is_person


PIG = PigGame()
