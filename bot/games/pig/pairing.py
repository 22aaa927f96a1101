"""The rules of a knockout's match until it begins: both players have to say that they are ready."""

from msgspec.structs import replace

from bot.games.contract import Dice, MoveContext, Seat, Step
from bot.games.pig import actions, consent, opening, seating
from bot.games.pig.actions import Action, Pair, StartMatch
from bot.games.pig.events import WonMatch
from bot.games.pig.state import Pig, Player
from bot.games.pig.turns import PigStep
from bot.games.refusal import Refused, SeatName
from bot.text.messages import say

READY_SECONDS, MOVE_SECONDS = 180, 30


def pair(game: Pig, seat: Seat, options: Pair, context: MoveContext) -> PigStep:
    opening.check_match(StartMatch(options.games, options.target))
    if context.guest is None or context.guest == seat or not game.is_over:
        raise Refused(say("A match takes two people."))
    seats = (seat, context.guest)
    match = Pig(
        options.target,
        players=consent.reseated([*map(Player, seats)], willing=seats),
        host=seat,
        locked=True,
        best_of=options.games,
        in_knockout=True,
        unready=seats,
    )
    return Step(match, [], moves_on=True)


def before_the_start(match: Pig, seat: Seat, action: Action, dice: Dice) -> PigStep | None:
    """None for an action that ends the match as it would at any time."""
    if isinstance(action, actions.Leave | actions.Kick | actions.Close):
        return None
    if isinstance(action, actions.Timeout):
        return _time_out(match)
    seating.seated(match, seat)
    if seat not in match.unready:
        other = SeatName(match.unready[0])
        raise Refused(say("You are ready. The match begins once {name} is too.", name=other))
    if not isinstance(action, actions.Ready):
        raise Refused(say("This match has not begun. Press **Ready** on its board first."))
    match = replace(match, unready=tuple(other for other in match.unready if other != seat))
    if match.unready:
        return Step(match, [])
    return opening.choose_opener(match, [player.seat for player in match.players], dice)


def _time_out(match: Pig) -> PigStep:
    for player in match.players:
        if player.seat not in match.unready:
            won = replace(match.end("conceded"), champion=player.seat)
            return Step(won, [WonMatch(player.seat)], moves_on=True)
    return Step(match.end("abandoned"), [], moves_on=True)
