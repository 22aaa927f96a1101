"""A party at one moment."""

from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.games.contract import HOUSE, Closure, Seat

FEWEST_PLAYERS, MAX_PLAYERS = 2, 50
MAX_TARGET = 1000
SILENT_ROUNDS = 2  # After which a player sits out.

Choice: TypeAlias = Literal["roll", "hold"]
Ending: TypeAlias = (
    Literal["won", "stopped", "abandoned", "deserted", "expired", "unseating"] | Closure
)


class Player(Struct, frozen=True, omit_defaults=True, gc=False):
    seat: Seat
    score: int = 0
    is_in: bool = False  # They have a share in the turn total, and a choice to make.
    choice: Choice | None = None  # Secret until the die is rolled.
    silent: int = 0  # Whole rounds since they last pressed anything.
    has_chosen: bool = False  # Only in a view, where it takes the choice's place.

    @property
    def is_away(self) -> bool:
        return self.silent >= SILENT_ROUNDS


class Party(Struct, frozen=True):
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] = 100
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_PLAYERS)] = ()
    host: Seat = HOUSE
    round: int = 0  # 0 in the lobby.
    rolls: tuple[int, ...] = ()  # Of this round.
    dice_rolled: int = 0  # In the whole party. A choice names the roll that it follows.
    extra_rounds: int = 0  # To break a tie, counting this one.
    entrants: tuple[Seat, ...] = ()  # Those for whom it counts: they have been in a round.
    kicked: tuple[Seat, ...] = ()
    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()
    # What a kicked rival had, with the turn total. Nobody wins alone unless they passed it opposed.
    kicked_score: int | None = None

    @property
    def in_lobby(self) -> bool:
        return not self.round and not self.ending

    @property
    def in_play(self) -> bool:
        return bool(self.round) and not self.ending

    @property
    def turn_total(self) -> int:
        return sum(self.rolls)

    @property
    def is_first_choice(self) -> bool:
        """Of the round."""
        return len(self.rolls) == 1

    @property
    def is_target_reached(self) -> bool:
        return any(player.score >= self.target for player in self.players)

    @property
    def still_in(self) -> list[Player]:
        return [player for player in self.players if player.is_in]

    @property
    def contenders(self) -> list[Player]:
        """Those who have been in a round since they last joined, and have not fallen silent."""
        return [p for p in self.players if (p.is_in or p.score) and not p.silent]

    @property
    def is_unopposed(self) -> bool:
        return self.kicked_score is not None and len(self.contenders) < FEWEST_PLAYERS

    @property
    def may_be_last_round(self) -> bool:
        return any(self.score_by_holding(player) >= self.target for player in self.players)

    @property
    def leaders(self) -> list[Player]:
        best = max((player.score for player in self.players), default=0)
        return [player for player in self.players if player.score == best]

    def player(self, seat: Seat) -> Player | None:
        for player in self.players:
            if player.seat == seat:
                return player
        return None

    def score_by_holding(self, player: Player) -> int:
        return player.score + self.turn_total * player.is_in

    def place_of(self, player: Player) -> int:
        """Equals share one."""
        return 1 + sum(other.score > player.score for other in self.players)

    def with_player(self, changed: Player) -> Self:
        players = [changed if old.seat == changed.seat else old for old in self.players]
        return replace(self, players=tuple(players))

    def end(self, ending: Ending) -> Self:
        players = tuple(Player(old.seat, old.score) for old in self.players)
        return replace(self, ending=ending, players=players, rolls=())
