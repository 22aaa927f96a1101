"""The picture of the layout. It is a message of its own, so that the board's edits stay small."""

from bot.engine.view import View
from bot.games.craps import CRAPS
from bot.games.craps.labels import letter_of
from bot.games.craps.state import Craps
from bot.text.markup import labelled, lines, sentences
from bot.text.messages import concat, join, say
from cogs.common.cards.card import Card
from cogs.common.cards.people import names_in, unescaped_names
from cogs.common.cards.upload import Upload
from cogs.craps.board import FELT
from cogs.craps.story import bets_of, point_is

BETS_DESCRIBED = 6


def picture_card(current: View[Craps], png: bytes) -> Card:
    """The picture's font cannot draw every name, so the text repeats its key."""
    table, name, plain = current.state, names_in(current.roster), unescaped_names(current.roster)
    lettered = [(letter_of(place), player.seat) for place, player in enumerate(table.players)]
    bets = (
        concat(letter, ". ", labelled(plain[seat], bets_of(table, seat, BETS_DESCRIBED)))
        for letter, seat in lettered
    )
    about = say("The Craps layout with everyone's chips.")
    alt_text = sentences(about, point_is(table), concat(join("; ", bets), "."))
    key = (
        say("Chips marked {letter}: {name}", letter=letter, name=name(seat))
        for letter, seat in lettered
        if table.wagers_of(seat)
    )
    return Card(
        lines(point_is(table), *key), CRAPS.title, FELT, upload=Upload("table.png", png, alt_text)
    )
