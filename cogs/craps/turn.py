"""Who may roll, and for whose bets the dice wait, as the board and the panel tell it."""

from bot.games.contract import Names, Seat
from bot.games.craps import IDLE_SECONDS, shooting
from bot.games.craps.state import Craps, Player
from bot.text.durations import duration
from bot.text.lists import all_of, first_of
from bot.text.markup import bold, relative_time
from bot.text.messages import Text, concat, say, say_count
from cogs.craps.story import CrapsOutcome

NAMES_AWAITED = 3


def roller(table: Craps) -> Seat | None:
    """None if it is anyone's roll."""
    return _has_dice(table) if table.point or shooting.dice_are_kept(table) else None


def whose_roll(outcome: CrapsOutcome, name: Names) -> Text:
    table, context = outcome.after.state, outcome.context
    if (seat := _has_dice(table)) is None:
        return bold(say("Anyone may come out"))
    line = say("{name}'s roll", name=name(seat))
    if roller(table) is None:
        line = say("{name} or anyone else may come out", name=name(seat))
    elif context.waited >= context.turn_seconds and len(table.present) > 1:
        line = say("{name} is idle, so anyone may roll", name=name(seat))
    elif not table.point:
        line = say("{name} comes out next", name=name(seat))
    elif table.stand_in is not None:
        line = say("{name}'s roll, for the idle shooter", name=name(seat))
    if not table.waiting:
        return bold(line)
    names = first_of([name(other) for other in table.waiting], NAMES_AWAITED)
    return concat(bold(line), " · ", say("in line for the dice: {names}", names=names))


def seconds_unchanged(outcome: CrapsOutcome) -> int:
    """For how long what is said here holds if nobody moves. 0 is for ever."""
    table, context = outcome.after.state, outcome.context
    if len(table.present) < 2:
        return 0
    if (seconds := betting_seconds(outcome)) or roller(table) is None:
        return seconds
    # An idle shooter stays so until the table closes, unless a restart gives them their time again.
    return max(0, context.turn_seconds - context.waited) or IDLE_SECONDS


def still_betting(outcome: CrapsOutcome) -> list[Player]:
    table = outcome.after.state
    if len(table.present) < 2:
        return []
    return shooting.awaited(table, _has_dice(table), outcome.context)


def betting_seconds(outcome: CrapsOutcome) -> int:
    table = outcome.after.state
    if len(table.present) < 2:
        return 0
    return shooting.betting_seconds(table, _has_dice(table), outcome.context)


def countdown(outcome: CrapsOutcome, name: Names, most_names: int = NAMES_AWAITED) -> list[Text]:
    if not (seconds := betting_seconds(outcome)):
        return []
    players = still_betting(outcome)
    names = all_of([name(player.seat) for player in players])
    if len(players) > most_names:
        names = say_count("{count} player", "{count} players", len(players))
    line = say(
        "⏳ {time} to bet (ends {end}). Not ready: {names}.",
        time=duration(seconds),
        end=relative_time(outcome.now + seconds),
        names=names,
    )
    return [line]


def _has_dice(table: Craps) -> Seat | None:
    return table.shooter if table.stand_in is None else table.stand_in
