"""Who may sit down: nobody whom the server has barred, and to bet, nobody who is on a break."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.engine.request import Request
from bot.engine.settings import NotAllowed
from bot.engine.view import AnyView
from bot.games.contract import AnyGame, Seat
from bot.games.refusal import Refused
from bot.text.messages import Message, say
from bot.text.names import shown
from data import bars, restrictions
from data.database import Reader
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
            max((entry.ends_at for entry in entries if entry.ends_at > now), default=None),
        )

    def why_not(self, game: AnyGame | None) -> Message | None:
        """None stands for something to play that is no game of the engine's, as a puzzle is."""
        if self.break_ends_at and game and game.uses_credits:
            return say(
                "You are on a break from {game} until {when}. Nobody can end it sooner.",
                game=game.title,
                when=f"<t:{self.break_ends_at:.0f}:f>",
            )
        return BARRED if self.is_barred else None

    def require_may_play(self, game: AnyGame | None) -> None:
        if reason := self.why_not(game):
            raise NotAllowed(reason)


def cannot_play(other: Person) -> Message:
    return say("{name} cannot play in this server. Choose another person.", name=shown(other.name))


class Admitted(NamedTuple):
    checked: Sequence[Found] = ()  # The commit that seats these people has to prove it again.
    barred_seats: Sequence[Seat] = ()  # Of the game that is over, which a rematch leaves out.


NOBODY_NEW = Admitted()


async def admit(db: Reader, game: AnyGame, view: AnyView, request: Request, now: float) -> Admitted:
    """Refuses unless the request's people may play."""
    realm, checked = request.address.realm, []
    for who in (request.person, request.guest):
        if who and who.id:
            checked.append(found := await restrictions.find(db, who.id))
            limits = Limits.among(found.entries, realm, now)
            if who is request.guest and limits.why_not(game):
                raise Refused(cannot_play(who))
            limits.require_may_play(game)
    if view.is_running or len(view.roster) < 2:
        return Admitted(checked)
    barred = await bars.standing_in(db, realm)
    return Admitted(checked, [seat for seat, who in view.roster.items() if who.id in barred])
