"""Numbers that keep their value until they are shown."""

from decimal import Decimal

from msgspec import Struct

from bot.text.languages import Language


class Number(Struct, frozen=True, gc=False):
    value: float | Decimal
    spec: str  # As for `format`.

    def render(self, language: Language) -> str:
        digits = language.number(format(self.value, self.spec))
        if not digits.endswith("%"):
            return digits
        # Translators: put a no-break space before the sign if your language has a space there.
        return language.catalogue.pgettext("number", "{number}%").format(number=digits[:-1])

    def for_plurals(self, language: Language) -> int:
        """gettext counts only whole things, so a number with decimals takes the form of two.

        Where 0 is singular, as in French, so is everything below 2.
        """
        shown = format(self.value, self.spec)
        if "." not in shown:
            return abs(round(self.value))
        is_below_two = shown.lstrip("+-").startswith(("0.", "1."))
        return 1 if is_below_two and language.zero_is_singular else 2


def decimals(value: float, places: int) -> Number:
    return Number(value, f",.{places}f")


def percent(share: float, places: int = 0) -> Number:
    return Number(share, f".{places}%")
