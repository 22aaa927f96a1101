"""The private menu behind the Pig board's More button."""

from bot.coach.hints import require_hint_allowed
from bot.games.contract import Seat
from bot.games.pig import NO_GAME, PIG, events
from bot.games.pig.narration import narrate, with_computers
from bot.games.pig.remedies import Remedy
from bot.games.pig.seating import TURNS_THAT_COUNT, may_stop
from bot.games.pig.state import Level, Pig
from bot.games.refusal import Refused
from bot.text.markup import bullets, lines, sentences
from bot.text.messages import Text, say, say_as
from cogs.common.card import Card
from cogs.common.components import Button, Style
from cogs.common.guide import ShowHelp
from cogs.common.people import names_in
from cogs.pig.board import PigOutcome
from cogs.pig.guide import ADVICE
from cogs.pig.ids import ChooseComputer, MenuChoice, SeatComputer

LEVELS: dict[Level, tuple[Text, Text]] = {
    "easy": (say_as("level", "Easy"), say("**Easy** holds too early.")),
    "steady": (
        say_as("level", "Steady"),
        say("**Steady** holds at a turn total of 20, with a six-sided die."),
    ),
    "perfect": (say_as("level", "Perfect"), say("**Perfect** has worked out the best move.")),
}
NO_BOARD = Card(sentences(NO_GAME, ADVICE[Remedy.START]))


def menu(game: Pig, log_id: int, seat: Seat, *, is_moderator: bool) -> Card:
    """Only what this person may do now."""
    if game.ending:
        return NO_BOARD
    player, text = game.player(seat), [say("More for this game of Pig:")]
    helps, exits = [], []
    if player and game.seats_open:
        helps.append(Button(say_as("button", "Add computer"), ChooseComputer(log_id)))
    if _may_have_hint(game, seat):
        helps.append(Button(say_as("button", "Hint"), MenuChoice("hint", log_id)))
    helps.append(Button(say_as("button", "How to play"), ShowHelp(PIG.name)))
    if player:
        leave = MenuChoice("leave", log_id)
        exits.append(Button(say_as("button", "Leave game"), leave, Style.danger))
        if player.turns >= TURNS_THAT_COUNT:
            text.insert(0, say("You have had three turns, so leaving counts as a loss."))
    if is_moderator or may_stop(game, seat):
        stop = MenuChoice("stop", log_id)
        exits.append(Button(say_as("button", "Stop game"), stop, Style.danger))
    return Card(lines(*text), rows=[helps, exits])


def level_chooser(log_id: int) -> Card:
    habits = bullets(*(habit for _, habit in LEVELS.values()))
    buttons = [Button(title, SeatComputer(level, log_id)) for level, (title, _) in LEVELS.items()]
    return Card(lines(say("Which computer player?"), habits), rows=[buttons])


def what_it_did(outcome: PigOutcome) -> Text:
    """Takes the menu's place once a choice is made."""
    told = [
        narrate(event, with_computers(move.after.state, names_in(move.roster)))
        for move in outcome.played
        for event in move.events
        if isinstance(event, events.Joined | events.Left | events.Ended)
    ]
    return lines(*told)


def _may_have_hint(game: Pig, seat: Seat) -> bool:
    try:
        require_hint_allowed(game, seat)
    except Refused:
        return False
    return True
