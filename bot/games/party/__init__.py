"""Party Pig: up to fifty people on one die, who all choose at once whether to roll or hold."""

from msgspec.structs import replace

from bot.games.contract import Closure, Dice, Finisher, Game, MoveContext, Result, Seat, Timer
from bot.games.party import actions, rules, seating
from bot.games.party.actions import Action
from bot.games.party.events import Event, PartyStep
from bot.games.party.recap import PartyRecap
from bot.games.party.state import Party
from bot.text.messages import say_as

CHOICE_SECONDS = 10
LOBBY_SECONDS = 30 * 60


class PartyGame(Game[Party, Action, Event]):
    name = "party"
    family = switch = "pig"
    title = say_as("game", "Party Pig")
    empty = Party(ending="expired")
    empty_recap = PartyRecap()
    action_type = Action
    event_type = Event
    timeout = actions.Timeout()
    forfeit = actions.Leave()
    eject = actions.Kick()
    make_way = actions.Open()
    exits = (actions.Leave, actions.Kick, actions.Stop, actions.Close)
    edition = 7
    is_simultaneous = True

    def apply(
        self, state: Party, seat: Seat, action: Action, dice: Dice, context: MoveContext
    ) -> PartyStep:
        if context.edition < 7 and isinstance(action, actions.Kick) and self.is_seated(state, seat):
            return seating.leave(state, seat, dice, kicked=True)  # It could leave a winner.
        return rules.apply(state, seat, action, dice, context)

    def close(self, reason: Closure) -> Action:
        return actions.Close(reason)

    def is_over(self, state: Party) -> bool:
        return state.ending is not None

    def is_between_hands(self, state: Party) -> bool:
        return False

    def seats(self, state: Party) -> list[Seat]:
        return [*(player.seat for player in state.players), *state.entrants, *state.kicked]

    def is_seated(self, state: Party, seat: Seat) -> bool:
        return not state.ending and state.player(seat) is not None

    def has_lost_seat(self, state: Party, seat: Seat) -> bool:
        return seat in state.kicked

    def timer(self, state: Party, turn_seconds: int) -> Timer:
        return Timer(LOBBY_SECONDS) if state.in_lobby else Timer(CHOICE_SECONDS, is_for_a_turn=True)

    def awaits_roll(self, state: Party, seat: Seat, context: MoveContext) -> bool:
        player = state.player(seat)
        return bool(player and player.is_in)

    def result(self, state: Party) -> Result | None:
        if not (state.ending and state.round):
            return None
        ranked = sorted(state.players, key=lambda player: -player.score)
        stayed = [Finisher(p.seat, p.score) for p in ranked if p.seat in state.entrants]
        went = [
            Finisher(seat, departure="left") for seat in state.entrants if not state.player(seat)
        ]
        return Result((*stayed, *went), state.target, state.winners)

    def without_secrets(self, state: Party) -> Party:
        players = [
            replace(p, choice=None, has_chosen=True) if p.choice else p for p in state.players
        ]
        return replace(state, players=tuple(players))

    def secret_of(self, state: Party, seat: Seat) -> object:
        player = state.player(seat)
        return player and player.choice


PARTY = PartyGame()
