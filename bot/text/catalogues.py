"""The languages that Dicehall speaks besides English. Each is one gettext file in `locales/`."""

from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

import polib

from bot.text.languages import ENGLISH, Language

CATALOGUES = {
    file.parents[1].name.replace("_", "-"): file
    for file in sorted(Path(__file__).parent.glob("locales/*/LC_MESSAGES/messages.po"))
}
"""By code, which is one of Discord's locales or the first part of several, as in pt-BR and es."""


class _Translated(Language):
    def __init__(self, code: str) -> None:
        entries = polib.pofile(CATALOGUES[code])
        catalogue = GNUTranslations(BytesIO(entries.to_binary()))
        entries.clear()  # polib's parser is in a reference cycle, and would keep a megabyte each.
        super().__init__(code, catalogue)
        form_for = catalogue.plural  # type: ignore[attr-defined]
        self.zero_is_singular = form_for(0) == form_for(1)

    def __reduce__(self) -> tuple[Callable[[str], Language], tuple[str]]:
        return language_for, (self.code,)  # A worker process reads the catalogue for itself.


@cache
def language_for(locale: str) -> Language:
    """By its code or by a locale of Discord's. Any other gets English."""
    if locale in CATALOGUES:
        return _Translated(locale)
    general, _, region = locale.partition("-")
    return language_for(general) if region else ENGLISH


def all_languages() -> list[Language]:
    return [ENGLISH, *map(language_for, CATALOGUES)]
