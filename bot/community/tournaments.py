"""What outlasts a tournament: how it ended, its titles, and next week's."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.community import exclusions
from bot.engine import AnyOutcome, Engine
from bot.engine.request import Request
from bot.engine.view import Roster, decode_state
from bot.games.catalog import GAMES
from bot.games.contract import AnyGame
from bot.games.tournament.actions import Reopen
from bot.games.tournament.state import Tournament
from bot.places import Places
from bot.records import archive
from data import logs, outbox, titles
from data.database import Statement
from data.games import Address, GameRow
from data.outbox import Entry
from data.titles import Title

NAMES = [name for name, game in GAMES.items() if game.is_tournament]
LATEST_SHOWN = LEADERS_SHOWN = 3


class Ended(NamedTuple):
    """From its log, which stays when the next tournament has taken its place."""

    game: AnyGame
    state: Tournament
    roster: Roster
    at: float


class Honours(NamedTuple):
    latest: Sequence[Title]
    most_won: dict[int, int]  # By user, the leader first.
    names: dict[int, str]


async def ended(engine: Engine, channel_id: int, log_id: int) -> Ended | None:
    if not (log := await archive.find(engine, channel_id, log_id, most_bytes=0)):
        return None
    return Ended(game := GAMES[log.game], decode_state(game, log.closing), log.roster, log.ended_at)


async def last_played_in(
    engine: Engine, address: Address, user_id: int, since: float
) -> Ended | None:
    """Of those that have ended since then, the last that began with that person in it."""
    for log_id in await logs.ended_since(engine.db, address, since):
        if last := await ended(engine, address.channel_id, log_id):
            theirs = {seat for seat, who in last.roster.items() if who.id == user_id}
            if last.state.stage == "play" and theirs.intersection(last.state.entrants):
                return last
    return None


async def latest_in(places: Places, channel_id: int) -> GameRow | None:
    """The one that is running, or else the last."""
    here = await places.in_channel(channel_id, fresh=True)
    rows = [place.row for place in here if place.row.game in NAMES]
    return max(rows, key=lambda row: (row.deadline is not None, row.id), default=None)


def still_to_do(last: Ended, entry: Entry, now: float, pause: int) -> list[Statement]:
    """Next week's waits a little, so that its card comes after the champion."""
    crown = entry._replace(kind="crown", due_at=0, tries=0)
    reopen = crown._replace(kind="reopen", due_at=now + pause)
    wanted = [crown] * (last.state.ending == "played") + [reopen] * last.state.has_a_next
    return [*map(outbox.add, wanted)]


async def open_next(places: Places, last: Ended, here: GameRow, entry: Entry) -> AnyOutcome:
    """Once, since the entry goes in the same commit. A forgotten or barred host drops out."""
    engine, host = places.engine, last.roster.get(last.state.host)
    along = [outbox.remove(entry, guard=True)]
    if host and host.id and not (await engine.limits_on(host.id, here.realm)).is_barred:
        along.append(logs.still_seated(entry.subject, host.id))
    else:
        host = None
    address = here.address._replace(game=last.game.name)
    request = Request(address, host, language=here.language, along=along)
    return await places.play(last.game, request, Reopen(last.state.next_terms(engine.clock.now())))


async def honours(engine: Engine, realm: int) -> Honours:
    """Those of a game that is switched off are left out."""
    off = (await engine.settings.of(realm)).games_off
    games = ["", *(name for name in NAMES if name not in off)]
    latest = await titles.latest(engine.db, realm, games, LATEST_SHOWN)
    most_won = await titles.most_won(engine.db, realm, games, LEADERS_SHOWN)
    holders = [*most_won, *(title.user_id for title in latest if title.user_id)]
    return Honours(latest, most_won, await exclusions.names_to_honour(engine, realm, holders))


async def titles_of(engine: Engine, realm: int, user_id: int) -> dict[str, int]:
    off = (await engine.settings.of(realm)).games_off
    won = await titles.won_by(engine.db, realm, user_id)
    return {name: won[name] for name in NAMES if name in won and name not in off}


async def holding(engine: Engine, realm: int, role_id: int) -> list[Title]:
    return await titles.holding(engine.db, realm, role_id)


async def roles_of(engine: Engine, user_id: int) -> list[Title]:
    return await titles.with_a_role(engine.db, user_id)


async def note_role(engine: Engine, log_id: int, seat: int, role_id: int | None) -> None:
    await engine.db.commit([titles.note_role(log_id, seat, role_id)])
