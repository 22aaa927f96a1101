"""A knockout's bracket, as a pure function of its seeds and its results.

The final is pairing 1, and pairing n is between the winners of 2n and 2n + 1.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.games.contract import Seat

FINAL = 1


class Verdict(Struct, frozen=True, array_like=True):
    winner: Seat | None  # None if both are out.
    score: tuple[int, int] | None = None  # The winner's first. Only a match played out has one.
    has_won_a_game: bool = False  # That counts as play, or a loser could deny a title by leaving.


class Pairing(NamedTuple):
    number: int
    # The upper and the lower. None is nobody, unless the pairing is still to be filled.
    sides: tuple[Seat | None, Seat | None]
    is_filled: bool
    verdict: Verdict | None

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.sides if seat is not None]

    @property
    def is_open(self) -> bool:
        return self.is_filled and not self.verdict

    @property
    def rounds_left(self) -> int:
        return rounds_after(self.number)


def rounds_after(pairing: int) -> int:
    return pairing.bit_length() - 1


def places_for(entrants: int) -> list[int]:
    """Each line's seed from 0, top to bottom. The best meet last, and first meet the worst."""
    order = [0]
    while len(order) < entrants:
        order = [seed for best in order for seed in (best, 2 * len(order) - 1 - best)]
    return order


def bracket(seeds: Sequence[Seat], verdicts: Mapping[int, Verdict]) -> list[Pairing]:
    """Round by round, and in each from the top."""
    lines = [seeds[seed] if seed < len(seeds) else None for seed in places_for(len(seeds))]
    through = dict(enumerate(lines, len(lines)))
    through |= {number: verdict.winner for number, verdict in verdicts.items()}
    return [
        Pairing(
            number,
            (through.get(2 * number), through.get(2 * number + 1)),
            2 * number in through and 2 * number + 1 in through,
            verdicts.get(number),
        )
        for number in sorted(range(FINAL, len(lines)), key=lambda n: (-n.bit_length(), n))
    ]
