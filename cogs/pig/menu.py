"""The private menu behind the Pig board's More button."""

from collections.abc import Callable

from bot.coach.hints import require_hint_allowed
from bot.engine.view import View
from bot.games.contract import Seat
from bot.games.pig import PIG, events, leaving, seating
from bot.games.pig.narration import narrate, with_computers
from bot.games.pig.pairing import MOVE_SECONDS
from bot.games.pig.remedies import Remedy
from bot.games.pig.rules import NO_GAME
from bot.games.pig.state import Level, Pig
from bot.games.refusal import Refused
from bot.text.markup import bold, bullets, lines, sentences
from bot.text.messages import Text, join, say, say_as
from cogs.common.base.guide import OVERVIEW, ShowHelp
from cogs.common.cards.board_parts import whole_hash
from cogs.common.cards.card import BLURPLE, Card
from cogs.common.cards.components import Button, Style, in_rows
from cogs.common.cards.people import names_in
from cogs.pig.board import PigOutcome, names_at
from cogs.pig.guide import ADVICE, help_title, how_to_play
from cogs.pig.ids import ChooseComputer, MenuChoice, SeatComputer, UnseatComputer

LEVELS: dict[Level, tuple[Text, Text]] = {
    "easy": (say_as("level", "Easy"), say("**Easy** holds too early.")),
    "steady": (
        say_as("level", "Steady"),
        say("**Steady** always holds at the same turn total, which is 20 in the usual game."),
    ),
    "perfect": (say_as("level", "Perfect"), say("**Perfect** has worked out the best move.")),
}
BUTTONS_IN_A_ROW = 2
GIVES_UP_ALL = say("Leaving gives up the match, and puts you out of the tournament.")
ENDED = say("That game has ended.")
NO_BOARD = Card(sentences(NO_GAME, ADVICE[Remedy.START]))


def menu(current: View[Pig], seat: Seat, *, is_moderator: bool, is_alone: bool) -> Card:
    """Only what this person may do now."""
    game, log_id = current.state, current.row.log_id
    learn = Button(say_as("button", "How to play"), MenuChoice("rules", log_id))
    if game.is_over:
        return Card(ENDED, rows=[[learn]]) if game.winner is not None else NO_BOARD
    player = game.player(seat)
    text: list[Text] = [say("More for this game of Pig:")]
    if seat == game.host and len(game.people) > 1 and not game.best_of:
        text.insert(0, say("You are the host."))
    helps, seats, exits = [], [], []
    if _may(seating.require_may_add_computer, game, seat):
        helps.append(Button(say_as("button", "Add computer"), ChooseComputer(log_id)))
    if _may(require_hint_allowed, game, seat):
        helps.append(Button(say_as("button", "Hint"), MenuChoice("hint", log_id)))
    helps.append(learn)
    if _may(seating.require_host_of_seats, game, seat):
        if game.locked:
            seats.append(Button(say_as("button", "Unlock seats"), MenuChoice("unlock", log_id)))
        elif game.has_room and not is_alone:
            seats.append(Button(say_as("button", "Lock seats"), MenuChoice("lock", log_id)))
        if len(game.people) < len(game.players):
            choose = MenuChoice("computers", log_id)
            seats.append(Button(say_as("button", "Remove computer"), choose))
    if player:
        leave = MenuChoice("leave", log_id)
        exits.append(Button(say_as("button", "Leave game"), leave, Style.danger))
        if not game.ending and leaving.would_lose_to(game, player):
            text.insert(0, say("You have had three turns, so leaving counts as a loss."))
        if game.best_of:
            text.insert(0, GIVES_UP_ALL if game.in_knockout else say("Leaving gives up the match."))
    if (is_moderator and not game.in_knockout) or leaving.may_stop(game, seat):
        stop = MenuChoice("stop", log_id)
        exits.append(Button(say_as("button", "Stop game"), stop, Style.danger))
    if game.best_of:  # There may be many in the channel.
        text.insert(0, bold(join(" – ", map(names_at(current), PIG.seats(game)))))
    return Card(lines(*text, *whole_hash(current)), rows=[helps, seats, exits])


def rules(game: Pig, turn_seconds: int) -> Card:
    overview = Button(say_as("button", "Overview"), ShowHelp(OVERVIEW))
    seconds = MOVE_SECONDS if game.in_knockout else turn_seconds
    return Card(how_to_play(game, seconds), help_title(game.variant), BLURPLE, rows=[[overview]])


def computers_to_remove(current: View[Pig], log_id: int) -> Card:
    if current.state.is_over or current.row.log_id != log_id:
        return Card(ENDED)
    name = names_at(current)
    buttons = [
        Button(name(player.seat), UnseatComputer(player.seat, log_id))
        for player in current.state.players
        if not player.is_person
    ]
    if not buttons:
        return Card(say("No computer is in this game."))
    return Card(say("Which computer goes?"), rows=in_rows(buttons, BUTTONS_IN_A_ROW))


def level_chooser(log_id: int) -> Card:
    habits = bullets(*(habit for _, habit in LEVELS.values()))
    buttons = [Button(title, SeatComputer(level, log_id)) for level, (title, _) in LEVELS.items()]
    return Card(lines(say("Which computer player?"), habits), rows=[buttons])


def what_it_did(outcome: PigOutcome) -> Text:
    """Takes the menu's place once a choice is made."""
    rules = outcome.after.state.rules
    told = [
        narrate(event, with_computers(move.after.state, names_in(move.roster)), rules)
        for move in outcome.played
        for event in move.events
        if isinstance(event, events.Joined | events.Locked | events.Left | events.Ended)
    ]
    return lines(*told)


def _may(require: Callable[[Pig, Seat], None], game: Pig, seat: Seat) -> bool:
    try:
        require(game, seat)
    except Refused:
        return False
    return True
