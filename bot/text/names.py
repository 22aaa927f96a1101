"""People's words as plain text. discord.py's own escaping lets too much through."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.text.messages import Text, say

FORMER_PLAYER = say("Former player")
JOINERS = "\u200c\u200d"  # Part of how emojis and several scripts are spelled.
NAME_LENGTH = 32
ID_DIGITS = 5
_UNSEEN = ("Cc", "Cf", "Cs")
# Letters and symbols by category, which draw nothing all the same.
_BLANKS = "\u115f\u1160\u2800\ufffc\U0001d159"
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
        if char in JOINERS or unicodedata.category(char) not in _UNSEEN
    )
    return "".join(visible).strip()


def escape(text: str) -> str:
    plain = one_line(text)
    escaped = _LINKING.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", plain))
    if not plain.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in plain):
        return f"\u2068{escaped}\u2069"  # Isolated, or it would reorder the numbers beside it.
    return escaped


def shown(name: str | None) -> Text:
    return FORMER_PLAYER if name is None else escape(name[:NAME_LENGTH])


@lru_cache(maxsize=4096)
def look_of(name: str) -> str:
    """What is left to tell a name by, without case, spaces and characters that draw nothing."""
    return "".join(
        char
        for char in unicodedata.normalize("NFKC", name).casefold()
        if char not in _BLANKS
        and unicodedata.category(char)[0] not in "MZ"
        and unicodedata.category(char) not in _UNSEEN
    )


def told_apart(people: Iterable[tuple[int | None, str | None, str | None]]) -> dict[int, str]:
    """Names by id, from each one's id, name and username. Lookalikes get their username too."""
    plain = {id_: (name or "", username) for id_, name, username in people if id_ is not None}
    names = {id_: name for id_, (name, _) in plain.items()}
    usernames = Counter(username for _, username in plain.values())
    while True:  # A name with its username may in turn be someone's nickname.
        looks = Counter([*map(look_of, names.values()), ""])
        if not (alike := [id_ for id_ in plain if looks[look_of(names[id_])] > 1]):
            return names
        for id_ in alike:
            name, username = plain.pop(id_)
            tag = username if username and usernames[username] == 1 else f"#{id_ % 10**ID_DIGITS}"
            both = f"{name} ({tag})"
            names[id_] = both if look_of(name) and len(both) <= NAME_LENGTH else tag
