"""Buttons and menus that one feature shows and another answers."""

from bot.text.messages import say_as
from cogs.common.cards.components import Button
from cogs.common.cards.custom_id import CustomId


class ReviewOwnGame(CustomId, frozen=True):
    """In private, wherever it was played."""

    prefix = "pig:own"
    log_id: int


class OwnRecords(CustomId, frozen=True):
    """A menu, whose values are logs."""

    prefix = "fair:own"


class Practise(CustomId, frozen=True):
    prefix = "practice:begin"


PRACTISE = Button(say_as("button", "Practise my mistakes"), Practise())
