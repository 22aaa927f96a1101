"""What a log holds. These names and fields are part of the stored format and of records."""

from typing import Any, Self

import msgspec

from bot.engine.dice import text_hash
from bot.games.contract import MoveContext, Seat, Tagged
from bot.games.refusal import Refused
from bot.text.messages import say_count
from bot.text.names import one_line

PHRASE_LENGTH = 100


class Phrase(Tagged, frozen=True):
    """The one action that every game has: mixing a player's words into the dice."""

    sha256: str
    text: str | None = None

    @classmethod
    def typed(cls, text: str) -> Self:
        text = one_line(text)
        if not 1 <= len(text) <= PHRASE_LENGTH:
            raise Refused(
                say_count(
                    "A phrase must have from 1 to {count} character.",
                    "A phrase must have from 1 to {count} characters.",
                    PHRASE_LENGTH,
                )
            )
        return cls(text_hash(text), text)


class Move(msgspec.Struct, frozen=True, omit_defaults=True):
    """An entry in a log, with all that a replay needs."""

    seat: Seat
    action: Any
    context: MoveContext = msgspec.field(default=MoveContext(), name="terms")
    dice: list[int] = []
    net: dict[Seat, int] = {}
