"""The card that starts any game with one press."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.text.lists import first_of
from bot.text.markup import bold, bullets, dotted, relative_time, small
from bot.text.messages import Text, concat, say, say_as, say_count
from cogs.common.base.guide import OVERVIEW, Invitation, ShowHelp
from cogs.common.base.offer import Offer
from cogs.common.cards.card import BLURPLE, Card
from cogs.common.cards.components import Button
from cogs.common.cards.links import link_to
from data.games import GameRow

# Which leave the card on one screen of a phone.
GAMES_LISTED, INVITATIONS_LISTED, NAMES_LISTED = 5, 3, 1


class Unfinished(NamedTuple):
    row: GameRow
    title: Text
    company: Sequence[Text]  # The names of the other people in it.
    board_id: int | None
    is_their_turn: bool


def play_card(
    offer: Offer, invitations: Sequence[Invitation], unfinished: Sequence[Unfinished], others: int
) -> Card:
    """`others` is how many more games they have."""
    listed, lists = invitations[:INVITATIONS_LISTED], list[list[Text]]()
    for heading, alike in groupby(listed, lambda each: each.heading):
        lists.append([bold(heading), *(bullets(each.text) for each in alike)])
    if more := len(invitations) - len(listed):
        left_out = say_count(
            "and {count} more, further up the channel",
            "and {count} more, further up the channel",
            more,
        )
        lists[-1].append(small(left_out))
    if unfinished:
        theirs = [bullets(_line(game, offer)) for game in unfinished]
        lists.append([bold(say("Your unfinished games")), *theirs])
    if others:
        lists[-1].append(
            small(say_count("and {count} more game", "and {count} more games", others))
        )
    # Whoever has games is no stranger, and the card has to stay short.
    pitches = [*map(small, _pitches(offer))] if lists else _pitches(offer)
    rows = [*([each.button] for each in listed), *_rows(offer)]
    compact = (lambda _: lists) if lists and any(offer.rows) else None
    title = say("What shall we play?")
    return Card(lambda _: [pitches, *lists], title, BLURPLE, rows=rows, compact=compact)


def welcome_card(offer: Offer) -> Card:
    footer = say("`/play` brings these buttons back at any time.")
    title = say("Welcome to Dicehall")
    return Card(lambda _: [_pitches(offer)], title, BLURPLE, footer, _rows(offer))


def _pitches(offer: Offer) -> list[Text]:
    return [*(guide.pitch for guide in offer.games), *([] if any(offer.rows) else offer.where)]


def _rows(offer: Offer) -> list[list[Button]]:
    *own, shared = offer.rows
    return [*own, [*shared, Button(say_as("button", "How to play"), ShowHelp(OVERVIEW))]]


def _line(game: Unfinished, offer: Offer) -> Text:
    """No name goes in the link's text, where Discord may not honour its escapes."""
    row = game.row
    parts = [concat("[", game.title, f"]({link_to(row, game.board_id)})")]
    if game.company:
        parts.append(say("with {names}", names=first_of(game.company, NAMES_LISTED)))
    if row.channel_id != offer.place.channel_id:
        parts.append(f"<#{row.channel_id}>" if row.realm else say("in a DM"))
    if game.is_their_turn and row.is_slow:
        return dotted(
            *parts,
            bold(say("your turn")),
            say("time is up {when}", when=relative_time(row.deadline or 0)),
        )
    return dotted(*parts, *[bold(say("your turn"))] * game.is_their_turn)
