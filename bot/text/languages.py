"""A language: its messages, and its way with numbers.

The signs in numbers come from the catalogue too, since Babel's tables would take 12 MiB of memory.
"""

from gettext import NullTranslations


class Language:
    zero_is_singular = False

    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code = code
        self.catalogue = catalogue
        # Translators: the name of your own language, in that language.
        self.name = catalogue.pgettext("language", "English")
        # Translators: the same number, with your signs for thousands and for decimals.
        sample = catalogue.pgettext("number", "1,234.5")
        thousands_sign, decimal_sign = sample[1:-1].split("234")
        self._signs = str.maketrans({",": thousands_sign, ".": decimal_sign})

    def number(self, digits: str) -> str:
        """From one that is written the English way."""
        return digits.translate(self._signs)


ENGLISH = Language("en", NullTranslations())
