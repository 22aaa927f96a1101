"""Pig's buttons."""

from typing import Literal

from bot.games.pig.state import Level
from cogs.common.custom_id import CustomId


class PigMove(CustomId, frozen=True):
    prefix = "pig"
    verb: Literal["roll", "hold", "join", "rematch"]
    log_id: int
    turn: int | None = None


class ChooseComputer(CustomId, frozen=True):
    prefix = "pig:levels"
    log_id: int


class SeatComputer(CustomId, frozen=True):
    prefix = "pig:bot"
    level: Level
    log_id: int


class ReviewGame(CustomId, frozen=True):
    prefix = "pig:review"
    log_id: int
