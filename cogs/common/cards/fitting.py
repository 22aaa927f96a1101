"""Text cut to Discord's limits, which can be done only once it is in words."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from msgspec import Struct

from bot.text.languages import Language
from bot.text.messages import Adjusted, Text, render_all, say_count

CONTENT_LIMIT = 2000
EMBED_LIMIT = 4096
BLANK_LINES_ROOM = 10
BREVITIES = range(202)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that Discord might count."""
    return len(text.encode("utf-16")) // 2 - 1  # Less the byte order mark.


def clipped(text: Text, limit: int) -> Text:
    return Adjusted(text, partial(_clip, limit=limit))


def _clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


Draft: TypeAlias = Callable[[int], Sequence[Sequence[Text]]]
"""Gives the lines of each part of a message, at one of `BREVITIES`. At 0 nothing is left out."""


def fullest(draft: Draft, language: Language, room: int) -> list[str]:
    """The parts, no briefer than they have to be. If that is not enough, the first is cut short."""
    if _fits(whole := _written(draft, language, 0), room):
        return whole
    brevity = bisect_left(
        BREVITIES[:-1], True, key=lambda at: _fits(_written(draft, language, at), room)
    )
    first, *rest = _written(draft, language, brevity)
    return [_clip(first, room - length("".join(rest))), *rest]


def _written(draft: Draft, language: Language, brevity: int) -> list[str]:
    return ["\n".join(render_all(lines, language)) for lines in draft(brevity) if lines]


def _fits(parts: list[str], room: int) -> bool:
    return length("".join(parts)) <= room


class Fullest(Struct, frozen=True):
    """As one text, with a blank line between the parts."""

    draft: Draft
    limit: int

    def render(self, language: Language) -> str:
        return "\n\n".join(fullest(self.draft, language, self.limit - BLANK_LINES_ROOM))


class Fitted(Struct, frozen=True):
    """Lines, of which the middle ones are left out until the rest fit."""

    lines: Sequence[Text]
    limit: int

    def render(self, language: Language) -> str:
        kept = render_all(self.lines, language)
        text = "\n".join(kept)
        while length(text) > self.limit and kept:
            del kept[len(kept) // 2]
            middle, left_out = (len(kept) + 1) // 2, len(self.lines) - len(kept)
            gap = say_count("… and {count} more line", "… and {count} more lines", left_out)
            text = "\n".join([*kept[:middle], gap.render(language), *kept[middle:]])
        return text
