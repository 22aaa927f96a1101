"""People's words as plain text. discord.py's own escaping lets too much through."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

import discord

from bot.games.contract import Names, Seat
from bot.records.record import FORGOTTEN
from bot.text.names import one_line
from data.games import Person

NAME_LENGTH = 32
_MARKUP = re.compile(r"[\\*_~|`<>\[\]:]|^[#+-]|(?<=\d)\.(?= |$)")
# A backslash stops neither a mention nor a bare invite link, but a zero-width space does.
_LINKING = re.compile(r"@|\.(?=\w)")


def escape(text: str) -> str:
    plain = one_line(text)
    escaped = _LINKING.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", plain))
    if not plain.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in plain):
        return f"\u2068{escaped}\u2069"  # Isolated, or it would reorder the numbers beside it.
    return escaped


@lru_cache(maxsize=4096)
def shown(name: str | None) -> str:
    return FORGOTTEN if name is None else escape(name[:NAME_LENGTH])


def names_in(roster: Mapping[Seat, Person]) -> Names:
    return lambda seat: shown(roster[seat].name if seat in roster else None)


def name_of(user: discord.abc.User) -> str:
    return one_line(user.display_name)[:NAME_LENGTH] or one_line(user.name)[:NAME_LENGTH]


def person(user: discord.abc.User) -> Person:
    return Person(user.id, name_of(user))
