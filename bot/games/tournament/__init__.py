"""The rules that tournaments share: entering, checking in, starting and leaving.

A tournament is a game like any other to the engine. It has no events, since its state tells all.
"""

from abc import abstractmethod
from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.games.contract import (
    HOUSE,
    Closure,
    Dice,
    Game,
    MoveContext,
    Podium,
    Seat,
    Step,
    Timer,
)
from bot.games.refusal import Refused, SeatName
from bot.games.tournament import actions
from bot.games.tournament.state import CHECK_IN_SECONDS, FEWEST_PLAYERS, Exit, Terms, Tournament
from bot.text.messages import say, say_count

T = TypeVar("T", bound=Tournament)

LOBBY_SECONDS = 3600
LEAST_CHECK_IN_SECONDS = CHECK_IN_SECONDS - 10  # If an outage has made it open late.
# If the bot has been back for less than this as check-in ends, it calls the missing again.
OUTAGE_SECONDS, MOST_CALLS = 120, 2
ALREADY_ON = say("This channel has a tournament already, and holds one at a time.")
OVER = say("This tournament is over.")
NOT_IN = say("You are not in this tournament.")


class NoRecap(Struct, frozen=True):
    def after(self, before: Any, step: Any) -> Self:
        return self

    def seats(self) -> tuple[Seat, ...]:
        return ()


class TournamentGame(Game[T, Any, None]):
    family = "tournament"
    empty_recap = NoRecap()
    event_type = None
    timeout = actions.Timeout()
    forfeit = actions.Leave()
    make_way = actions.Open()
    exits = (actions.Leave, actions.Disqualify, actions.Cancel, actions.Close)
    edition = 7
    is_simultaneous = is_tournament = True
    most_players: int

    @abstractmethod
    def check(self, terms: Terms) -> None:
        """Refuses those that it cannot be played on."""

    @abstractmethod
    def begin(self, state: T) -> T: ...

    @abstractmethod
    def play(
        self, state: T, seat: Seat, action: Any, dice: Dice, context: MoveContext
    ) -> Step[T, None]:
        """Its own actions, and a timeout once it has begun."""

    @abstractmethod
    def go_on(self, state: T, dice: Dice, context: MoveContext) -> Step[T, None]:
        """Once someone has gone in mid-play."""

    @abstractmethod
    def timer_in_play(self) -> Timer: ...

    def apply(
        self, state: T, seat: Seat, action: Any, dice: Dice, context: MoveContext
    ) -> Step[T, None]:
        if state.ending and not isinstance(action, actions.Open | actions.Reopen):
            raise Refused(OVER)
        match action:
            case actions.Open(terms) | actions.Reopen(terms):
                if not state.ending:
                    raise Refused(ALREADY_ON)
                self.check(terms)
                return moving_on(type(state)(terms, seat))
            case actions.Join():
                return Step(self._join(state, seat), [])
            case actions.Leave():
                return self._leave(state, seat, "withdrew", dice, context)
            case actions.Disqualify():
                return self._leave(state, seat, "disqualified", dice, context)
            case actions.Start():
                _require_may_start(state, seat)
                return moving_on(self.begin(replace(state, stage="play")))
            case actions.Cancel():
                _require_may_cancel(state, seat)
                return moving_on(state.end("cancelled"))
            case actions.Close(reason):
                return moving_on(state.end(reason))
            case actions.Timeout() if state.in_lobby:
                return moving_on(self._on_time(state, context))
        if state.in_lobby:
            raise Refused(say("This tournament has not begun."))
        return self.play(state, seat, action, dice, context)

    def close(self, reason: Closure) -> actions.Close:
        return actions.Close(reason)

    def is_over(self, state: T) -> bool:
        return state.ending is not None

    def is_between_hands(self, state: T) -> bool:
        return False

    def seats(self, state: T) -> list[Seat]:
        return [*state.entrants, *state.out, *[state.host] * (state.host != HOUSE)]

    def is_seated(self, state: T, seat: Seat) -> bool:
        return not state.ending and seat in state.entrants and seat not in state.out

    def may_seat(self, action: Any) -> bool:
        return super().may_seat(action) and not isinstance(action, actions.Reopen)

    def has_lost_seat(self, state: T, seat: Seat) -> bool:
        return state.out.get(seat) == "disqualified"

    def timer(self, state: T, turn_seconds: int) -> Timer:
        terms = state.terms
        if not state.in_lobby:
            return self.timer_in_play()
        if terms.starts_at is None:
            return Timer(LOBBY_SECONDS)
        if state.stage == "check-in":
            return Timer(LEAST_CHECK_IN_SECONDS, until=terms.starts_at)
        return Timer(0, until=terms.starts_at - CHECK_IN_SECONDS * terms.has_check_in)

    def awaits_roll(self, state: T, seat: Seat, context: MoveContext) -> bool:
        return False

    def podium(self, state: T) -> Podium | None:
        return Podium(state.champions, len(state.entrants)) if state.champions else None

    def require_may_join(self, state: T, seat: Seat) -> None:
        if self.has_lost_seat(state, seat):
            raise Refused(say("A moderator has disqualified you from this tournament."))
        if not state.in_lobby:
            raise Refused(say("This tournament has begun, so nobody can join it now."))
        if seat in state.entrants:
            raise Refused(say("You are already in this tournament."))
        if len(state.entrants) >= self.most_players:
            raise Refused(
                say_count(
                    "This tournament is full, at {count} player.",
                    "This tournament is full, at {count} players.",
                    self.most_players,
                )
            )

    def _join(self, state: T, seat: Seat) -> T:
        if seat in state.unchecked:
            return replace(state, unchecked=_less(state.unchecked, seat))
        if state.stage == "check-in" and seat in state.entrants:
            raise Refused(say("You have checked in already."))
        self.require_may_join(state, seat)
        return replace(state, entrants=(*state.entrants, seat))

    def _leave(
        self, state: T, seat: Seat, why: Exit, dice: Dice, context: MoveContext
    ) -> Step[T, None]:
        if not self.is_seated(state, seat):
            is_own = why == "withdrew"
            raise Refused(NOT_IN if is_own else say("That player is not in this tournament."))
        if state.in_play:
            return self.go_on(state.without(seat, why), dice, context)
        rest = replace(
            state, entrants=_less(state.entrants, seat), unchecked=_less(state.unchecked, seat)
        )
        return Step(rest.without(seat, why) if why == "disqualified" else rest, [])

    def _on_time(self, state: T, context: MoveContext) -> T:
        if state.terms.starts_at is None:
            return state.end("expired")
        if state.stage == "open" and state.terms.has_check_in:
            return replace(state, stage="check-in", unchecked=state.entrants, calls=1)
        if state.unchecked and context.waited < OUTAGE_SECONDS and state.calls < MOST_CALLS:
            return replace(state, calls=state.calls + 1)
        for seat in state.unchecked:
            state = replace(state.without(seat, "unchecked"), entrants=_less(state.entrants, seat))
        state = replace(state, unchecked=())
        if len(state.entrants) < FEWEST_PLAYERS:
            return state.end("too few")
        return self.begin(replace(state, stage="play"))


def moving_on(state: T) -> Step[T, None]:
    return Step(state, [], moves_on=True)


def _less(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(other for other in seats if other != seat)


def _require_may_start(state: Tournament, seat: Seat) -> None:
    if not state.in_lobby:
        raise Refused(say("This tournament has begun already."))
    if state.terms.starts_at is not None:
        raise Refused(say("This tournament starts by itself, at the time on its card."))
    if seat not in (HOUSE, state.host):
        host = SeatName(state.host)
        raise Refused(say("Only {host}, who opened it, or a moderator can start it.", host=host))
    if len(state.entrants) < FEWEST_PLAYERS:
        raise Refused(say("It can start once two people have pressed **Join**."))


def _require_may_cancel(state: Tournament, seat: Seat) -> None:
    if not state.in_lobby:
        raise Refused(
            say("This tournament has begun, so only someone with Manage Messages can cancel it.")
        )
    if seat != state.host:
        raise Refused(
            say("Only whoever opened it, or someone with Manage Messages, can cancel it.")
        )
