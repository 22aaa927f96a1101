"""Buttons that the board, the panel and other cards share."""

from bot.text.messages import say_as
from cogs.common.cards.components import Button
from cogs.craps.ids import AskAboutBreak, ReviewTable


def review_button(table_id: int | None) -> Button:
    return Button(say_as("button", "Review"), ReviewTable(table_id))


def ways_to_stop(table_id: int | None) -> list[Button]:
    """For a player who is out of credits."""
    return [review_button(table_id), Button(say_as("button", "Take a break"), AskAboutBreak())]
