"""A message that the bot has sent, and the ways that it can still be reached."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.text.languages import Language


class TokenAccess(NamedTuple):
    """Through the interaction that last wrote the message. It is never stored."""

    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[object]]
    until: float
    language: Language  # Of whoever sent that interaction, and so of a private message.


class Posted(NamedTuple):
    id: int
    private: bool = False
    token: TokenAccess | None = None
