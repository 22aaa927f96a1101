"""Pig in words, for boards and the terminal alike."""

from collections.abc import Sequence

from bot.games.contract import Names, Seat
from bot.games.pig import events
from bot.games.pig.state import Ending, Level, Pig
from bot.games.pig.variants import Throw, Variant, VariantName
from bot.text.markup import sentences
from bot.text.messages import Text, concat, join, say, say_as, say_count

THROWS_TOLD = 10

TITLES: dict[VariantName, Text] = {
    "classic": say_as("game", "Pig"),
    "two-dice": say_as("game", "Two-dice Pig"),
    "big": say_as("game", "Big Pig"),
}
RULES: dict[VariantName, Text] = {
    "classic": say("Roll for points, then hold to bank them. A 1 loses the turn total."),
    "two-dice": say(
        "Roll two dice for their sum, then hold to bank it. One 1 loses the turn total, and two 1s "
        "lose your whole score too."
    ),
    "big": say(
        "Roll two dice for their sum, then hold to bank it. A double counts twice. One 1 loses the "
        "turn total, but two 1s add 25."
    ),
}
COMPUTERS: dict[Level, Text] = {
    "easy": say("Easy Bot"),
    "steady": say("Steady Bot"),
    "perfect": say("Perfect Bot"),
}
ENDINGS: dict[Ending, Text] = {
    "stopped": say("The host stopped the game. Nobody wins."),
    "moderator": say("A moderator stopped the game. Nobody wins."),
    "unseating": say("Nobody wins, since unseating a player would have decided the game."),
    "abandoned": say("The last person has left, so the game ends with no winner."),
    "deserted": say("The one person left has stopped rolling too, so the game has no winner."),
    "expired": say("The last game was left idle and has expired."),
    "switched off": say("Games are no longer allowed here, so this one ends with no winner."),
    "channel gone": say("The game lost its channel and ended with no winner."),
}


def with_computers(game: Pig, person: Names) -> Names:
    """Names for every seat, given those of the people."""

    def name(seat: Seat) -> Text:
        level = (
            None if seat >= 0 else {each.seat: each.level for each in game.all_who_sat}.get(seat)
        )
        if level is None:
            return person(seat)
        twins = sum(other.level == level and other.seat >= seat for other in game.all_who_sat)
        return concat(COMPUTERS[level], " ", twins) if twins > 1 else COMPUTERS[level]

    return name


def score(seat: Seat, points: int, name: Names) -> Text:
    return say_count("{name} ({count} point)", "{name} ({count} points)", points, name=name(seat))


def narrate(event: events.Event, names: Names, rules: Variant) -> Text:
    if isinstance(event, events.Ended):
        return ENDINGS[event.ending]
    name = names(event.seat)
    match event:
        case events.Rolled():
            return _roll(event, name, rules)
        case events.Held(banked=banked):
            return say("{name} holds and banks {points}.", name=name, points=banked)
        case events.ComputerPlayed():
            return _computer_turn(event, names, rules)
        case events.Started(rematch=True):
            return say("{name} called a rematch.", name=name)
        case events.Started(die_replaced=replaced):
            started = say("{name} started a game.", name=name)
            note = say("A die needs at least 2 sides, so this game uses a six-sided die.")
            return sentences(started, note) if replaced else started
        case events.Opens(faces=(high, low)):
            return say(
                "The match is on. The dice chose {name} to open, with {high} against {low}.",
                name=name,
                high=high,
                low=low,
            )
        case events.Opens(game=number):
            return say("Game {number} is on, and {name} opens.", name=name, number=number)
        case events.Locked(on=True):
            return say("{name} locked the seats.", name=name)
        case events.Locked():
            return say("{name} unlocked the seats.", name=name)
        case events.Joined(too_late_to_rate=True):
            return say("{name} joined, too late for this game to change their rating.", name=name)
        case events.Joined():
            return say("{name} joined.", name=name)
        case events.TimedOut(banked=0):
            return say("{name} ran out of time.", name=name)
        case events.TimedOut(banked=banked):
            return say("{name} ran out of time and banks {points}.", name=name, points=banked)
        case events.Left(how=how, loss=loss):
            left = departure(how, name)
            return sentences(left, say("It counts as a loss.")) if loss else left
        case events.Won():
            return say("{name} wins!", name=name)
        case events.WonMatch():
            return say("{name} wins the match!", name=name)


def departure(how: events.Departure, name: Text) -> Text:
    match how:
        case "left":
            return say("{name} left the game.", name=name)
        case "kicked":
            return say("{name} was unseated by a moderator.", name=name)
        case "removed":
            return say("The host removed {name}.", name=name)
        case "absent":
            return say("{name} missed two turns in a row and gives up the seat.", name=name)


def _roll(rolled: events.Rolled, name: Text, rules: Variant) -> Text:
    points, faces = rules.effect(rolled.throw).points, join(" + ", rolled.throw)
    if rolled.wiped:
        return _wiped_out(name, faces, rolled.wiped)
    if rolled.lost:
        return say(
            "{name} rolled {faces} and loses {points}.", name=name, faces=faces, points=rolled.lost
        )
    if not points:
        return say("{name} rolled {faces} and scores nothing.", name=name, faces=faces)
    if points != sum(rolled.throw):
        return say(
            "{name} rolled {faces}, a double worth {points}.", name=name, faces=faces, points=points
        )
    faces = concat(points, " (", faces, ")") if rolled.more_faces else faces
    return say("{name} rolled {faces}.", name=name, faces=faces)


def _wiped_out(name: Text, faces: Text, score: int) -> Text:
    return say_count(
        "{name} rolled {faces} and loses the whole score of {count} point.",
        "{name} rolled {faces} and loses the whole score of {count} points.",
        score,
        name=name,
        faces=faces,
    )


def listed(throws: Sequence[Throw]) -> Text:
    return join(", ", [join("+", throw) for throw in throws])


def _computer_turn(turn: events.ComputerPlayed, names: Names, rules: Variant) -> Text:
    name, throws = names(turn.seat), rules.throws(turn.faces)
    faces = listed(throws)
    if len(throws) > THROWS_TOLD:
        some = concat(listed(throws[:3]), " … ", listed(throws[-1:]))
        faces = say_count(
            "{faces} ({count} roll)", "{faces} ({count} rolls)", len(throws), faces=some
        )
    if turn.wiped:
        return _wiped_out(name, faces, turn.wiped)
    if rules.ends_in_loss(turn.faces):
        return say("{name} rolled {faces} and scores nothing.", name=name, faces=faces)
    rolled = say("{name} rolled {faces}.", name=name, faces=faces)
    if not turn.held:
        return rolled
    return sentences(rolled, narrate(events.Held(turn.seat, rules.points(throws)), names, rules))
