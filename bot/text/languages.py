"""The languages that Dicehall speaks. Each is one gettext catalogue in `locales/`.

The signs in numbers come from the catalogue too, since Babel's tables would take 12 MiB of memory.
"""

from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import polib

CATALOGUES = {
    file.parents[1].name.replace("_", "-"): file
    for file in sorted(Path(__file__).parent.glob("locales/*/LC_MESSAGES/messages.po"))
}
"""By code, which is one of Discord's locales or the first part of several, as in pt-BR and es."""


class Language:
    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code = code
        self.catalogue = catalogue
        # Translators: the name of your own language, in that language.
        self.name = catalogue.pgettext("language", "English")
        # Translators: the same number, with your signs for thousands and for decimals.
        sample = catalogue.pgettext("number", "1,234.5")
        self.thousands_sign, decimal_sign = sample[1:-1].split("234")
        self._signs = str.maketrans({",": self.thousands_sign, ".": decimal_sign})
        self.zero_is_singular = isinstance(catalogue, GNUTranslations) and (
            catalogue.plural(0) == catalogue.plural(1)  # type: ignore[attr-defined]
        )

    def number(self, digits: str) -> str:
        """From one that is written the English way."""
        return digits.translate(self._signs)

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        return language_for, (self.code,)  # A worker process reads the catalogue for itself.


ENGLISH = Language("en", NullTranslations())


@cache
def language_for(locale: str) -> Language:
    """By its code or by a locale of Discord's. Any other gets English."""
    if file := CATALOGUES.get(locale):
        entries = polib.pofile(file)
        compiled = BytesIO(entries.to_binary())
        entries.clear()  # polib's parser is in a reference cycle, and would keep a megabyte each.
        return Language(locale, GNUTranslations(compiled))
    general, _, region = locale.partition("-")
    return language_for(general) if region else ENGLISH


def all_languages() -> list[Language]:
    return [ENGLISH, *map(language_for, CATALOGUES)]
