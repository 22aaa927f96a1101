"""What the bot does to a game by itself: timers, closures, and keeping their news until told."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.pipeline import Pipeline
from bot.engine.request import Outcome
from bot.engine.transaction import TransactionBuilder
from bot.games.contract import A, E, S
from bot.text.durations import WEEK
from data.database import to_json
from data.games import PostingAccess


class UnaskedPipeline(Pipeline[S, A, E]):
    _is_news = False  # Then what happens is stored as untold, until it is posted.

    async def wake(self) -> Outcome[S, E]:
        async def steps() -> None:
            row = self._current.row
            if not row.hurried or (row.reach == "open" and row.untold is None):
                await self._catch_up()
            elif self._clock.now() >= row.turn_at + WEEK:
                while self._current.is_running and self._current.row.hurried:
                    await self._apply(self._game.timeout)

        self._is_news = True
        refusal, row = await self._attempt(steps), self._current.row
        if not (self._caught_up or self._played) and row.reach == "open" and self._is_due():
            self._recall_untold()  # The process that stored it did not live to post it.
        return await self._outcome(refusal)

    async def force(self, action: A, is_news: bool) -> Outcome[S, E]:
        self._is_news = is_news

        async def steps() -> None:
            await self._apply(action, self._request)

        return await self._outcome(await self._attempt(steps))

    async def make_room(self) -> bool:
        """Ends the game if it is dormant. True if it is over."""

        async def steps() -> None:
            if self._current.is_running:
                await self._apply(self._game.make_way)

        await self._attempt(steps)
        return not self._current.is_running

    async def let_computers_move(self) -> Outcome[S, E]:
        await self._let_computers_reply()
        return await self._outcome(None)

    async def look(self) -> Outcome[S, E]:
        await self._reread()
        if self._has_old_seed:
            await self._attempt(self._fix_seed)
        return await self._outcome(None)

    async def recall_untold(self) -> Outcome[S, E]:
        await self._reread()
        self._recall_untold()
        return await self._outcome(None)

    async def keep_untold(self, unseen: Outcome[S, E], access: PostingAccess) -> None:
        async def steps() -> None:
            row = self._current.row
            is_stored = unseen.after.row.untold is not None
            untold = row.untold if is_stored else to_json([*self._untold().events, *unseen.events])
            # If play has moved on since, the channel has had a newer board.
            is_owed = untold and self._current.board_version == unseen.after.board_version
            if is_owed and (untold, access) != (row.untold, row.reach):
                builder = self._new_builder()
                builder.row = replace(builder.row, untold=untold, reach=access)
                await self._commit(builder)

        await self._attempt(steps)

    async def mark_told(self, seen: Outcome[S, E]) -> Outcome[S, E]:
        async def steps() -> None:
            current = self._current
            is_same = current.board_version == seen.after.board_version
            if is_same and current.row.untold and current.row.untold == seen.after.row.untold:
                await self._clear_untold()

        return await self._outcome(await self._attempt(steps))

    def _recall_untold(self) -> None:
        if self._current.row.untold is not None:
            self._played.append(self._untold())
            self._caught_up = True

    async def _commit(self, builder: TransactionBuilder[S], events: Sequence[E] = ()) -> None:
        earlier = self._untold()
        if self._is_news:
            builder.row = replace(builder.row, untold=to_json([*earlier.events, *events]))
        await super()._commit(builder)
        if self._is_news and earlier.events and earlier.after is self._before:
            self._played.append(earlier)  # It is posted, and then cleared, along with this.
            self._caught_up = True
