"""The rules of leaving, running out of time, and ending a game that nobody has won."""

from msgspec.structs import replace

from bot.games.contract import Seat, Step, Tally
from bot.games.pig import consent, seating, turns
from bot.games.pig.events import Departure, Ended, Event, Left, TimedOut, WonMatch
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import Ending, Leaver, Pig, Player
from bot.games.pig.turns import PigStep
from bot.games.refusal import Refused, SeatName
from bot.text.messages import say

TURNS_THAT_COUNT = 3
MISSES_ALLOWED = 2


def would_lose_to(game: Pig, player: Player) -> tuple[Seat, ...]:
    """By leaving now. With other people there, computers alone do not make it a loss."""
    met = [other for other in game.players if consent.have_met(player, other)]
    counts = len(game.people) == 1 or any(other.is_person for other in met)
    return tuple(other.seat for other in met if counts and player.turns >= TURNS_THAT_COUNT)


def is_deserted(rest: Pig, how: Departure) -> bool:
    """A lone survivor who missed their own last turn has walked away too."""
    return how == "absent" and len(rest.people) == 1 and rest.people[0].missed > 0


def leave(game: Pig, player: Player, how: Departure) -> PigStep:
    seat, deserted = player.seat, is_deserted(game.without(player), how)
    lost_to = would_lose_to(game, player) if how in ("left", "absent") and not deserted else ()
    rest = _after_going(game, player, how, lost_to)
    has_no_winner = deserted and not game.in_knockout  # There, someone has to go through.
    ending = close(rest, "deserted") if has_no_winner else _ending_without_them(rest)
    step = ending or Step(rest, [], moves_on=player == game.current)
    return replace(
        step,
        events=[Left(seat, how, bool(lost_to)), *step.events],
        tallies=[*([Tally(seat, played=1)] if lost_to else []), *step.tallies],
    )


def kick(game: Pig, player: Player) -> PigStep:
    """It gives nobody a win: not by default, and no win that counts by playing on alone."""
    score = player.score + game.turn_total * (player == game.current)
    game = replace(game, kicked_score=max(game.kicked_score, score))
    is_a_rival = any(consent.have_met(player, other) for other in game.people)
    rest = _after_going(game, player, "kicked", ())
    if game.best_of or _sole_survivor(rest) or (is_a_rival and _has_only_beaten_rivals(rest)):
        ending = close(rest, "unseating")
        return replace(ending, events=[Left(player.seat, "kicked", False), *ending.events])
    return leave(game, player, "kicked")


def _after_going(game: Pig, player: Player, how: Departure, lost_to: tuple[Seat, ...]) -> Pig:
    rest = game.without(player)
    is_passed = any(other.score > game.kicked_score for other in rest.people)
    return replace(
        rest,
        kicked_score=0 if is_passed and not consent.any_have_met(rest) else game.kicked_score,
        leavers=(*game.leavers, Leaver(player, lost_to)),
        resigned=(*game.resigned, player.seat) if lost_to else game.resigned,
        kicked=(*game.kicked, player.seat) if how == "kicked" else game.kicked,
    )


def _ending_without_them(rest: Pig) -> PigStep | None:
    if rest.kicked_score and _has_only_beaten_rivals(rest):
        return close(rest, "unseating")
    if survivor := _sole_survivor(rest):
        return turns.win(rest, survivor, [], by_default=True)
    if rest.best_of:
        [last] = rest.players
        events: list[Event] = [WonMatch(last.seat)]
        return Step(replace(rest.end("conceded"), champion=last.seat), events, moves_on=True)
    return None if rest.people else close(rest, "abandoned")


def _has_only_beaten_rivals(game: Pig) -> bool:
    """Then a win would be against those who have resigned, and nobody else."""
    has_rivals = any(consent.rivals_of(game, player) for player in game.people)
    return has_rivals and not consent.any_have_met(game)


def _sole_survivor(game: Pig) -> Player | None:
    """Someone has lost to them by leaving, and nobody is left whom they agreed to play."""
    beaten = {*game.resigned}
    match [player for player in game.players if beaten & {*consent.rivals_of(game, player)}]:
        case [one] if all(other is one or other.seat in one.unagreed for other in game.players):
            return one
    return None


def remove_computer(game: Pig, seat: Seat, computer: Seat) -> PigStep:
    seating.require_host_of_seats(game, seat)
    if not (player := game.player(computer)) or player.is_person:
        raise Refused(say("That computer is no longer in this game."))
    return leave(game, player, "removed")


def may_stop(game: Pig, seat: Seat) -> bool:
    return seat == game.host and not consent.is_binding(game)


def stop(game: Pig, seat: Seat) -> PigStep:
    if may_stop(game, seat):
        return close(game, "stopped")
    reason = say("Only the host, {host}, can stop this game.", host=SeatName(game.host))
    if consent.is_binding(game):
        reason = say("People have agreed to play this game, so no player can stop it.")
    raise Refused(reason, Remedy.LEAVE if game.player(seat) else Remedy.ASK_A_MODERATOR)


def close(game: Pig, ending: Ending) -> PigStep:
    return Step(game.end(ending), [Ended(ending)], moves_on=True)


def time_out(game: Pig) -> PigStep:
    if not consent.is_on_the_clock(game):
        return close(game, "expired")
    timed_out = TimedOut(game.current.seat, game.turn_total)
    game = turns.miss_turn(game)
    if game.current.missed < MISSES_ALLOWED:
        return Step(game.pass_die(), [timed_out], moves_on=True)
    return leave(game, game.current, "absent")
