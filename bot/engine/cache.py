"""The games played lately. An entry is only a guess: a commit proves it, or a fresh read."""

from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from bot.engine.channel_game import ChannelGame
from bot.games.contract import Game, S
from data import games
from data.database import Database, Transaction
from data.games import Address, GameRow

GAMES_CACHED = 4096


class GameCache:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._cached: LRUCache[tuple[int, str], ChannelGame[Any]] = LRUCache(GAMES_CACHED)
        # Of each running game as this process left it. One that is found otherwise may have been
        # put back from a copy, and then its coming dice have been seen.
        self._own_dice: dict[tuple[int, str], tuple[str, int, int | None]] = {}

    async def get(
        self, game: Game[S, Any, Any], address: Address, *, fresh: bool = False
    ) -> ChannelGame[S]:
        key = address[:2]
        if not fresh and (cached := self._cached.get(key)):
            return cached
        if stored := await games.load(self._db, *key):
            found = ChannelGame.read(game, stored)
            own = self._own_dice.get(key)
            if own and own[:2] == (found.seed, found.row.dice_rolled):
                found = replace(found, seed_drawn_at=own[2])
        else:
            found = ChannelGame(GameRow(*address), game.empty, {}, game.empty_recap)
        self._cached[key] = found
        return found

    def remembered(self, address: Address) -> ChannelGame[Any] | None:
        return self._cached.get(address[:2])

    async def commit(self, old: GameRow, changed: ChannelGame[Any], along: Transaction) -> None:
        key = (changed.row.channel_id, changed.row.game)
        try:
            await self._db.commit([*changed.save_over(old), *along])
        except BaseException:
            self._cached.pop(key, None)
            raise
        self._cached[key] = changed
        if changed.seed:
            self._own_dice[key] = (changed.seed, changed.row.dice_rolled, changed.seed_drawn_at)
        else:
            self._own_dice.pop(key, None)

    def clear(self) -> None:
        self._cached.clear()
