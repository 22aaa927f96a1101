"""Who may sit down: nobody whom the server has barred, and to bet, nobody who is on a break."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.engine.request import Request
from bot.engine.settings import NotAllowed
from bot.engine.view import Roster
from bot.games.contract import AnyGame, Seat
from bot.games.refusal import Refused
from bot.text.markup import date_and_time
from bot.text.messages import Message, say
from bot.text.names import shown
from data import restrictions
from data.database import Database, Statement
from data.games import Person
from data.restrictions import Found, Restriction

BARRED = say("You are barred from this server's games. Only one of its admins can lift that.")


class Limits(NamedTuple):
    """On one person, in one place and at one time."""

    is_barred: bool = False
    break_ends_at: float | None = None

    @classmethod
    def among(cls, entries: Sequence[Restriction], realm: int, now: float) -> Self:
        return cls(
            any(entry.kind == "bar" and entry.realm == realm for entry in entries),
            max(
                (e.ends_at for e in entries if e.kind == "break" and e.ends_at > now), default=None
            ),
        )

    def why_not(self, game: AnyGame | None) -> Message | None:
        """None stands for something to play that is no game of the engine's, as a puzzle is."""
        if self.break_ends_at and game and game.break_from:
            return say(
                "You are on a break from {game} until {when}. Nobody can end it sooner.",
                game=game.break_from,
                when=date_and_time(self.break_ends_at),
            )
        return BARRED if self.is_barred else None

    def require_may_play(self, game: AnyGame | None) -> None:
        if reason := self.why_not(game):
            raise NotAllowed(reason)


def cannot_play(other: Person) -> Message:
    return say(
        "{name} cannot play in this server. Play someone else instead.", name=shown(other.name)
    )


class Admission:
    """The people whom one move may seat. Its commit has to prove again that they may play."""

    def __init__(self, db: Database, game: AnyGame, realm: int, now: float) -> None:
        self._db = db
        self._game = game
        self._realm = realm
        self._now = now
        self._admitted: dict[int, Found] = {}

    async def require(self, request: Request) -> None:
        if request.person and (reason := await self._why_not(request.person)):
            raise NotAllowed(reason)
        if request.guest and await self._why_not(request.guest):
            raise Refused(cannot_play(request.guest))

    async def kept_out(self, roster: Roster, state: object) -> list[Seat]:
        """Of those whom a new game would seat with its opener, as a rematch does."""
        seated = [seat for seat in roster if self._game.is_seated(state, seat)]
        return [seat for seat in seated if await self._why_not(roster[seat])]

    def guards(self, game_id: int) -> list[Statement]:
        return [
            statement
            for user_id, found in sorted(self._admitted.items())
            for statement in (*self._db.lock_for(user_id), found.guard(game_id))
        ]

    async def _why_not(self, who: Person) -> Message | None:
        if not who.id or who.id in self._admitted:
            return None
        found = await restrictions.find(self._db, who.id)
        reason = Limits.among(found.entries, self._realm, self._now).why_not(self._game)
        if not reason:
            self._admitted[who.id] = found
        return reason
