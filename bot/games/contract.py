"""What the engine asks of a game, and what it passes in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from bot.text.durations import DAY
from bot.text.messages import Text

Seat: TypeAlias = int
"""A person's number in one game, from 0. The rules never learn who sits there."""

HOUSE: Seat = -1
"""Who acts for a timer, a moderator or a computer player."""

SLOW_TURN_SECONDS = DAY

Names: TypeAlias = Callable[[Seat], Text]
Closure: TypeAlias = Literal["moderator", "switched off", "channel gone"]

S = TypeVar("S")
A = TypeVar("A")
E = TypeVar("E")


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class Tagged(Struct, frozen=True, tag=str.lower):
    """An action or event. Its class and field names are part of the stored format."""


class MoveContext(Struct, frozen=True, omit_defaults=True):
    """All that a rule may know of the world. Logs omit the defaults, so those never change."""

    waited: int = 0  # Seconds since play last moved on, outages excluded.
    idle: int = 0  # Seconds since anyone did anything, outages excluded.
    turn_seconds: int = 90
    max_bet: int = 100
    pauses: bool = True
    free: dict[Seat, int] = {}  # Hundredths of a credit that each seat can stake.
    edition: int = 1  # Of the game's rules. A move is always replayed by its own.
    guest: Seat | None = None  # A second person whom this move seats.
    forgotten: tuple[Seat, ...] = ()  # Or barred: who cannot be seated again after a game.


class Tally(Struct, frozen=True):
    """What one move adds to a player's standings."""

    seat: Seat
    played: int = 0
    won: int = 0
    contested: int = 0  # Wins against other people.
    net: int = 0  # Hundredths of a credit.
    edge: int = 0  # What those bets were expected to lose, in `credits.SHARES`.


class Measure(Struct, frozen=True):
    """Something of which a server keeps its best."""

    name: str  # In storage.
    title: Text
    figure: Callable[[int], Text]
    lowest_wins: bool = False


class Feat(Struct, frozen=True, array_like=True):
    measure: str
    seat: Seat
    value: int


class Finisher(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    score: int | None = None
    computer: str | None = None  # Its level.
    departure: Literal["left", "resigned"] | None = None  # Resigning is leaving with a loss.


class Result(Struct, frozen=True, omit_defaults=True):
    """All that is kept of a game once its moves have gone. Its fields are part of the format."""

    finishers: tuple[Finisher, ...]  # The best first, and those who went last.
    target: int
    winners: tuple[Seat, ...] = ()
    defeats: tuple[tuple[Seat, Seat], ...] = ()  # Who beat whom, for their rivalry.
    variant: str = "classic"
    sides: int = 6
    number: int = 0  # In its match.
    is_full: bool = False  # Of the usual kind and length, which no lucky roll or two can win.
    # The engine adds these, as they stood afterwards.
    head_to_head: dict[Seat, int] = {}  # Each one's wins over the other, if two people played.
    first_wins: tuple[str, ...] = ()  # Levels of computer that the winner had never beaten.
    first_full_wins: tuple[str, ...] = ()  # Or had beaten only in games that were not full.


class Podium(Struct, frozen=True):
    champions: tuple[Seat, ...]
    entrants: int


class Timer(Struct, frozen=True):
    """A turn's runs from when the turn is shown, and any other from the last activity."""

    seconds: int
    is_for_a_turn: bool = False
    is_slow: bool = False  # Its player gets a reminder, and a restart adds only its downtime.
    runs_on: bool = False  # From before this move.
    until: float | None = None  # A time that it also waits for. Then no activity restarts it.


class Step(Struct, Generic[S, E], frozen=True):
    state: S
    events: Sequence[E]
    tallies: Sequence[Tally] = ()
    staked: int = 0  # Free credits that the mover must have, even if the same move wins them back.
    moves_on: bool = False  # Restarts the turn clock and makes older buttons stale.
    ends_hand: bool = False  # Reveals the seed although the game goes on.
    clears_the_way: bool = False  # The action itself still has to be applied.

    @property
    def net(self) -> dict[Seat, int]:
        return {tally.seat: tally.net for tally in self.tallies if tally.net}


class Recap(Protocol[S, E]):
    """What a board remembers besides the state, such as the last roll and its results.

    It is stored, so its fields are part of the format. No rule reads it and no record holds it.
    """

    def after(self, before: S, step: Step[S, E]) -> "Recap[S, E]": ...

    def seats(self) -> Iterable[Seat]:
        """Every person whom it can still name once a hand has ended."""


class Game(ABC, Generic[S, A, E]):
    name: str  # In storage, records and commands.
    family: str  # A channel has one open game of a family, and they share their commands.
    switch: str  # The game that a host or an admin turns on and off, and this one with it.
    title: Text
    empty: S  # A channel where nobody has played yet. It counts as over.
    empty_recap: Recap[S, E]
    action_type: Any
    event_type: Any
    timeout: A  # Applied when the timer runs out.
    forfeit: A  # Applied for a player who asks to be forgotten.
    eject: A  # Applied for a player who may no longer play. It gives nobody a win.
    # Applied when another game of its family wants the channel. Refused unless this one is dormant.
    make_way: A
    exits: tuple[type[A], ...]  # The kinds of action that leave or end it.
    edition = 1  # Of today's rules, and so the format of their records.
    uses_credits = False
    break_from: Text | None = None  # What someone on a break is kept from, if this is betting.
    is_tournament = False  # Its end is wound up afterwards.
    measures: Mapping[str, Measure] = {}  # By name.
    # Everyone moves at once, and in secret. Such a game cannot use credits, since its moves share
    # a commit, and one would not find in a wallet what the one before had left.
    is_simultaneous = False

    @abstractmethod
    def apply(
        self, state: S, seat: Seat, action: A, dice: Dice, context: MoveContext
    ) -> Step[S, E]:
        """The next state and what happened, or `Refused`."""

    @abstractmethod
    def close(self, reason: Closure) -> A:
        """The action that settles and ends the game from outside."""

    @abstractmethod
    def is_over(self, state: S) -> bool: ...

    @abstractmethod
    def is_between_hands(self, state: S) -> bool:
        """Whether a running game is waiting for its next hand, or a match for its next game."""

    @abstractmethod
    def seats(self, state: S) -> Iterable[Seat]:
        """Every person whom the state mentions."""

    @abstractmethod
    def is_seated(self, state: S, seat: Seat) -> bool:
        """Whether they are playing in a running game, as opposed to having played in it."""

    @abstractmethod
    def timer(self, state: S, turn_seconds: int) -> Timer:
        """How long a running game waits for the next move."""

    @abstractmethod
    def awaits_roll(self, state: S, seat: Seat, context: MoveContext) -> bool: ...

    def turn_time(self, servers_seconds: int) -> int:
        """The turn time that a new game keeps, given its server's."""
        return servers_seconds

    def may_seat(self, action: A) -> bool:
        """Whether whoever takes it has to be someone who may play."""
        return not isinstance(action, self.exits)

    def has_lost_seat(self, state: S, seat: Seat) -> bool:
        """Whether they may not sit down again while this game runs."""
        return False

    def stakes(self, state: S) -> Mapping[Seat, int]:
        """Hundredths of a credit that each seat has in play."""
        return {}

    def feats(self, before: S, step: Step[S, E], recap: Any) -> Sequence[Feat]:
        """What this step did that could be a record. The recap has taken it in."""
        return ()

    def result(self, state: S) -> Result | None:
        """Of a log that closes on this state, if its players would look back on it."""
        return None

    def podium(self, state: S) -> Podium | None:
        """Of a log that closes on this state, if that gives anyone a title."""
        return None

    def without_secrets(self, state: S) -> S:
        """As anyone may see it."""
        return state

    def secret_of(self, state: S, seat: Seat) -> object:
        """What that leaves out about one seat."""
        return None

    def is_match(self, state: S) -> bool:
        """Whether it is between two people alone, and so holds no channel."""
        return False

    def is_rated(self, state: S) -> bool:
        """Whether a log that closes on this state changes anyone's rating."""
        return False

    def is_judged(self, state: S) -> bool:
        """Whether the decisions in a log that closes on this state are weighed afterwards."""
        return False

    def awaits_computer(self, state: S) -> bool:
        return False

    def finishes(self, step: Step[S, E]) -> bool:
        """Whether this step ends the game, or a hand of it."""
        return step.ends_hand or self.is_over(step.state)


AnyGame: TypeAlias = Game[Any, Any, Any]
