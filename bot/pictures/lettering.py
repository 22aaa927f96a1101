"""What the pictures' font can draw: Latin and Cyrillic. Nothing here needs Pillow."""

import re
import unicodedata
from pathlib import Path

FONT = Path(__file__).with_name("font") / "Roboto-Regular.ttf"
_MISSING = re.compile("[^ -~\xa0-\u024f\u0400-\u0482\u1ea0-\u1ef9\u2013\u2014\u2018-\u201e\u202f]")


def can_draw(text: str) -> bool:
    return not _MISSING.search(text)


def drawable(name: str) -> str | None:
    """Without emojis and decorated letters. None if letters would be lost."""
    letters = unicodedata.normalize("NFKC", name)
    if any(char.isalnum() for char in _MISSING.findall(letters)):
        return None
    return _MISSING.sub("", letters).strip() or None
