"""Replays moves made under earlier editions of the rules. Nothing else uses it.

In all of them, a kick could leave someone the winner. The first also knew no consent. Everyone
counted as having agreed and met, which is what the newer fields of the state mean by default.
"""

from msgspec.structs import replace

from bot.games.contract import Dice, MoveContext, Seat, Step
from bot.games.pig import actions, consent, leaving, rules, turns
from bot.games.pig.events import Departure, Left
from bot.games.pig.state import Pig, Player
from bot.games.pig.turns import PigStep


def apply(
    game: Pig, seat: Seat, action: actions.Action, dice: Dice, context: MoveContext
) -> PigStep:
    if context.edition == 1:
        return _first(game, seat, action, dice, context)
    if isinstance(action, actions.Kick) and not game.is_over and (player := game.player(seat)):
        if not game.best_of:
            return leaving.leave(game, player, "kicked")
        step = rules.apply(game, seat, action, dice, context)
        return replace(step, state=replace(step.state, ending="moderator", kicked_score=0))
    return rules.apply(game, seat, action, dice, context)


def _first(
    game: Pig, seat: Seat, action: actions.Action, dice: Dice, context: MoveContext
) -> PigStep:
    game = _as_it_was_stored(game)
    player = None if game.ending else game.player(seat)
    match action:
        case actions.Leave() if player:
            step = _leave(game, player, "left")
        case actions.Kick() if player:
            step = _leave(game, player, "kicked")
        case actions.Timeout() if not game.ending and consent.is_on_the_clock(game):
            step = leaving.time_out(game)
            if isinstance(step.events[0], Left):
                game = turns.miss_turn(game)
                step = _leave(game, game.current, "absent")
        case actions.AddComputer() if player:  # Any player could.
            step = rules.apply(game, game.host, action, dice, context)
        case _:
            step = rules.apply(game, seat, action, dice, context)
    return replace(step, state=_as_it_was_stored(step.state))


def _as_it_was_stored(game: Pig) -> Pig:
    players = tuple(replace(each, unagreed=(), unmet=(), late=False) for each in game.players)
    return replace(game, players=players, leavers=(), locked=False, best_of=0, champion=None)


def _leave(game: Pig, player: Player, how: Departure) -> PigStep:
    rest = game.without(player)
    deserted = leaving.is_deserted(rest, how)
    loss = player.turns >= leaving.TURNS_THAT_COUNT and how != "kicked" and not deserted
    if how == "kicked":
        rest = replace(rest, kicked=(*rest.kicked, player.seat))
    if loss:
        rest = replace(rest, resigned=(*rest.resigned, player.seat))
    if loss and len(rest.players) == 1:
        return turns.win(rest, rest.players[0], [])
    return leaving.close(rest, "abandoned") if deserted or not rest.people else Step(rest, [])
