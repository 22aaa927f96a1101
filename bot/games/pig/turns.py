"""The rules of a turn."""

from typing import TypeAlias

from msgspec.structs import replace

from bot.games.contract import Dice, Step, Tally
from bot.games.pig.actions import ComputerTurn
from bot.games.pig.events import ComputerPlayed, Event, Held, Rolled, Won
from bot.games.pig.state import Pig, Player
from bot.games.refusal import Refused, SeatName
from bot.text.messages import say

PigStep: TypeAlias = Step[Pig, Event]


def roll(game: Pig, face: int) -> PigStep:
    seat = game.current.seat
    game = replace(game.with_player(replace(game.current, missed=0)), begun=True)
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


def win(game: Pig, winner: Player, events: list[Event]) -> PigStep:
    contested = int(len(game.contestants) > 1)
    tallies = [
        Tally(player.seat, played=1, won=1, contested=contested)
        if player.seat == winner.seat
        else Tally(player.seat, played=1)
        for player in game.people
    ]
    game = game.with_player(replace(winner, wins=winner.wins + 1))
    game = replace(game.end("won"), winner=winner.seat)
    return Step(game, [*events, Won(winner.seat)], tallies, moves_on=True)
