"""Text cut to Discord's limits, which can be done only once it is in words."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from bot.text.messages import Adjusted, Language, Text, render_all, say_count

CONTENT_LIMIT = 2000
EMBED_LIMIT = 4096
STORY_ROOM = 300  # Kept for a board's news, however long the state of play is.


def _length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: Text, limit: int) -> Text:
    return Adjusted(text, partial(_clip, limit=limit))


def _clip(text: str, limit: int) -> str:
    if _length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


class Fitted(Struct, frozen=True):
    """Lines, of which the middle ones are left out until the rest fit."""

    lines: Sequence[Text]
    limit: int

    def render(self, language: Language) -> str:
        kept = render_all(self.lines, language)
        text = "\n".join(kept)
        while _length(text) > self.limit and kept:
            del kept[len(kept) // 2]
            middle, left_out = (len(kept) + 1) // 2, len(self.lines) - len(kept)
            gap = say_count("… and {count} more line", "… and {count} more lines", left_out)
            text = "\n".join([*kept[:middle], gap.render(language), *kept[middle:]])
        return text


class BoardText(Struct, frozen=True):
    """What just happened, cut to the room that the state of play below it leaves."""

    story: Sequence[Text]
    body: Sequence[Text]

    def render(self, language: Language) -> str:
        below = Fitted(self.body, EMBED_LIMIT - STORY_ROOM).render(language)
        above = Fitted(self.story, EMBED_LIMIT - 1 - _length(below)).render(language)
        return f"{above}\n{below}".strip()
