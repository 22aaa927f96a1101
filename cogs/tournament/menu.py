"""The private cards behind a tournament's My place and More."""

from collections.abc import Sequence

from bot.engine.view import View
from bot.games.contract import Seat
from bot.games.tournament import T
from bot.games.tournament.state import Exit, Tournament
from bot.text.markup import lines
from bot.text.messages import Text, say, say_as
from cogs.common.base.guide import ShowHelp
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, Menu, Option, Style
from cogs.common.cards.people import names_in, unescaped_names
from cogs.tournament.ids import Disqualifying, TournamentButton

MENU_LIMIT = 25
TOPIC = "tournaments"
GONE: dict[Exit, Text] = {
    "withdrew": say("You have withdrawn from this tournament."),
    "disqualified": say("A moderator has disqualified you from this tournament."),
    "unchecked": say("You did not check in, so you are not in this tournament."),
    "unready": say("You are out, since you did not press Ready in time."),
    "absent": say("You are out, since you missed two turns in a row."),
    "beaten": say("You are out, since you lost your match."),
}


def before_play(state: Tournament, seat: Seat) -> Text:
    if seat in state.unchecked:
        return say("You have entered. Press **Check in** on the card, or you will not play.")
    if state.stage == "check-in":
        return say("You have checked in, and will be pinged when it is time to play.")
    if state.terms.has_check_in:
        return say("You have entered, and will be pinged ten minutes before the start.")
    return say("You have entered, and will be pinged when it is time to play.")


def menu(view: View[T], seat: Seat, told: Sequence[Text], *, is_moderator: bool) -> Card:
    """Only what this person may do now."""
    state, its = view.state, (view.row.game, view.row.log_id)
    rows: list[Sequence[Button] | Menu] = [
        [Button(say_as("button", "How it works"), ShowHelp(TOPIC))]
    ]
    if state.ending:
        return Card(lines(*told), rows=rows)
    told, exits = [say("More for this tournament:"), *told], []
    if seat in state.still_in:
        exits.append(
            Button(say_as("button", "Leave"), TournamentButton("leave", *its), Style.danger)
        )
    if is_moderator or (seat == state.host and state.in_lobby):
        label = say_as("button", "Cancel tournament")
        exits.append(Button(label, TournamentButton("cancel", *its), Style.danger))
    if is_moderator and seat in state.entrants:
        told = [*told, say("Only a moderator who has not entered can disqualify a player.")]
    elif is_moderator:
        rows += _disqualifying(view)
    return Card(lines(*told), rows=[*rows, exits])


def _disqualifying(view: View[T]) -> list[Menu]:
    names = unescaped_names(view.roster)
    seats = sorted(view.state.still_in, key=lambda seat: str(names[seat]).casefold())
    pages = [seats[start : start + MENU_LIMIT] for start in range(0, len(seats), MENU_LIMIT)]
    return [
        Menu(
            say("Disqualify: {first} to {last}", first=names[page[0]], last=names[page[-1]])
            if pages[1:]
            else say("Disqualify a player"),
            Disqualifying(view.row.game, view.row.log_id, number),
            [Option(names[seat], str(seat)) for seat in page],
        )
        for number, page in enumerate(pages)
    ]


def ask_to_withdraw(view: View[T]) -> Card:
    question = say("Leave the tournament? It has begun, so you cannot come back.")
    withdraw = TournamentButton("withdraw", view.row.game, view.row.log_id)
    return _question(view, question, Button(say_as("button", "Leave"), withdraw, Style.danger))


def ask_to_cancel(view: View[T]) -> Card:
    question = say("Cancel the tournament for everyone? It cannot be undone.")
    end = TournamentButton("end", view.row.game, view.row.log_id)
    return _question(
        view, question, Button(say_as("button", "Cancel tournament"), end, Style.danger)
    )


def ask_to_disqualify(view: View[T], seat: Seat) -> Card:
    question = say("Disqualify {name}? It cannot be undone.", name=names_in(view.roster)(seat))
    answer = Disqualifying(view.row.game, view.row.log_id, 0, seat)
    return _question(view, question, Button(say_as("button", "Disqualify"), answer, Style.danger))


def _question(view: View[T], question: Text, answer: Button) -> Card:
    back = Button(
        say_as("button", "Back"), TournamentButton("more", view.row.game, view.row.log_id)
    )
    return Card(question, rows=[[back, answer]])
