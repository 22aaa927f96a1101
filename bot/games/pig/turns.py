"""The rules of a turn."""

from typing import TypeAlias

from msgspec.structs import replace

from bot.games.contract import Dice, Step, Tally
from bot.games.pig import consent
from bot.games.pig.actions import ComputerTurn
from bot.games.pig.events import ComputerPlayed, Event, Held, Rolled, Won, WonMatch
from bot.games.pig.state import Pig, Player
from bot.games.refusal import Refused, SeatName
from bot.text.messages import say

PigStep: TypeAlias = Step[Pig, Event]


def roll(game: Pig, face: int) -> PigStep:
    seat = game.current.seat
    roller = replace(game.current, missed=0, unagreed=(), unmet=())
    game = replace(game.with_player(roller), begun=True)
    if face == 1:
        bust = Rolled(seat, face, lost=game.turn_total)
        return Step(game.count_turn().pass_die(), [bust], moves_on=True)
    game = game.add_roll(face)
    if game.current.score + game.turn_total >= game.target:
        game = game.bank_turn_total().count_turn()
        return win(game, game.current, [Rolled(seat, face)])
    return Step(game, [Rolled(seat, face)], moves_on=True)


def hold(game: Pig) -> PigStep:
    if game.turn_total == 0:
        raise Refused(say("Roll at least once before you hold."))
    banked = game.bank_turn_total().count_turn()
    return Step(banked.pass_die(), [Held(game.current.seat, game.turn_total)], moves_on=True)


def computer_turn(game: Pig, plan: ComputerTurn, dice: Dice) -> PigStep:
    if game.current.is_person:
        raise Refused(say("It is {name}'s turn.", name=SeatName(game.current.seat)))
    faces = [dice.roll(game.sides)]
    step = roll(game, faces[-1])
    while step.state.turn_total and not plan.holds_at(step.state.turn_total):
        faces.append(dice.roll(game.sides))
        step = roll(step.state, faces[-1])
    held = step.state.turn_total > 0
    if held:
        step = hold(step.state)
    played = ComputerPlayed(game.current.seat, tuple(faces), held)
    return Step(step.state, [played, *step.events[1:]], step.tallies, moves_on=True)


def miss_turn(game: Pig) -> Pig:
    game = game.end_idle_turn()
    return game.with_player(replace(game.current, missed=game.current.missed + 1))


def win(game: Pig, winner: Player, events: list[Event], *, by_default: bool = False) -> PigStep:
    """A win by default, with everyone else gone, also takes a match."""
    seat, rivals = winner.seat, consent.rivals_of(game, winner)
    tallies = [Tally(seat, played=1, won=1, contested=int(bool(rivals)))] * winner.is_person
    tallies += [Tally(rival, played=1) for rival in rivals if rival not in game.resigned]
    winner = replace(winner, wins=winner.wins + 1)
    game, events = replace(game.with_player(winner).end("won"), winner=seat), [*events, Won(seat)]
    if game.best_of and (by_default or winner.wins * 2 > game.best_of):
        game, events = replace(game, champion=seat), [*events, WonMatch(seat)]
    return Step(game, events, tallies, moves_on=True, ends_hand=game.is_between_games)
