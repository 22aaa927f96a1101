"""Text from people and their editors, made safe to store and print."""

import unicodedata

JOINERS = "\u200c\u200d"  # Part of how emojis and several scripts are spelled.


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
