"""A server's records, with their holders' names."""

from typing import NamedTuple

from bot.community import daily, exclusions
from bot.engine import Engine
from bot.engine.settings import Settings
from bot.games.catalog import GAMES
from bot.games.contract import Measure
from data import bests
from data.bests import Best


class Entry(NamedTuple):
    measure: Measure
    best: Best | None  # None until one is set.
    name: str | None


async def of_server(engine: Engine, realm: int, settings: Settings) -> list[Entry]:
    """A game that is switched off keeps its records, but they are not shown."""
    found = await bests.of_realm(engine.db, realm)
    holders = [best.user_id for best in found.values() if best.user_id]
    names = await exclusions.names_to_honour(engine, realm, holders)
    measures = [
        measure
        for game in GAMES.values()
        for measure in game.measures.values()
        if game.name not in settings.games_off
    ]
    measures += [daily.LONGEST_STREAK] * (daily.NAME not in settings.games_off)
    return [
        Entry(
            measure, best := found.get(measure.name), names.get(best.user_id or 0) if best else None
        )
        for measure in measures
    ]
