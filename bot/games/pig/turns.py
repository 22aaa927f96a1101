"""The rules of a turn."""

from typing import TypeAlias

from msgspec.structs import replace

from bot.games.contract import Dice, Step, Tally
from bot.games.pig import consent
from bot.games.pig.actions import ComputerTurn
from bot.games.pig.events import ComputerPlayed, Event, Held, Rolled, Won, WonMatch
from bot.games.pig.state import Pig, Player
from bot.games.pig.variants import Throw
from bot.games.refusal import Refused, SeatName
from bot.text.messages import say

PigStep: TypeAlias = Step[Pig, Event]


def throw_dice(game: Pig, dice: Dice) -> Throw:
    return tuple([dice.roll(game.sides) for _ in range(game.rules.dice)])


def roll(game: Pig, throw: Throw) -> PigStep:
    points, wipes = game.rules.effect(throw)
    roller = replace(game.current, missed=0, unagreed=(), unmet=())
    game = replace(game.with_player(roller), begun=True)
    rolled = Rolled(roller.seat, throw[0], more_faces=throw[1:])
    if not points:
        rolled = replace(rolled, lost=game.turn_total, wiped=roller.score * wipes)
        game = game.wipe_score() if wipes else game
        return Step(game.count_turn().pass_die(), [rolled], moves_on=True)
    game = game.add_roll(throw, points)
    if roller.score + game.turn_total >= game.target:
        game = game.bank_turn_total().count_turn()
        return win(game, game.current, [rolled])
    return Step(game, [rolled], moves_on=True)


def hold(game: Pig) -> PigStep:
    if game.turn_total == 0:
        raise Refused(say("Roll at least once before you hold."))
    banked = game.bank_turn_total().count_turn()
    return Step(banked.pass_die(), [Held(game.current.seat, game.turn_total)], moves_on=True)


def computer_turn(game: Pig, plan: ComputerTurn, dice: Dice) -> PigStep:
    if game.current.is_person:
        raise Refused(say("It is {name}'s turn.", name=SeatName(game.current.seat)))
    faces = [*throw_dice(game, dice)]
    step = roll(game, tuple(faces))
    while step.state.turn_total and not plan.holds_at(step.state.turn_total):
        faces += (throw := throw_dice(game, dice))
        step = roll(step.state, throw)
    wiped = max(0, game.current.score - step.state.players[game.turn].score)
    if held := step.state.turn_total > 0:
        step = hold(step.state)
    played = ComputerPlayed(game.current.seat, tuple(faces), held, wiped)
    return Step(step.state, [played, *step.events[1:]], step.tallies, moves_on=True)


def miss_turn(game: Pig) -> Pig:
    game = game.end_idle_turn()
    return game.with_player(replace(game.current, missed=game.current.missed + 1))


def win(game: Pig, winner: Player, events: list[Event], *, by_default: bool = False) -> PigStep:
    """A win by default, with everyone else gone, also takes a match."""
    seat, rivals = winner.seat, consent.rivals_of(game, winner)
    owes_a_kick = winner.is_person and not rivals and game.kicked_score > 0
    won = Tally(seat, played=1, won=1, contested=int(bool(rivals)))
    tallies = [won] if winner.is_person and not owes_a_kick else []
    tallies += [Tally(rival, played=1) for rival in rivals if rival not in game.resigned]
    winner = replace(winner, wins=winner.wins + (not owes_a_kick))
    game, events = replace(game.with_player(winner).end("won"), winner=seat), [*events, Won(seat)]
    if game.best_of and (by_default or winner.wins * 2 > game.best_of):
        game, events = replace(game, champion=seat), [*events, WonMatch(seat)]
    return Step(game, events, tallies, moves_on=True, ends_hand=game.is_between_games)
