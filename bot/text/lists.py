"""Several things in one sentence."""

from collections.abc import Sequence

from bot.text.messages import Text, join, say, say_count


def all_of(items: Sequence[Text]) -> Text:
    *others, last = items
    return say("{others} and {last}", others=join(", ", others), last=last) if others else last


def any_of(items: Sequence[Text]) -> Text:
    *others, last = items
    return say("{others} or {last}", others=join(", ", others), last=last) if others else last


def first_of(items: Sequence[Text], most: int) -> Text:
    named, more = join(", ", items[:most]), len(items) - most
    if more <= 0:
        return named
    return say_count("{named} and {count} more", "{named} and {count} more", more, named=named)
