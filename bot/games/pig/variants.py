"""What a throw does in each variant of Pig. The rules, the board and the solver all read this."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

VariantName: TypeAlias = Literal["classic", "two-dice", "big"]
Throw: TypeAlias = tuple[int, ...]


class Effect(NamedTuple):
    points: int  # Added to the turn total. With none, the turn total is lost and the turn is over.
    wipes: bool = False  # The score is lost as well.


BUST, WIPE = Effect(0), Effect(0, wipes=True)


class Variant(NamedTuple):
    dice: int
    special: Mapping[Throw, Effect]  # Any other throw adds its sum.

    def effect(self, throw: Throw) -> Effect:
        return self.special.get(throw) or Effect(sum(throw))

    def throws(self, faces: Sequence[int]) -> list[Throw]:
        return [tuple(faces[at : at + self.dice]) for at in range(0, len(faces), self.dice)]

    def points(self, throws: Sequence[Throw]) -> int:
        return sum(self.effect(throw).points for throw in throws)

    def ends_in_loss(self, faces: Sequence[int]) -> bool:
        return bool(faces) and not self.effect(tuple(faces[-self.dice :])).points


_SINGLE_ONES: dict[Throw, Effect] = {t: BUST for n in range(2, 7) for t in ((1, n), (n, 1))}
_DOUBLES: dict[Throw, Effect] = {(n, n): Effect(2 * (n + n)) for n in range(2, 7)}

VARIANTS: Mapping[VariantName, Variant] = {
    "classic": Variant(1, {(1,): BUST}),
    "two-dice": Variant(2, {**_SINGLE_ONES, (1, 1): WIPE}),
    "big": Variant(2, {**_SINGLE_ONES, **_DOUBLES, (1, 1): Effect(25)}),
}
