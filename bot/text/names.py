"""People's words as plain text. discord.py's own escaping lets too much through."""

import re
import unicodedata
from functools import lru_cache

from bot.text.messages import Text, say

FORMER_PLAYER = say("Former player")
JOINERS = "\u200c\u200d"  # Part of how emojis and several scripts are spelled.
NAME_LENGTH = 32
_MARKUP = re.compile(r"[\\*_~|`<>\[\]:]|^[#+-]|(?<=\d)\.(?= |$)")
# A backslash stops neither a mention nor a bare invite link, but a zero-width space does.
_LINKING = re.compile(r"@|\.(?=\w)")


def one_line(text: str) -> str:
    """Without line breaks, or the invisible characters that steer a terminal or reverse text."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = (
        char
        for char in " ".join(text.split())
        if char in JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return "".join(visible).strip()


def escape(text: str) -> str:
    plain = one_line(text)
    escaped = _LINKING.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", plain))
    if not plain.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in plain):
        return f"\u2068{escaped}\u2069"  # Isolated, or it would reorder the numbers beside it.
    return escaped


@lru_cache(maxsize=4096)
def shown(name: str | None) -> Text:
    return FORMER_PLAYER if name is None else escape(name[:NAME_LENGTH])
