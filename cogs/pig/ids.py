"""Pig's buttons."""

from typing import Literal

from bot.games.pig.state import Level
from cogs.common.cards.custom_id import CustomId


class PigMove(CustomId, frozen=True):
    prefix = "pig"
    verb: Literal["roll", "hold", "join", "rematch", "next", "computer", "ready"]
    log_id: int
    turn: int | None = None


class NewGame(CustomId, frozen=True):
    prefix = "pig:new"
    against: Literal["computer", "friends"]


class AnswerChallenge(CustomId, frozen=True):
    prefix = "pig:challenge"
    answer: Literal["accept", "decline"]
    challenge_id: int


class TakeChallenge(CustomId, frozen=True):
    """Accepts it from some other card than its own."""

    prefix = "pig:take"
    challenge_id: int


class OpenMenu(CustomId, frozen=True):
    prefix = "pig:more"
    log_id: int


class MenuChoice(CustomId, frozen=True):
    prefix = "pig:menu"
    verb: Literal["hint", "leave", "stop", "lock", "unlock", "computers", "rules"]
    log_id: int


class ChooseComputer(CustomId, frozen=True):
    prefix = "pig:levels"
    log_id: int


class SeatComputer(CustomId, frozen=True):
    prefix = "pig:bot"
    level: Level
    log_id: int


class UnseatComputer(CustomId, frozen=True):
    prefix = "pig:unseat"
    seat: int
    log_id: int


class ReviewGame(CustomId, frozen=True):
    prefix = "pig:review"
    log_id: int | None = None  # Release 1.1.0 gave none between games.


class ReviewDetails(CustomId, frozen=True):
    prefix = "pig:details"
    log_id: int
