"""A game of Pig at one moment."""

from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.games.contract import HOUSE, Closure, Seat
from bot.games.pig.variants import VARIANTS, Throw, Variant, VariantName

MAX_PLAYERS = 10
MAX_NUMBER = 1_000_000
ROLLS_KEPT = 12  # Faces, and even, so that no throw of two dice is cut in half.

Level: TypeAlias = Literal["easy", "steady", "perfect"]
Pace: TypeAlias = Literal["live", "slow"]
Ending: TypeAlias = (
    Literal["won", "stopped", "abandoned", "deserted", "conceded", "expired", "unseating"] | Closure
)


class Player(Struct, frozen=True):
    seat: Seat  # Computers count down from below HOUSE.
    level: Level | None = None
    score: int = 0
    turns: int = 0  # Finished turns in which they rolled.
    missed: int = 0  # Deadlines missed since their last roll.
    wins: int = 0  # In this match, or this run of rematches.
    unagreed: tuple[Seat, ...] = ()  # Those whom they have not yet agreed to play.
    unmet: tuple[Seat, ...] = ()  # Those in whose company they have not yet rolled.
    late: bool = False  # Seated after someone had scored.

    @property
    def is_person(self) -> bool:
        return self.level is None


class Leaver(Struct, frozen=True):
    player: Player
    lost_to: tuple[Seat, ...] = ()


class Pig(Struct, frozen=True):
    target: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] = 100
    sides: Annotated[int, Meta(ge=2, le=MAX_NUMBER)] = 6
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_PLAYERS)] = ()  # Opener first.
    host: Seat = HOUSE
    turn: int = 0  # Index into players.
    turn_total: int = 0
    rolls: tuple[int, ...] = ()  # The latest faces of this turn.
    begun: bool = False
    resigned: tuple[Seat, ...] = ()  # Left with a loss.
    kicked: tuple[Seat, ...] = ()
    ending: Ending | None = None
    winner: Seat | None = None
    leavers: tuple[
        Leaver, ...
    ] = ()  # This game's, and earlier games' who have wins to come back to.
    locked: bool = False
    best_of: int = 0  # The length of a match. 0 for a game that is no part of one.
    champion: Seat | None = None  # Of the match.
    variant: VariantName = "classic"
    # The most that a kicked player had. Whoever is left without an opponent below it cannot win.
    kicked_score: int = 0
    pace: Pace = "live"  # Of a match. It sets only the clock.
    in_knockout: bool = False
    unready: tuple[Seat, ...] = ()  # In a knockout's match that has not begun, or never did.

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def is_classic_on_six_sides(self) -> bool:
        return self.variant == "classic" and self.sides == 6

    @property
    def current(self) -> Player:
        return self.players[self.turn]

    @property
    def in_order_of_play(self) -> tuple[Player, ...]:
        """From the one who has the die."""
        return self.players[self.turn :] + self.players[: self.turn]

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player.is_person]

    @property
    def all_who_sat(self) -> list[Player]:
        return [*self.players, *(leaver.player for leaver in self.leavers)]

    @property
    def is_between_games(self) -> bool:
        return self.ending == "won" and self.best_of > 0 and self.champion is None

    @property
    def is_over(self) -> bool:
        return self.ending is not None and not self.is_between_games

    @property
    def has_room(self) -> bool:
        return len(self.players) < MAX_PLAYERS and all(
            player.score * 2 < self.target for player in self.players
        )

    @property
    def seats_open(self) -> bool:
        return not self.locked and self.has_room

    def player(self, seat: Seat) -> Player | None:
        for player in self.players:
            if player.seat == seat:
                return player
        return None

    def with_player(self, changed: Player) -> Self:
        players = tuple([changed if old.seat == changed.seat else old for old in self.players])
        return replace(self, players=players)

    def add_roll(self, throw: Throw, points: int) -> Self:
        rolls = (*self.rolls, *throw)[-ROLLS_KEPT:]
        return replace(self, turn_total=self.turn_total + points, rolls=rolls)

    def bank_turn_total(self) -> Self:
        return self.with_player(replace(self.current, score=self.current.score + self.turn_total))

    def wipe_score(self) -> Self:
        return self.with_player(replace(self.current, score=0))

    def count_turn(self) -> Self:
        return self.with_player(replace(self.current, turns=self.current.turns + 1))

    def end_idle_turn(self) -> Self:
        return self.bank_turn_total().count_turn() if self.turn_total else self

    def give_die_to(self, seat: Seat) -> Self:
        if seat == self.current.seat:
            return self
        game = self.end_idle_turn().pass_die()
        return replace(game, turn=[player.seat for player in self.players].index(seat))

    def pass_die(self) -> Self:
        return replace(self, turn=(self.turn + 1) % len(self.players), turn_total=0, rolls=())

    def without(self, leaver: Player) -> Self:
        """The die and the host's role go to whoever sits next."""
        index = self.players.index(leaver)
        game = self.pass_die() if index == self.turn else self
        onward = self.players[index + 1 :] + self.players[:index]
        heir = next((player.seat for player in onward if player.is_person), HOUSE)
        return replace(
            game,
            players=self.players[:index] + self.players[index + 1 :],
            turn=game.turn - (game.turn > index),
            host=heir if self.host == leaver.seat else self.host,
        )

    def with_the_same_options(self) -> Self:
        """A new game, with nobody seated yet."""
        return type(self)(
            self.target,
            self.sides,
            locked=self.locked,
            best_of=self.best_of,
            variant=self.variant,
            pace=self.pace,
            in_knockout=self.in_knockout,
        )

    def end(self, ending: Ending) -> Self:
        return replace(self, ending=ending, turn_total=0)
