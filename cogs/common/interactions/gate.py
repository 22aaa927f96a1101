"""Decides whether an interaction gets to a cog: not twice, not in a flood, and not too late."""

import asyncio
import time

from cachetools import FIFOCache, LRUCache

from bot.app.client import Dicehall
from bot.text.messages import say
from cogs.common.interactions.reply import Interaction, Reply, reply_to

DEFER_SECONDS = 1.5  # Of Discord's three, leaving room for the trips there and back.
SUSPECT_SECONDS = 1.0
BURST_SECONDS = 2
REMEMBERED = 8192
SLOW_DOWN = say("Slow down! That one was too quick and did not count.")
RESTARTING = say("Dicehall is restarting, so that did not count. Try again shortly.")


class Gate:
    def __init__(self, bot: Dicehall) -> None:
        self._bot = bot
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED)
        self._booked_until: LRUCache[int, float] = LRUCache(REMEMBERED)
        self._usual_lag = 0.0  # Of fresh interactions, by our clock. Mostly that clock's error.

    async def admit(self, interaction: Interaction) -> bool:
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        sent_at = interaction.created_at.timestamp()
        self._bot.clock.correct(earliest=sent_at)
        reply = reply_to(interaction)
        if task := asyncio.current_task():
            self._bot.finish_before_closing(task, reply.close)
        if self._bot.stopping:
            await reply.tell(RESTARTING)
            return False
        if self._is_flooding(interaction.user.id):
            await reply.tell(SLOW_DOWN)
            return False
        return await self._is_answerable(reply, interaction.guild_id or 0, sent_at)

    def drop_from_memory(self, user_id: int) -> None:
        self._booked_until.pop(user_id, None)

    def _is_flooding(self, user_id: int) -> bool:
        """Each interaction books its share of a second, and nobody may book far ahead."""
        if not (limit := self._bot.config.flood_limit):
            return False
        now = time.monotonic()
        booked = max(now, self._booked_until.get(user_id, now))
        if booked - now >= BURST_SECONDS:
            return True
        self._booked_until[user_id] = booked + 1 / limit
        return False

    async def _is_answerable(self, reply: Reply, realm: int, sent_at: float) -> bool:
        """No clock of ours can prove an interaction dead, so a doubtful one is put to Discord."""
        clock = self._bot.clock
        lag = clock.now() - sent_at
        # A resumed session replays what was missed before it says that it has resumed.
        replayed = not clock.is_connected(realm)
        if not replayed and lag - self._usual_lag < SUSPECT_SECONDS:
            self._usual_lag = min(self._usual_lag, lag)
            reply.defer_after(DEFER_SECONDS)
            return True
        alive = await reply.defer()
        if alive and not replayed:
            self._usual_lag = lag
        return alive
