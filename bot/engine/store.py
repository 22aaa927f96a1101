"""Games with their secrets, and a cache of them. An entry is a guess until a commit proves it."""

from typing import Any, Generic, Self

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from bot.engine.dice import seed_hash
from bot.engine.request import Gone, Unreadable
from bot.engine.results import PastGame
from bot.engine.view import View, decode_state
from bot.games.contract import AnyGame, Feat, Game, S
from data import games, past_games
from data.database import Database, Transaction, to_json
from data.games import Contents, GameRow, RawGame
from data.wallets import Wallet

GAMES_CACHED = 4096


class StoredGame(msgspec.Struct, Generic[S], frozen=True):
    view: View[S]
    state: S
    seed: str | None = None
    # The database's count of reconnections when this process drew the seed, if it did.
    seed_drawn_at: int | None = None
    # As the last move left it, if only one person sits here. It saves a read for each move.
    lone_wallet: Wallet | None = None

    def __repr__(self) -> str:
        return f"StoredGame({self.view.row.id})"  # No log or traceback may show the seed.

    @classmethod
    def decode(cls, game: Game[S, Any, Any], raw: RawGame) -> Self:
        row, contents, roster, seed, restarted = raw
        try:
            state = decode_state(game, contents.state)
            recap = msgspec.json.decode(contents.recap, type=type(game.empty_recap))
            new_bests = msgspec.json.decode(contents.new_bests, type=tuple[Feat, ...])
        except msgspec.DecodeError as error:
            where = f"The {game.name} game in channel {row.channel_id}"
            raise Unreadable(f"{where} cannot be read: {error}") from error
        public, hashed = game.without_secrets(state), seed and seed_hash(seed)
        return cls(View(row, public, roster, recap, hashed, restarted, new_bests), state, seed)


class GameStore:
    def __init__(self, db: Database, catalog: dict[str, AnyGame]) -> None:
        self._db = db
        self._catalog = catalog
        self._cached: LRUCache[int, StoredGame[Any]] = LRUCache(GAMES_CACHED)
        # Of each running game as this process left it. One that is found otherwise may have been
        # put back from a copy, and then its coming dice have been seen.
        self._own_dice: dict[int, tuple[str, int, int | None]] = {}

    async def get(self, game_id: int, *, fresh: bool = False) -> StoredGame[Any]:
        if not fresh and (cached := self.remembered(game_id)):
            return cached
        if not (raw := await games.load(self._db, game_id)):
            self.drop(game_id)
            raise Gone
        game = self._catalog[raw.row.game]
        found = StoredGame.decode(game, raw)
        if game.is_match(found.state) or not found.view.is_running:
            found = replace(found, view=replace(found.view, past=await self._past_of(found.view)))
        own = self._own_dice.get(game_id)
        if own and own[:2] == (found.seed, raw.row.dice_rolled):
            found = replace(found, seed_drawn_at=own[2])
        self._cached[game_id] = found
        return found

    async def _past_of(self, view: View[Any]) -> tuple[PastGame, ...]:
        """Its running log may have ended since the game was read."""
        newest = view.row.log_id - view.is_running
        found = await past_games.of_game(self._db, view.row.id)
        return tuple(PastGame.decode(each) for each in found if each.row.log_id <= newest)

    def remembered(self, game_id: int) -> StoredGame[Any] | None:
        try:
            return self._cached[game_id]
        except KeyError:
            return None

    async def commit(self, old: GameRow, new: StoredGame[Any], along: Transaction) -> None:
        view, row = new.view, new.view.row
        contents = Contents(to_json(new.state), to_json(view.recap), to_json(view.new_bests))
        try:
            await self._db.commit([games.save(old, row, contents), *along])
        except BaseException:
            self.drop(old.id)
            raise
        self._cached[row.id] = new
        if new.seed:
            self._own_dice[row.id] = (new.seed, row.dice_rolled, new.seed_drawn_at)
        else:
            self._own_dice.pop(row.id, None)

    def drop(self, game_id: int) -> None:
        self._cached.pop(game_id, None)

    def clear(self) -> None:
        self._cached.clear()
