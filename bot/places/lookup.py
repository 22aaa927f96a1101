"""Which of a channel's games a person means, when their command names none.

Each of these gives every game that fits equally well. If there are several, they have to be asked.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from bot.engine.request import Gone, Unreadable
from bot.engine.view import View
from bot.places import Places, has_a_match_slot
from data.games import Address, Person

Views: TypeAlias = list[View[Any]]


async def to_move_in(places: Places, channel_id: int, kinds: Collection[str], who: Person) -> Views:
    """Those that await them, or may once a deadline is settled, or else one that will refuse."""
    engine = places.engine
    for fresh in (False, True):
        views = [
            view
            for view in await places.views(channel_id, fresh=fresh)
            if view.row.game in kinds and (view.is_running or _has_missed_moves(places, view))
        ]
        if awaiting := [view for view in views if await engine.awaits_roll(view, who)]:
            return awaiting
    if theirs := seated(places, views, who.id):
        now = engine.clock.now()
        return [view for view in theirs if (view.row.deadline or now) < now] or latest(theirs)[:1]
    others = [
        view
        for view in views
        if view.seat_of(who.id) is not None
        or not engine.catalog[view.row.game].is_match(view.state)
    ]
    return latest(others)[:1]


def of_one_kind(places: Places, views: Views) -> Views:
    """For `/roll`: a party's, or else those of the kind that was played last."""
    if len(views) < 2:
        return views
    catalog = places.engine.catalog
    first = max(views, key=lambda view: (catalog[view.row.game].is_simultaneous, view.row.moved_at))
    return [view for view in views if view.row.game == first.row.game]


def _has_missed_moves(places: Places, view: View[Any]) -> bool:
    here = places.remembered(view.row.channel_id) or ()
    return any(place.board.missed for place in here if place.row.id == view.row.id)


async def running(places: Places, channel_id: int, kinds: Collection[str]) -> Views:
    views = await places.views(channel_id, fresh=True)
    return [view for view in views if view.is_running and view.row.game in kinds]


async def unfinished(places: Places, who: Person, near: Address) -> Views:
    """Theirs, anywhere: the nearest first, and then those that were played last."""
    views = []
    for row in await places.engine.running_with(who.id or 0):
        with suppress(Gone, Unreadable):
            views.append(await places.engine.view(row.id, fresh=True))
    return sorted(
        seated(places, [view for view in views if view.is_running], who.id),
        key=lambda view: (
            view.row.channel_id != near.channel_id,
            view.row.realm != near.realm,
            -view.row.moved_at,
        ),
    )


def seated(places: Places, views: Sequence[View[Any]], user_id: int | None) -> Views:
    return [
        view
        for view in views
        if (seat := view.seat_of(user_id)) is not None
        and places.engine.catalog[view.row.game].is_seated(view.state, seat)
    ]


async def accepting(
    places: Places, views: Views, who: Person, actions: Mapping[str, object]
) -> Views:
    """Those whose rules would take their kind's action, or all of them if none would."""
    if len(views) < 2:
        return views
    engine = places.engine
    return [
        view
        for view in views
        if await engine.would_accept(view, view.seat_for(who), actions[view.row.game])
    ] or views


def latest(views: Sequence[View[Any]]) -> Views:
    """The one that was played last, and any that were still going when it opened."""
    ordered = sorted(views, key=lambda view: view.row.moved_at, reverse=True)
    at_once = (
        view for view in ordered[1:] if view.is_running or view.row.moved_at > ordered[0].opened_at
    )
    return [*ordered[:1], *at_once]


def last_for(places: Places, views: Sequence[View[Any]], user_id: int | None) -> Views:
    """Their own last game and the channel's. Without matches, only the channel's is meant."""
    recent = latest(views)
    own = latest([view for view in views if view.seat_of(user_id) is not None])[:1]
    if own and own[0] in recent:
        return own
    both = own + recent[:1]
    has_a_match = any(places.engine.catalog[view.row.game].is_match(view.state) for view in both)
    return both if has_a_match else recent[:1]


async def in_charge(places: Places, channel_id: int, kinds: Sequence[str]) -> str:
    """Of one family's kinds, that of the open game, or else of the last, or else the first."""
    here = await places.in_channel(channel_id, fresh=True)
    rows = [place.row for place in here if place.row.game in kinds and not has_a_match_slot(place)]
    last = max(rows, key=lambda row: (row.deadline is not None, row.moved_at), default=None)
    return last.game if last else kinds[0]
