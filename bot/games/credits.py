"""Credits are counted in integer hundredths."""

from decimal import Decimal
from typing import NamedTuple, Self

from bot.text.messages import Text, say_count
from bot.text.numbers import Number

CREDIT = 100
# Of a hundredth, for what bets are expected to lose. Every chance at Craps is a whole number of
# 1,980ths, apart from those of fire, small, tall and all, so that sums of them are exact.
SHARES = 1980


class Split(NamedTuple):
    """A net as its two parts, in hundredths: what luck gave, less what the house edge cost."""

    edge: int
    luck: int

    @classmethod
    def of(cls, net: int, edge_shares: int) -> Self:
        edge = in_hundredths(edge_shares)
        return cls(edge, net + edge)

    @property
    def net(self) -> int:
        return self.luck - self.edge


def in_hundredths(shares: int) -> int:
    return (shares + SHARES // 2) // SHARES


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
