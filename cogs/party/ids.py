"""A party's buttons."""

from typing import Literal

from bot.games.party.state import Choice
from cogs.common.cards.custom_id import CustomId


class Choosing(CustomId, frozen=True):
    prefix = "party:choose"
    choice: Choice
    log_id: int
    after: int  # Dice rolled.


class PartyButton(CustomId, frozen=True):
    prefix = "party"
    verb: Literal["join", "start", "place", "leave", "stop"]
    log_id: int


class NewParty(CustomId, frozen=True):
    prefix = "party:new"
    target: int
