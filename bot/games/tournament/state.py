"""What a knockout and a contest have in common: their terms, their entrants and their end."""

from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.games.contract import HOUSE, Closure, Seat
from bot.text.durations import WEEK

FEWEST_PLAYERS = 2
CHECK_IN_SECONDS = 600
MOST_FLOPS = 2

Stage: TypeAlias = Literal["open", "check-in", "play"]
Exit: TypeAlias = Literal["withdrew", "disqualified", "unchecked", "unready", "absent", "beaten"]
Ending: TypeAlias = Literal["played", "too few", "cancelled", "expired"] | Closure


class Terms(Struct, frozen=True, omit_defaults=True):
    starts_at: int | None = None  # With none, someone presses Start.
    has_check_in: bool = False  # It opened too long before its start to take a Join for one.
    is_weekly: bool = False
    flops: int = 0  # How many in a row before it had too few players.
    role_id: int | None = None  # For its champion.
    games: int = 1
    target: int = 100
    rolls: int = 30

    def starting_at(self, starts_at: int, now: float) -> Self:
        return replace(self, starts_at=starts_at, has_check_in=starts_at - now > CHECK_IN_SECONDS)


class Tournament(Struct, frozen=True):
    terms: Terms = Terms()
    host: Seat = HOUSE
    stage: Stage = "open"
    entrants: tuple[Seat, ...] = ()  # As they joined. From the start on, those who took part.
    unchecked: tuple[Seat, ...] = ()  # Entrants who have yet to check in.
    calls: int = 0  # To check in.
    out: dict[Seat, Exit] = {}
    ending: Ending | None = None
    champions: tuple[Seat, ...] = ()

    @property
    def in_lobby(self) -> bool:
        return self.stage != "play" and not self.ending

    @property
    def in_play(self) -> bool:
        return self.stage == "play" and not self.ending

    @property
    def still_in(self) -> list[Seat]:
        return [seat for seat in self.entrants if seat not in self.out]

    @property
    def has_a_next(self) -> bool:
        """Whether it has ended in a way that opens next week's."""
        is_a_first_flop = self.ending == "too few" and self.terms.flops + 1 < MOST_FLOPS
        return self.terms.is_weekly and (self.ending == "played" or is_a_first_flop)

    def next_terms(self, now: float) -> Terms:
        """A week on, or as many as an outage has taken."""
        starts_at = self.terms.starts_at
        assert starts_at
        weeks = max(1, int((now - starts_at) // WEEK) + 1)
        flops = self.terms.flops + 1 if self.ending == "too few" else 0
        return replace(self.terms, flops=flops).starting_at(starts_at + weeks * WEEK, now)

    def without(self, seat: Seat, why: Exit) -> Self:
        return replace(self, out={**self.out, seat: why})

    def end(self, ending: Ending, champions: tuple[Seat, ...] = ()) -> Self:
        return replace(self, ending=ending, champions=champions)
