"""Credits are counted in integer hundredths."""

from decimal import Decimal

from bot.text.messages import Text, say_count
from bot.text.numbers import Number

CREDIT = 100


def figure(hundredths: int) -> Number:
    """1120 is shown as 11.2."""
    return Number(Decimal(hundredths) / CREDIT, ",f")


def signed(hundredths: int) -> Number:
    return Number(Decimal(hundredths) / CREDIT, "+,f" if hundredths else "f")


def balance(free: int, in_play: int) -> Text:
    if not in_play:
        return say_count("{count} credit", "{count} credits", figure(free))
    return say_count(
        "{count} credit, {in_play} in play",
        "{count} credits, {in_play} in play",
        figure(free + in_play),
        in_play=figure(in_play),
    )
