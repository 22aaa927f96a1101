"""The rules of starting, joining, leaving and ending."""

from msgspec.structs import replace

from bot.games.contract import HOUSE, MoveContext, Seat, Step, Tally
from bot.games.pig.actions import Start
from bot.games.pig.events import Departure, Ended, Event, Joined, Left, Started, TimedOut
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import MAX_NUMBER, MAX_PLAYERS, Ending, Level, Pig, Player
from bot.games.pig.turns import PigStep, win
from bot.games.refusal import Refused, SeatName
from bot.text.messages import say, say_count

DORMANT_SECONDS = 30 * 60
TURNS_THAT_COUNT = 3
MISSES_ALLOWED = 2


class AlreadyRunning(Refused):
    """Comes with a way back to the board."""


def start(game: Pig, seat: Seat, options: Start, context: MoveContext) -> PigStep:
    if not 1 <= options.target <= MAX_NUMBER:
        raise Refused(say("The target must be from 1 to {most}.", most=MAX_NUMBER))
    if options.sides > MAX_NUMBER:
        raise Refused(
            say_count(
                "A die can have at most {count} side.",
                "A die can have at most {count} sides.",
                MAX_NUMBER,
            )
        )
    if not game.ending:
        if not _is_dormant(game, context):
            raise AlreadyRunning(
                say("A game of Pig is already running here."), Remedy.SEE_THE_BOARD
            )
        return Step(game.end("expired"), [Ended("expired")], moves_on=True, clears_the_way=True)
    die_replaced = options.sides < 2
    game = Pig(options.target, 6 if die_replaced else options.sides, (Player(seat),), host=seat)
    events: list[Event] = [Started(seat, die_replaced=die_replaced)]
    if options.opponent:
        seated = add_computer(game, options.opponent)
        game, events = seated.state, [*events, *seated.events]
    return Step(game, events, moves_on=True)


def _is_dormant(game: Pig, context: MoveContext) -> bool:
    if game.is_hurried:
        # Where deadlines wait for an interaction, the seats would all have been given up by now.
        return context.idle >= context.turn_seconds * MISSES_ALLOWED * len(game.people)
    return context.idle >= DORMANT_SECONDS


def rematch(game: Pig, seat: Seat) -> PigStep:
    if not game.ending:
        raise AlreadyRunning(say("This game is still running."), Remedy.SEE_THE_BOARD)
    if not game.player(seat):
        raise Refused(say("A rematch is for the last game's players."), Remedy.START_AFRESH)
    order = game.players[1:] + game.players[:1]
    players = tuple(Player(old.seat, old.level, wins=old.wins) for old in order)
    fresh = Pig(game.target, game.sides, players, host=seat)
    return Step(fresh, [Started(seat, rematch=True)], moves_on=True)


def join(game: Pig, seat: Seat) -> PigStep:
    if game.player(seat):
        raise Refused(say("You are already in this game."))
    if seat in game.resigned or seat in game.kicked:
        raise Refused(say("Your seat in this game is gone. You can play in the next one."))
    return _seat(game, Player(seat))


def add_computer(game: Pig, level: Level) -> PigStep:
    lowest = min(HOUSE, *(player.seat for player in game.players))
    return _seat(game, Player(lowest - 1, level))


def _seat(game: Pig, player: Player) -> PigStep:
    if len(game.players) >= MAX_PLAYERS:
        full = say_count(
            "This game is full, at {count} player.",
            "This game is full, at {count} players.",
            MAX_PLAYERS,
        )
        raise Refused(full, Remedy.START_ELSEWHERE)
    if not game.seats_open:
        raise Refused(
            say("Too late to join: someone has banked half the target. Join the next game.")
        )
    return Step(replace(game, players=(*game.players, player)), [Joined(player.seat)])


def leave(game: Pig, player: Player, how: Departure) -> PigStep:
    rest = game.without(player)
    # A lone survivor who missed their own last turn has walked away too.
    deserted = how == "absent" and len(rest.people) == 1 and rest.people[0].missed > 0
    loss = player.turns >= TURNS_THAT_COUNT and how != "kicked" and not deserted
    events: list[Event] = [Left(player.seat, how, loss)]
    tallies = [Tally(player.seat, played=1)] if loss else []
    if how == "kicked":
        rest = replace(rest, kicked=(*rest.kicked, player.seat))
    if loss:
        rest = replace(rest, resigned=(*rest.resigned, player.seat))
    if loss and len(rest.players) == 1:
        won = win(rest, rest.players[0], events)
        return Step(won.state, won.events, [*tallies, *won.tallies], moves_on=True)
    if deserted or not rest.people:
        return Step(rest.end("abandoned"), [*events, Ended("abandoned")], tallies, moves_on=True)
    return Step(rest, events, tallies, moves_on=player == game.current)


def may_stop(game: Pig, seat: Seat) -> bool:
    return seat == game.host and not (game.begun and len(game.people) > 1)


def stop(game: Pig, seat: Seat) -> PigStep:
    if seat != game.host:
        reason = say(
            "Only the host, {host}, or a moderator can stop this game.", host=SeatName(game.host)
        )
        raise Refused(reason, Remedy.ASK_A_MODERATOR)
    if not may_stop(game, seat):
        reason = say("Play against other people has begun, so only a moderator can stop it.")
        raise Refused(reason, Remedy.LEAVE)
    return close(game, "stopped")


def close(game: Pig, ending: Ending) -> PigStep:
    return Step(game.end(ending), [Ended(ending)], moves_on=True)


def time_out(game: Pig) -> PigStep:
    if not game.is_hurried:
        return close(game, "expired")
    timed_out = TimedOut(game.current.seat, game.turn_total)
    if game.turn_total:
        game = game.bank_turn_total().count_turn()
    game = game.with_player(replace(game.current, missed=game.current.missed + 1))
    if game.current.missed < MISSES_ALLOWED:
        return Step(game.pass_die(), [timed_out], moves_on=True)
    return leave(game, game.current, "absent")
