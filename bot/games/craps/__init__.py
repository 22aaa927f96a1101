"""Craps: a channel bets on one shooter's dice."""

from collections import Counter

from msgspec.structs import replace

from bot.games.contract import Closure, Dice, Game, MoveContext, Seat, Step, Timer
from bot.games.craps import actions, betting, leaving, shooting
from bot.games.craps.actions import Action
from bot.games.craps.events import Called, CrapsStep, Event
from bot.games.craps.recap import CrapsRecap
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps, Player
from bot.games.refusal import Refused
from bot.text.messages import say, say_as

IDLE_SECONDS = 30 * 60
NO_TABLE = say("No Craps table is open here.")


class CrapsGame(Game[Craps, Action, Event]):
    name = "craps"
    title = say_as("game", "Craps")
    empty = Craps()
    empty_recap = CrapsRecap()
    action_type = Action
    event_type = Event
    timeout = actions.Timeout()
    forfeit = actions.Leave(forfeit=True)
    exits = (actions.Leave, actions.Close)
    uses_credits = True

    def apply(
        self, state: Craps, seat: Seat, action: Action, dice: Dice, context: MoveContext
    ) -> CrapsStep:
        match action:
            case actions.Roll():
                return shooting.roll(state, seat, dice, context)
            case actions.ComeOut():
                return shooting.come_out(state, seat, dice, context)
            case actions.PlaceBet(name, amount):
                return betting.place(state, seat, name, amount, context)
            case actions.TakeOdds(amount):
                return betting.take_odds(state, seat, amount, context)
            case actions.Repeat():
                return betting.repeat(state, seat, context)
            case actions.Remove():
                return betting.remove(state, seat, action)
            case actions.SetWorking(on):
                player = replace(_seated(state, seat), working=on)
                return Step(state.with_player(player), [Called(seat, "on" if on else "off")])
            case actions.Ready():
                player = replace(_seated(state, seat), ready=True)
                return Step(state.with_player(player), [Called(seat, "ready")])
            case actions.PassDice():
                return shooting.pass_dice(_opened(state), seat)
            case actions.Leave(forfeit):
                player = _seated(state, seat, None, even_gone=forfeit)
                return leaving.leave(state, player, forfeit, dice, context)
            case actions.Close(reason):
                return leaving.close(_opened(state), reason, dice, context, [])
            case actions.Timeout():
                return leaving.close(_opened(state), "idle", dice, context, [])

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

    def awaits_roll(self, state: Craps, seat: Seat, context: MoveContext) -> bool:
        return bool(state.point) and shooting.may_roll(state, seat, context)

    def stakes(self, state: Craps) -> Counter[Seat]:
        stakes: Counter[Seat] = Counter()
        for wager in state.wagers:
            stakes[wager.seat] += wager.stake
        return stakes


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


CRAPS = CrapsGame()
