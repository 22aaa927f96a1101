"""Keeps a knockout and its matches in step. Each of these compares the two, and so can be repeated.

They add to `changed` what became of each game, even if they then fail.
"""

from collections.abc import Sequence

from bot.community.exclusions import unseat
from bot.engine import AnyOutcome, Engine
from bot.engine.request import Outcome, Request
from bot.engine.view import View
from bot.games.contract import Closure
from bot.games.knockout import Draw, Knockout
from bot.games.knockout.bracket import Pairing
from bot.games.knockout.reports import report_of
from bot.games.pig import PIG, actions
from bot.games.pig.events import Event
from bot.games.pig.state import Pig
from bot.places import Places
from data import games, standings
from data.games import Address
from data.standings import STARTING_RATING, Scope


async def take_results(
    engine: Engine,
    knockout: View[Knockout],
    matches: Sequence[View[Pig]],
    changed: list[AnyOutcome],
) -> View[Knockout]:
    """It makes the draw first, if that is still to come."""
    if knockout.state.in_play and not knockout.state.seeds:
        changed.append(await engine.force(knockout.row, await _draw(engine, knockout)))
        knockout = changed[-1].after
    ended = {match.row.pairing: match.state for match in matches if not match.is_running}
    for pairing in knockout.state.open_pairings:
        if match := ended.get(pairing.number):
            report = report_of(match, pairing.number, dict(enumerate(pairing.players)))
            changed.append(await engine.force(knockout.row, report))
            knockout = changed[-1].after
    return knockout


async def _draw(engine: Engine, knockout: View[Knockout]) -> Draw:
    """Among equals, whoever joined first is seeded higher."""
    realm, ids = (
        knockout.row.realm,
        {s: knockout.roster[s].id or 0 for s in knockout.state.entrants},
    )
    scope = Scope(realm, (await engine.settings.of(realm)).season)
    ratings = await standings.ratings_of(engine.db, scope, [*ids.values()])
    return Draw(tuple(sorted(ids, key=lambda seat: -ratings.get(ids[seat], STARTING_RATING))))


async def end_needless_matches(
    engine: Engine, knockout: Knockout, matches: Sequence[View[Pig]], changed: list[AnyOutcome]
) -> None:
    """Whoever withdraws leaves their match as they would by its own button, loss and all."""
    pairings = {pairing.number: pairing for pairing in knockout.pairings}
    for match in matches:
        pairing = pairings[match.row.pairing or 0]
        if not match.is_running or (pairing.is_open and not knockout.ending):
            continue
        for seat, entrant in enumerate(pairing.players):
            if (why := knockout.out.get(entrant)) and (user_id := match.roster[seat].id):
                going = actions.Kick() if why == "disqualified" else actions.Leave()
                changed += filter(None, [await unseat(engine, match.row, user_id, going)])
        changed.append(await engine.force(match.row, PIG.close(_closure_of(knockout))))


def _closure_of(knockout: Knockout) -> Closure:
    match knockout.ending:
        case "switched off" | "channel gone":
            return knockout.ending
    return "moderator"


async def open_match(
    places: Places, knockout: View[Knockout], pairing: Pairing, thread_id: int | None
) -> Outcome[Pig, Event]:
    """A conflict if the knockout has changed since, or that pairing has a match already."""
    row, terms = knockout.row, knockout.state.terms
    one, other = (knockout.roster[seat] for seat in pairing.players)
    address = row.address._replace(game=PIG.name)
    request = Request(
        Address(thread_id, PIG.name, row.realm, row.channel_id) if thread_id else address,
        one,
        language=row.language,
        guest=other,
        owner=(row.id, pairing.number),
        along=[games.unchanged(row)],
    )
    return await places.play(PIG, request, actions.Pair(terms.games, terms.target))
