"""Text cut to Discord's limits, which can be done only once it is in words."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import TypeAlias

from bot.text.languages import Language
from bot.text.messages import Adjusted, Text, render_all, say_count
from cogs.common.cards.links import CommandIds, with_mentions

BREVITIES = range(202)
# How many letters a line holds on a phone, and its height: small print, a heading and plain text.
LINES = {"-": (36, 19), "#": (29, 32), "": (30, 22)}
RULE_HEIGHT = 17
MARKUP = re.compile(r"^-?#+ |\*\*|\\|<:\w+:\d+>")
HALF_A_MENTION = re.compile(r"(?<!\\)<[^>\s]*$")


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that Discord might count."""
    return len(text.encode("utf-16")) // 2 - 1  # Less the byte order mark.


def clipped(text: Text, limit: int) -> Text:
    return Adjusted(text, partial(_clip, limit=limit))


def _clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return HALF_A_MENTION.sub("", kept) + "…"


Draft: TypeAlias = Callable[[int], Sequence[Sequence[Text]]]
"""Gives the lines of each part of a message, at one of `BREVITIES`. At 0 nothing is left out."""


def fullest(draft: Draft, language: Language, commands: CommandIds, room: int) -> list[str]:
    """The parts, no briefer than they have to be. If that is not enough, the first is cut short."""

    def written(brevity: int) -> list[str]:
        return [
            with_mentions("\n".join(render_all(lines, language)), commands)
            for lines in draft(brevity)
            if lines
        ]

    if _fits(whole := written(0), room):
        return whole
    brevity = bisect_left(BREVITIES[:-1], True, key=lambda at: _fits(written(at), room))
    first, *rest = written(brevity)
    return [_clip(first, room - length("".join(rest))), *rest]


def _fits(parts: list[str], room: int) -> bool:
    return length("".join(parts)) <= room


def height_on_a_phone(parts: Sequence[str]) -> int:
    """An estimate in pixels, for a screen that is 390 wide."""
    height = RULE_HEIGHT * (len(parts) - 1)
    for line in "\n".join(parts).splitlines():
        letters, pixels = LINES.get(line[:1], LINES[""])
        height += pixels * ceil(len(MARKUP.sub("", line)) / letters or 1)
    return height


def without_the_middle(lines: Sequence[Text], most: int) -> list[Text]:
    """For a draft, whose brevity is the most lines to leave out."""
    if not (left_out := min(most, len(lines))):
        return [*lines]
    start = (len(lines) - left_out + 1) // 2
    gap = say_count("… and {count} more line", "… and {count} more lines", left_out)
    return [*lines[:start], gap, *lines[start + left_out :]]
