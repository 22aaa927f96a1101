"""Asks which game a command is for, when several fit."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.engine.view import Moment, View
from bot.games.refusal import Refused
from bot.text.markup import lines, small
from bot.text.messages import Adjusted, Text, say, say_count
from bot.text.names import escape, told_apart
from cogs.common.base.game_cog import game_cogs
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, in_rows
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.fitting import clipped
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.boards import live_boards
from data.games import Person

MOST_ROWS, MOST_BUTTONS, LABEL_LENGTH = 5, 25, 80

Verb: TypeAlias = Literal["roll", "hold", "leave", "stop", "kick", "board", "rematch"]

MOVED_ON = say("That game has moved on since, so nothing was done. Use the command again.")
QUESTIONS: dict[Verb, Text] = {
    "roll": say("In which game do you want to roll?"),
    "hold": say("In which game do you want to hold?"),
    "leave": say("Which game do you want to leave?"),
    "stop": say("Which game do you want to stop?"),
    "kick": say("From which game do you want to unseat them?"),
    "board": say("Which game do you want to see?"),
    "rematch": say("Which game do you want to play again?"),
}


class ChosenGame(CustomId, frozen=True):
    prefix = "pig:which"
    verb: Verb
    game: str
    log_id: int
    number: int  # For a roll or a hold, the turn. For a kick, the seat.

    @property
    def moment(self) -> Moment:
        return Moment(self.log_id, self.number if self.verb in ("roll", "hold") else None)

    def still_fits(self, view: View[Any]) -> bool:
        if self.verb == "board":
            return view.had(self.moment)
        return view.is_at(self.moment) and (view.is_running or self.verb == "rematch")


def moment_of(interaction: Interaction, view: View[Any]) -> Moment | None:
    """What a command needs, to go to this game. Any but a match is found by its channel."""
    game = interaction.client.engine.catalog[view.row.game]
    return Moment(view.row.log_id) if game.is_match(view.state) else None


async def point_to_their_thread(interaction: Interaction) -> None:
    """For a command that finds no game, from someone whose tournament match is in a thread here."""
    bot, channel_id = interaction.client, interaction.channel_id
    for row in await bot.engine.running_with(interaction.user.id):
        if row.owner_id and row.parent_id == channel_id:
            thread = f"<#{row.channel_id}>"
            raise Refused(
                say("Your tournament match is in {thread}. Play it there.", thread=thread)
            )


async def ask_for(
    interaction: Interaction, verb: Verb, views: Sequence[View[Any]], player_id: int | None = None
) -> None:
    def answer(view: View[Any]) -> ChosenGame:
        seat = view.seat_of(player_id) if player_id else None
        return ChosenGame(
            verb, view.row.game, view.row.log_id, view.row.turn if seat is None else seat
        )

    if verb != "board":  # The answers name the turn as it is now, so they could repeat a move.
        await live_boards(interaction.client).unseen_moves.require_none(interaction)
    await ask(interaction, QUESTIONS[verb], views, answer)


async def ask(
    interaction: Interaction,
    question: Text,
    views: Sequence[View[Any]],
    answer: Callable[[View[Any]], CustomId],
) -> None:
    card = question_card(interaction.client, question, views, answer)
    await reply_to(interaction).send(card, private=True)


def question_card(
    bot: Dicehall,
    question: Text,
    views: Sequence[View[Any]],
    answer: Callable[[View[Any]], CustomId],
) -> Card:
    catalog = bot.engine.catalog
    listed = sorted(
        views, key=lambda view: (not catalog[view.row.game].is_match(view.state), view.row.id)
    )[-MOST_BUTTONS:]
    buttons = [
        Button(clipped(_label(bot, view), LABEL_LENGTH), answer(view))
        for view in _told_apart(listed)
    ]
    text = [question]
    if others := len(views) - len(listed):
        left_out = say_count(
            "For the {count} older game, use the buttons on its board.",
            "For the {count} older games, use the buttons on their boards.",
            others,
        )
        text.append(small(left_out))
    return Card(lines(*text), rows=in_rows(buttons, ceil(len(buttons) / MOST_ROWS)))


def confirm(interaction: Interaction, view: View[Any]) -> None:
    """Puts the answer in the question's place, so that whatever follows is a new message."""
    label = Adjusted(_label(interaction.client, view), escape)
    reply_to(interaction).defer_with(Card(say("You chose: {game}", game=label)))


def _label(bot: Dicehall, view: View[Any]) -> Text:
    return game_cogs(bot)[view.row.game].presenter.label(view)


def _told_apart(views: Sequence[View[Any]]) -> list[View[Any]]:
    """Two people of one name may be in different games."""
    names = told_apart(who for view in views for who in view.roster.values())

    def renamed(who: Person) -> Person:
        return who._replace(name=names[who.id]) if who.id else who

    return [
        replace(view, roster={seat: renamed(who) for seat, who in view.roster.items()})
        for view in views
    ]
