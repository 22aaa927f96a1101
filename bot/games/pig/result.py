"""How a game of Pig came out, and who beat whom."""

from bot.games.contract import Finisher, Result, Seat
from bot.games.pig import consent
from bot.games.pig.state import Pig, Player


def result_of(game: Pig) -> Result | None:
    if not (game.ending and game.begun):
        return None
    stayed = [_finisher(game, each) for each in game.players if _took_part(game, each)]
    went = [_finisher(game, each) for each in _leavers(game)]
    known = {each.seat for each in went}
    # The first edition of the rules kept no leaver's score.
    went += [Finisher(seat, departure="resigned") for seat in game.resigned if seat not in known]
    stayed.sort(key=lambda each: (each.seat != game.winner, -(each.score or 0)))
    won_so_far = sum(player.wins for player in game.all_who_sat)
    return Result(
        (*stayed, *went),
        game.target,
        () if game.winner is None else (game.winner,),
        _defeats(game),
        game.variant,
        game.sides,
        won_so_far + (game.winner is None) if game.best_of else 0,
        consent.can_be_rated(game),
    )


def _leavers(game: Pig) -> list[Player]:
    """Those of an earlier game are still listed, with no turns."""
    return [each.player for each in game.leavers if each.player.turns or game.best_of]


def _took_part(game: Pig, player: Player) -> bool:
    """A rematch seats people unasked, who may not even see the channel any more."""
    others = {other.seat for other in (*game.players, *_leavers(game)) if other is not player}
    has_agreed = not player.unagreed or not others <= {*player.unagreed}
    return has_agreed or player.turns > 0 or not player.is_person


def _finisher(game: Pig, player: Player) -> Finisher:
    if player in game.players:
        return Finisher(player.seat, player.score, player.level)
    has_resigned = player.seat in game.resigned
    return Finisher(player.seat, player.score, player.level, "resigned" if has_resigned else "left")


def _defeats(game: Pig) -> tuple[tuple[Seat, Seat], ...]:
    """The winner beats their opponents and the computers. A resignation also loses to those."""
    computers = [player for player in game.players if not player.is_person]
    defeats = [
        (computer.seat, leaver.player.seat)
        for leaver in game.leavers
        for computer in computers
        if computer.seat in leaver.lost_to
    ]
    if game.winner is not None and (winner := game.player(game.winner)):
        beaten = consent.rivals_of(game, winner)
        if game.best_of:  # Both have agreed to it, even if one of them never got to roll.
            beaten = [other.seat for other in game.all_who_sat if other is not winner]
        if winner.is_person and (beaten or not game.kicked_score):
            # One that was added later gave the winner a head start.
            beaten += [each.seat for each in computers if each.turns >= winner.turns - 1]
        defeats += [(winner.seat, seat) for seat in beaten]
    return tuple(dict.fromkeys(defeats))


def is_judged(game: Pig) -> bool:
    """Whether its decisions are weighed afterwards, as those of a classic game for two are."""
    result = result_of(game) if game.is_classic_on_six_sides else None
    return bool(result and len(result.finishers) == 2)
