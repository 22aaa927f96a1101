"""The rules of beginning a game, a rematch or a match."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.contract import Dice, MoveContext, Seat, Step
from bot.games.pig import consent, seating
from bot.games.pig.actions import Start, StartMatch
from bot.games.pig.events import Ended, Event, Opens, Started
from bot.games.pig.leaving import MISSES_ALLOWED
from bot.games.pig.narration import TITLES
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import MAX_NUMBER, Leaver, Pig, Player
from bot.games.pig.turns import PigStep
from bot.games.pig.variants import VariantName
from bot.games.refusal import Refused
from bot.text.lists import any_of
from bot.text.messages import say, say_count

DORMANT_SECONDS = 30 * 60
MATCH_LENGTHS = (1, 3, 5, 7)
MAX_VARIANT_TARGET = 200


class AlreadyRunning(Refused):
    """Comes with a way back to the board."""


def start(game: Pig, seat: Seat, options: Start, context: MoveContext) -> PigStep:
    check_options(options.target, options.sides, options.variant)
    if not game.is_over:
        if _is_dormant(game, context):
            return _expire(game)
        is_their_own = [player.seat for player in game.people] == [seat]
        remedy = Remedy.STOP_FIRST if is_their_own else Remedy.PLAY_ALONE
        raise AlreadyRunning(say("A game of Pig is already running here."), remedy)
    die_replaced = options.sides < 2
    sides = 6 if die_replaced else options.sides
    game = Pig(options.target, sides, (Player(seat),), host=seat, variant=options.variant)
    events: list[Event] = [Started(seat, die_replaced=die_replaced)]
    if options.opponent:
        seated = seating.add_computer(game, seat, options.opponent)
        game, events = seated.state, [*events, *seated.events]
    return Step(game, events, moves_on=True)


def rematch(game: Pig, seat: Seat, context: MoveContext) -> PigStep:
    if not game.is_over:
        raise AlreadyRunning(say("This game is still running."), Remedy.SEE_THE_BOARD)
    if game.best_of:
        raise Refused(say("A rematch of a match is for its two players."), Remedy.CHALLENGE)
    if not game.player(seat):
        reason = say("A rematch is for those who were seated when the last game ended.")
        raise Refused(reason, Remedy.START_AFRESH)
    order = [old for old in _moved_on(game) if old.seat not in context.forgotten]
    away = [leaver.player for leaver in game.leavers]
    leavers = tuple(
        Leaver(Player(old.seat, wins=old.wins))
        for old in away
        if old.wins and old.is_person and old.seat not in context.forgotten
    )
    players = consent.reseated(order, willing=[seat])
    fresh = replace(game.with_the_same_options(), players=players, host=seat, leavers=leavers)
    return Step(fresh, [Started(seat, rematch=True)], moves_on=True)


def check_match(options: StartMatch) -> None:
    check_options(options.target, 6, options.variant)
    if options.games not in MATCH_LENGTHS:
        raise Refused(say("A match is the best of {games} games.", games=any_of(MATCH_LENGTHS)))


def start_match(
    game: Pig, seat: Seat, options: StartMatch, dice: Dice, context: MoveContext
) -> PigStep:
    check_match(options)
    if context.guest is None or context.guest == seat:
        raise Refused(say("A match takes two people."))
    if not game.is_over:
        if _is_dormant(game, context):  # In a log from when a match held its channel.
            return _expire(game)
        raise AlreadyRunning(say("A game of Pig is already running here."))
    match = Pig(
        options.target,
        host=context.guest,
        locked=True,
        best_of=options.games,
        variant=options.variant,
        pace=options.pace,
    )
    return choose_opener(match, (context.guest, seat), dice)


def choose_opener(match: Pig, seats: Sequence[Seat], dice: Dice) -> PigStep:
    faces = dict.fromkeys(seats, 0)
    while len({*faces.values()}) < len(faces):
        faces = {each: dice.roll(match.sides) for each in faces}
    order = sorted(faces, key=faces.__getitem__, reverse=True)
    match = replace(match, players=consent.reseated([*map(Player, order)], willing=order))
    return Step(match, [Opens(order[0], 1, tuple(faces[each] for each in order))], moves_on=True)


def next_game(match: Pig) -> PigStep:
    players = consent.reseated(_moved_on(match), [player.seat for player in match.players])
    if match.in_knockout:  # Or someone who has vanished could sit through game after game.
        missed = {player.seat: player.missed for player in match.players}
        players = tuple(replace(player, missed=missed[player.seat]) for player in players)
    fresh = replace(match.with_the_same_options(), players=players, host=match.host)
    number = sum(player.wins for player in players) + 1
    return Step(fresh, [Opens(players[0].seat, number)], moves_on=True)


def _moved_on(game: Pig) -> tuple[Player, ...]:
    """The players with the next one opening."""
    return game.players[1:] + game.players[:1]


def check_options(target: int, sides: int, variant: VariantName) -> None:
    if variant != "classic":
        if not 1 <= target <= MAX_VARIANT_TARGET:
            raise Refused(
                say(
                    "In {variant}, the target must be from 1 to {most}.",
                    variant=TITLES[variant],
                    most=MAX_VARIANT_TARGET,
                )
            )
        if sides != 6:
            raise Refused(
                say(
                    "{variant} is played with six-sided dice. Other dice are for classic Pig.",
                    variant=TITLES[variant],
                )
            )
    if not 1 <= target <= MAX_NUMBER:
        raise Refused(say("The target must be from 1 to {most}.", most=MAX_NUMBER))
    if sides > MAX_NUMBER:
        raise Refused(
            say_count(
                "A die can have at most {count} side.",
                "A die can have at most {count} sides.",
                MAX_NUMBER,
            )
        )


def _is_dormant(game: Pig, context: MoveContext) -> bool:
    if consent.is_on_the_clock(game):
        # Where deadlines wait for an interaction, the seats would all have been given up by now.
        return context.idle >= context.turn_seconds * MISSES_ALLOWED * len(game.people)
    return context.idle >= DORMANT_SECONDS


def _expire(game: Pig) -> PigStep:
    return Step(game.end("expired"), [Ended("expired")], moves_on=True, clears_the_way=True)
