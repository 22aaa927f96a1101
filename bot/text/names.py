"""Text from people and their editors, made safe to store and print."""

import codecs
import unicodedata

JOINERS = "\u200c\u200d"  # Part of how emojis and several scripts are spelled.


def decode_text(content: bytes, errors: str = "strict") -> str:
    """UTF-8, or what Windows saves: a byte order mark, or UTF-16 with or without one."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors)
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content.startswith(b"\0") else "utf-16-le", errors)
    return content.decode("utf-8-sig", errors)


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
