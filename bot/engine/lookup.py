"""Which of a channel's games a person means, when their command names none."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.engine import Engine
from bot.engine.channel_game import ChannelGame, Unreadable
from bot.games.contract import AnyGame
from data import logs
from data.games import Address, Person


async def game_to_roll_in(
    engine: Engine, games: Mapping[Address, AnyGame], person: Person
) -> Address | None:
    """The game that awaits their roll, or else the one whose refusal will help most."""
    for fresh in (False, True):
        best, best_claim = None, (False, False, False, 0.0)
        for address, game in games.items():
            with suppress(Unreadable):
                current = await engine.peek(game, address, fresh=fresh)
                if not current.is_running and current.row.untold is None:
                    continue
                seat = current.seat_for(person)
                awaited = await engine.awaits_roll(game, current, seat)
                is_seated, is_urgent = (
                    game.is_seated(current.state, seat),
                    awaited and game.is_simultaneous,
                )
                claim = (awaited, is_urgent, is_seated, current.row.moved_at)
                if claim > best_claim:
                    best, best_claim = address, claim
        if best_claim[0]:
            break
    return best


async def game_in_charge(engine: Engine, games: Mapping[Address, AnyGame]) -> Address:
    """Of one family's games, the one that is running, or else the last, or else the first."""
    for fresh in (False, True):
        claims = dict.fromkeys(games, (False, 0.0))
        for address, game in games.items():
            with suppress(Unreadable):
                current = await engine.peek(game, address, fresh=fresh)
                claims[address] = (current.is_running, current.row.moved_at)
        best = max(claims, key=claims.__getitem__)
        if claims[best][0]:
            break
    return best


async def game_seated_in(
    engine: Engine, games: Mapping[Address, AnyGame], user_id: int
) -> Address | None:
    """Of the running games in which they have a seat, the one that was played last."""
    seated, unreadable = {}, None
    for address, game in games.items():
        try:
            current = await engine.peek(game, address, fresh=True)
        except Unreadable as error:
            unreadable = error
            continue
        seat = current.seat_of(user_id)
        if seat is not None and game.is_seated(current.state, seat):
            seated[address] = current.row.moved_at
    if unreadable and not seated:  # Their seat may be in that one.
        raise unreadable
    return max(seated, key=seated.__getitem__, default=None)


async def games_played(
    engine: Engine, games: Mapping[Address, AnyGame], user_id: int
) -> list[ChannelGame[Any]]:
    """Those that have been played here: their own first, and then the latest first."""
    played = []
    for address, game in games.items():
        with suppress(Unreadable):
            current = await engine.peek(game, address, fresh=True)
            # Release 1.0.0 kept only the logs of a game whose player it forgot.
            if current.row.version or await logs.last_ended(engine.db, address, 1):
                played.append(current)
    played.sort(key=lambda each: (each.seat_of(user_id) is None, -each.row.moved_at))
    return played
