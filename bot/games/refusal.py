"""How a request is turned down. The rules give the reason, and each front end its own advice."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import TypeAlias

from msgspec import Struct

from bot.text.languages import Language
from bot.text.markup import sentences
from bot.text.messages import Message, Text, english

Advice: TypeAlias = Mapping[Enum, Text]
"""How each remedy is carried out in one front end: by a slash command, say, or a typed word."""


class SeatName(Struct, frozen=True):
    """Stands in a reason for a player's name, which the rules do not know."""

    seat: int

    def render(self, language: Language) -> str:
        return f"seat {self.seat}"


class Refused(Exception):
    """A request that changes nothing. The remedy is what the player could do instead."""

    def __init__(self, reason: Message, remedy: Enum | None = None) -> None:
        super().__init__(reason, remedy)
        self.reason = reason
        self.remedy = remedy

    def __str__(self) -> str:
        return english(self.reason)

    def explain(self, advice: Advice, name: Callable[[int], Text] = SeatName) -> Text:
        parts = self.reason.parts.items()
        names = {key: name(part.seat) for key, part in parts if isinstance(part, SeatName)}
        reason = self.reason.with_parts(names)
        how = advice.get(self.remedy) if self.remedy else None
        return sentences(reason, how) if how else reason
