"""Keeps a knockout and its matches in step. Each of these compares the two, and so can be repeated.

They add to `changed` what became of each game, even if they then fail.
"""

from collections.abc import Sequence

from bot.community.exclusions import unseat
from bot.engine import AnyOutcome, Engine
from bot.engine.request import Outcome, Request
from bot.engine.view import View
from bot.games.contract import Closure
from bot.games.knockout import KNOCKOUT, Draw, Knockout, Report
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
) -> None:
    """It makes the draw first, and puts out of their matches those who have gone."""
    row, by_pairing = knockout.row, {match.row.pairing: match for match in matches}
    is_allowed = (await engine.settings.of(row.realm)).allows(row.address)
    if not is_allowed or any(match.state.ending == "switched off" for match in matches):
        changed.append(await engine.force(row, KNOCKOUT.close("switched off")))
    elif not knockout.state.seeds:
        changed.append(await engine.force(row, await _draw(engine, knockout)))
    else:
        for pairing in knockout.state.open_pairings:
            match = by_pairing.get(pairing.number)
            if match and match.is_running:
                match = await _unseat_the_gone(engine, knockout.state, pairing, match, changed)
            if report := _report(knockout.state, pairing, match):
                changed.append(await engine.force(row, report))


def _report(knockout: Knockout, pairing: Pairing, match: View[Pig] | None) -> Report | None:
    if match:
        seats = dict(enumerate(pairing.players))
        return None if match.is_running else report_of(match.state, pairing.number, seats)
    walkover = knockout.walkover_in(pairing)
    return Report(pairing.number, walkover, {}) if walkover else None


async def _unseat_the_gone(
    engine: Engine,
    knockout: Knockout,
    pairing: Pairing,
    match: View[Pig],
    changed: list[AnyOutcome],
) -> View[Pig]:
    """Whoever withdraws leaves their match as they would by its own button, loss and all."""
    for seat, entrant in enumerate(pairing.players):
        if why := knockout.out.get(entrant):
            going = actions.Kick() if why == "disqualified" else actions.Leave()
            if outcome := await unseat(engine, match.row, match.roster[seat].id or 0, going):
                changed.append(outcome)
                return outcome.after
    return match


async def _draw(engine: Engine, knockout: View[Knockout]) -> Draw:
    """Among equals, whoever joined first is seeded higher."""
    realm, ids = (
        knockout.row.realm,
        {s: knockout.roster[s].id or 0 for s in knockout.state.entrants},
    )
    scope = Scope(realm, (await engine.settings.of(realm)).season)
    ratings = await standings.ratings_of(engine.db, scope, [*ids.values()])
    return Draw(tuple(sorted(ids, key=lambda seat: -ratings.get(ids[seat], STARTING_RATING))))


async def end_matches(
    engine: Engine, final: Knockout, matches: Sequence[View[Pig]], changed: list[AnyOutcome]
) -> None:
    """Of a knockout that has been cancelled."""
    for match in matches:
        if match.is_running:
            changed.append(await engine.force(match.row, PIG.close(_closure_of(final))))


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
