"""Craps: a channel bets on one shooter's dice."""

from collections import Counter

from bot.games.contract import Closure, Dice, Feat, Game, MoveContext, Seat, Timer
from bot.games.craps import actions, feats, old_editions, rules, shooting
from bot.games.craps.actions import Action
from bot.games.craps.events import CrapsStep, Event
from bot.games.craps.recap import CrapsRecap
from bot.games.craps.state import Craps
from bot.text.messages import say_as

IDLE_SECONDS = 30 * 60
LONGEST_WAIT_SECONDS = 120  # For an idle shooter, on whom everyone's bets wait.


class CrapsGame(Game[Craps, Action, Event]):
    name = family = switch = "craps"
    title = break_from = say_as("game", "Craps")
    empty = Craps()
    empty_recap = CrapsRecap()
    action_type = Action
    event_type = Event
    timeout = actions.Timeout()
    forfeit = actions.Leave(forfeit=True)
    eject = actions.Leave()
    exits = (actions.Leave, actions.Close)
    edition = 7
    uses_credits = True
    measures = feats.MEASURES

    def apply(
        self, state: Craps, seat: Seat, action: Action, dice: Dice, context: MoveContext
    ) -> CrapsStep:
        judge = old_editions.apply if context.edition < 7 else rules.apply
        return judge(state, seat, action, dice, context)

    def close(self, reason: Closure) -> Action:
        return actions.Close(reason)

    def is_over(self, state: Craps) -> bool:
        return not state.is_open

    def is_between_hands(self, state: Craps) -> bool:
        return state.is_open and state.new_shooter

    def seats(self, state: Craps) -> list[Seat]:
        seats = [player.seat for player in state.players]
        return seats if state.stand_in is None else [*seats, state.stand_in]

    def is_seated(self, state: Craps, seat: Seat) -> bool:
        at_table = seat == state.stand_in or any(player.seat == seat for player in state.present)
        return state.is_open and at_table

    def timer(self, state: Craps, turn_seconds: int) -> Timer:
        return Timer(IDLE_SECONDS)

    def turn_time(self, servers_seconds: int) -> int:
        return min(servers_seconds, LONGEST_WAIT_SECONDS)

    def awaits_roll(self, state: Craps, seat: Seat, context: MoveContext) -> bool:
        return bool(state.point) and shooting.may_roll(state, seat, context)

    def feats(self, before: Craps, step: CrapsStep, recap: CrapsRecap) -> list[Feat]:
        return feats.feats(before, step, recap.hand)

    def stakes(self, state: Craps) -> Counter[Seat]:
        return state.stakes


CRAPS = CrapsGame()
