"""The whole bracket: a picture, with every result in words."""

from bot.engine.view import Roster
from bot.games.knockout import KNOCKOUT, Knockout
from bot.text.markup import small
from bot.text.messages import Text, say, say_count
from cogs.common.cards.card import PINK, Card
from cogs.common.cards.fitting import without_the_middle
from cogs.common.cards.people import names_in
from cogs.common.cards.upload import Upload
from cogs.knockout import lines

KEY = say("The number before a name is its seed, by rating. A walkover has no score.")


def bracket_card(state: Knockout, roster: Roster, png: bytes) -> Card:
    name = names_in(roster)
    results: list[Text] = [
        small(lines.result(pairing, state.out, name))
        for pairing in sorted(lines.decided(state), key=lambda pairing: -pairing.rounds_left)
    ]
    alt_text = say_count(
        "The bracket of a knockout for {count} player, with the first round on the left.",
        "The bracket of a knockout for {count} players, with the first round on the left.",
        len(state.entrants),
    )
    return Card(
        lambda brevity: [[KEY], without_the_middle(results, brevity)],
        KNOCKOUT.title,
        PINK,
        upload=Upload("bracket.png", png, alt_text),
    )
