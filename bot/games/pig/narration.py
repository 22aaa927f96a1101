"""Pig in words, for boards and the terminal alike."""

from bot.games.contract import Names, Seat
from bot.games.pig import events
from bot.games.pig.state import Ending, Pig, Player

FACES_TOLD = 10

ENDINGS: dict[Ending, str] = {
    "stopped": "The host stopped the game. Nobody wins.",
    "moderator": "A moderator stopped the game. Nobody wins.",
    "abandoned": "Everyone has gone, so the game ends with no winner.",
    "expired": "The last game was left idle and has expired.",
    "switched off": "Games are no longer allowed here, so this one ends with no winner.",
    "channel gone": "The game lost its channel and ended with no winner.",
}
DEPARTURES: dict[events.Departure, str] = {
    "left": "left the game",
    "kicked": "was unseated by a moderator",
    "absent": "missed two turns in a row and gives up the seat",
}


def with_computers(game: Pig, person: Names) -> Names:
    """Names for every seat, given those of the people."""

    def name(seat: Seat) -> str:
        player = game.player(seat)
        if player is None or player.level is None:
            return person(seat)
        twins = sum(other.level == player.level and other.seat >= seat for other in game.players)
        return f"{player.level.title()} Bot" + (f" {twins}" if twins > 1 else "")

    return name


def score(player: Player, name: Names) -> str:
    return f"{name(player.seat)} ({player.score} points)"


def narrate(event: events.Event, name: Names) -> str:
    match event:
        case events.Started(seat, rematch=True):
            return f"{name(seat)} called a rematch."
        case events.Started(seat, die_replaced=replaced):
            note = " A die needs at least 2 sides, so this game uses a six-sided die."
            return f"{name(seat)} started a game." + (note if replaced else "")
        case events.Joined(seat):
            return f"{name(seat)} joined."
        case events.Rolled(seat, 1, lost):
            return f"{name(seat)} rolled 1 and " + (f"loses {lost}." if lost else "scores nothing.")
        case events.Rolled(seat, face):
            return f"{name(seat)} rolled {face}."
        case events.Held(seat, banked):
            return f"{name(seat)} holds and banks {banked}."
        case events.ComputerPlayed(seat, faces, held):
            return f"{name(seat)} rolled {_computer_turn(faces, held, name(seat))}."
        case events.TimedOut(seat, banked):
            return f"{name(seat)} ran out of time" + (f" and banks {banked}." if banked else ".")
        case events.Left(seat, how, loss):
            return f"{name(seat)} {DEPARTURES[how]}." + (" It counts as a loss." if loss else "")
        case events.Won(seat):
            return f"{name(seat)} wins!"
        case events.Ended(ending):
            return ENDINGS[ending]
    raise AssertionError(event)


def _computer_turn(faces: tuple[int, ...], held: bool, name: str) -> str:
    told = ", ".join(map(str, faces))
    if len(faces) > FACES_TOLD:
        told = f"{', '.join(map(str, faces[:3]))} … {faces[-1]} ({len(faces)} rolls)"
    if held:
        return f"{told}. {name} holds and banks {sum(faces)}"
    return f"{told} and scores nothing" if faces[-1] == 1 else told
