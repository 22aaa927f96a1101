"""Numbers that keep their value until they are shown."""

from decimal import Decimal
from gettext import NullTranslations

from msgspec import Struct


class Number(Struct, frozen=True, gc=False):
    value: float | Decimal
    spec: str  # As for `format`.

    def render(self, language: NullTranslations) -> str:
        return format(self.value, self.spec)

    @property
    def for_plurals(self) -> int:
        """gettext counts only whole things, so a number with decimals takes the form of two."""
        return 2 if "." in format(self.value, self.spec) else abs(round(self.value))


def decimals(value: float, places: int) -> Number:
    return Number(value, f",.{places}f")


def percent(share: float, places: int = 0) -> Number:
    return Number(share, f".{places}%")
