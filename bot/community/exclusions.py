"""Keeping someone from play, by their own break or by an admin's bar.

They first lose their seats, and the engine then gives them no other. So no move has to ask about
those who are seated, and no standing order outlasts the seat.
"""

import logging
from collections.abc import Sequence
from typing import Literal, TypeAlias

from bot.engine import AnyOutcome, Engine
from bot.engine.admission import Limits
from bot.engine.request import Gone, Unreadable
from bot.engine.retries import retry_conflicts
from bot.text.durations import DAY
from bot.text.names import told_apart
from data import bars, breaks, games, personal, realms, restrictions
from data.database import Statement
from data.games import GameRow
from data.restrictions import Restriction

BreakLength: TypeAlias = Literal["day", "week", "month", "year"]
BREAK_DAYS: dict[BreakLength, int] = {"day": 1, "week": 7, "month": 30, "year": 365}
LEAST_EXTENSION = 3600

log = logging.getLogger(__name__)


def end_of_break(length: BreakLength, now: float) -> float:
    return now + BREAK_DAYS[length] * DAY


def would_lengthen(limits: Limits, length: BreakLength, now: float) -> bool:
    """Any break that they are on, by enough to be worth a row of its own."""
    return end_of_break(length, now) > (limits.break_ends_at or 0) + LEAST_EXTENSION


async def take_break(
    engine: Engine, user_id: int, length: BreakLength, left: list[AnyOutcome]
) -> None:
    """Adds to `left` what became of each of their tables, even if it then fails."""
    now = engine.clock.now()
    entry = await restrictions.new(engine.db, user_id, "break", now)
    await begin_break(engine, user_id, entry._replace(ends_at=end_of_break(length, now)), left)


async def begin_break(
    engine: Engine, user_id: int, entry: Restriction, left: list[AnyOutcome]
) -> None:
    """Of several at once, the one that ends last holds."""

    async def attempt() -> None:
        kept = breaks.add(user_id, entry.made_at, entry.ends_at)
        await engine.db.commit([*await unseat_for(engine, user_id, entry, left), kept])

    await retry_conflicts(attempt)


async def unseat_for(
    engine: Engine, user_id: int, entry: Restriction, left: list[AnyOutcome]
) -> list[Statement]:
    """Unseats them, and gives what stores the entry. It conflicts if they may have sat down."""
    known, guards = await personal.running_logs(engine.db, user_id), []
    for row in await engine.running_with(user_id):
        game = engine.catalog[row.game]
        is_closed = Limits.among([entry], row.realm, engine.clock.now()).why_not(game)
        if is_closed and (outcome := await unseat(engine, row, user_id, game.eject)):
            left += [outcome] * bool(outcome.played)
            guards.append(games.unchanged(outcome.after.row))
    return [*guards, *personal.in_no_other_game(engine.db, user_id, known), restrictions.add(entry)]


async def unseat(engine: Engine, row: GameRow, user_id: int, action: object) -> AnyOutcome | None:
    """By that action, in their name. None if the game is gone, or cannot be read."""
    try:
        view = await engine.view(row.id, fresh=True)
        if (seat := view.seat_of(user_id)) is not None:
            return await engine.force(row, action, view.roster[seat])
    except Gone:
        pass
    except Unreadable as error:
        log.error("%s", error)
    return None


async def names_to_honour(engine: Engine, realm: int, user_ids: Sequence[int]) -> dict[int, str]:
    """While someone is barred, their records, titles and past places read as a former player's."""
    barred = await bars.people_in(engine.db, realm)
    people = await realms.people(engine.db, realm, [id_ for id_ in user_ids if id_ not in barred])
    return told_apart(people.values())
