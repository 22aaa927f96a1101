"""The Craps contest: everyone starts with the same chips, and bets on the house's dice."""

from typing import Any, TypeAlias

from msgspec.structs import replace

from bot.games.contest import rounds
from bot.games.contest.state import Contest
from bot.games.contract import Dice, MoveContext, Seat, Step, Timer
from bot.games.craps import CRAPS
from bot.games.craps import actions as craps
from bot.games.refusal import Refused
from bot.games.tournament import NOT_IN, TournamentGame, actions, moving_on
from bot.games.tournament.state import Terms
from bot.text.messages import say, say_as

MOST_PLAYERS = 50
FEWEST_ROLLS, MOST_ROLLS = 10, 100
BETTING_SECONDS = 20

Bet: TypeAlias = (
    craps.PlaceBet
    | craps.PlaceCall
    | craps.PlaceTotal
    | craps.Press
    | craps.TakeOdds
    | craps.Remove
    | craps.Repeat
    | craps.SetOrders
    | craps.SetWorking
)
Shooting: TypeAlias = craps.ComeOut | craps.Roll | craps.PassDice
Action: TypeAlias = actions.Action | Bet | Shooting | craps.Ready

HOUSE_ROLLS = say("In a contest the house rolls. Press **Ready** once you have bet.")


class ContestGame(TournamentGame[Contest]):
    name = "contest"
    switch = "craps"
    title = say_as("game", "Craps contest")
    empty = Contest(ending="expired")
    action_type = Action
    eject = actions.Leave()  # Which does not tell anyone of a break.
    break_from = CRAPS.break_from
    most_players = MOST_PLAYERS

    def check(self, terms: Terms) -> None:
        if not FEWEST_ROLLS <= terms.rolls <= MOST_ROLLS:
            raise Refused(
                say("`rolls` must be from {low} to {high}.", low=FEWEST_ROLLS, high=MOST_ROLLS)
            )

    def begin(self, state: Contest) -> Contest:
        return replace(state, bettors=tuple(map(rounds.sit_down, state.entrants)))

    def play(
        self, state: Contest, seat: Seat, action: Any, dice: Dice, context: MoveContext
    ) -> Step[Contest, None]:
        if isinstance(action, actions.Timeout):
            return rounds.roll(state, dice, context)
        if not (bettor := state.bettor(seat)):
            raise Refused(NOT_IN)
        if bettor.is_broke:
            raise Refused(say("You are out of chips, and a contest has no rebuys."))
        if isinstance(action, Bet):
            return Step(state.with_bettor(rounds.bet(bettor, action, dice, context)), [])
        if not isinstance(action, craps.Ready):
            raise Refused(HOUSE_ROLLS)
        if bettor.is_ready:
            raise Refused(say("You are ready already. You can still change your bets."))
        ready = state.with_bettor(replace(rounds.bet(bettor, action, dice, context), is_ready=True))
        return rounds.roll_if_all_are_ready(ready, dice, context)

    def go_on(self, state: Contest, dice: Dice, context: MoveContext) -> Step[Contest, None]:
        rest = replace(state, bettors=tuple(b for b in state.bettors if b.seat not in state.out))
        if not rest.bettors:
            return moving_on(rest.end("played"))
        return rounds.roll_if_all_are_ready(rest, dice, context)

    def timer_in_play(self) -> Timer:
        return Timer(BETTING_SECONDS, is_for_a_turn=True)

    def without_secrets(self, state: Contest) -> Contest:
        return replace(state, bettors=tuple([replace(each, own=None) for each in state.bettors]))

    def secret_of(self, state: Contest, seat: Seat) -> object:
        bettor = state.bettor(seat)
        return bettor and bettor.own


CONTEST = ContestGame()
