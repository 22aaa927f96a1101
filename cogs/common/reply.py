"""Answering one interaction: in time, once, and without ever raising for Discord's failures."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from functools import partial
from typing import Any, TypeAlias

import discord

from bot.app.client import Dicehall
from bot.app.publish import DISCORD_FAILURES, describe
from bot.text.messages import Text, say
from cogs.common.card import Card

Interaction: TypeAlias = discord.Interaction[Dicehall]

ALREADY_ACKNOWLEDGED = 40060
INVALID_BODY = 50035
TOKEN_SECONDS = 14 * 60  # Discord allows 15.
PLAIN_FALLBACK = say("That went through, but I could not show it. The host's log has the cause.")

log = logging.getLogger(__name__)


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._language = interaction.client.language
        self._arrived = time.perf_counter()
        self._arrived_at = interaction.client.clock.now()
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[bool] | None = None
        self._acknowledged = False
        self._placeholder_is_private: bool | None = None  # None while there is no placeholder.

    def defer_after(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._start_deferring, False)

    def close(self, _: object) -> None:
        self._stand_down()
        # An interaction is in a reference cycle, so whatever it holds would wait for the collector.
        self._interaction.extras.clear()
        self._interaction.message = None

    def _stand_down(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def defer(self, *, thinking: bool = False) -> bool:
        """False if Discord no longer knows the interaction. `thinking` is for a slow button."""
        self._stand_down()
        if not self._deferring and not self._acknowledged:
            self._start_deferring(thinking)
        return await self._deferring if self._deferring else True

    async def tell(self, text: Text) -> bool:
        return await self.send(Card(text), private=True)

    async def send(self, card: Card, *, private: bool = False) -> bool:
        """A new message. False if it did not arrive."""
        interaction = self._interaction
        if not await self._take_turn():
            return False
        if not self._acknowledged:
            send = partial(interaction.response.send_message, ephemeral=private)
            return await self._answer(card.deliver(send, self._language), None if private else card)
        placeholder_is_private, self._placeholder_is_private = self._placeholder_is_private, None
        if placeholder_is_private == private:
            return await self._edit_original(card)
        if placeholder_is_private is not None:
            # The first follow-up would fill the placeholder, and be seen by whoever sees that.
            await self._edit_original(Card("…"))
        follow_up = partial(interaction.followup.send, ephemeral=private)
        sent = await self._attempt(card.deliver(follow_up, self._language))
        if placeholder_is_private is not None:
            await self._attempt(interaction.delete_original_response())
        return sent

    async def update(self, card: Card) -> bool:
        """Rewrites the message whose button was pressed."""
        if not await self._take_turn():
            return False
        if self._acknowledged:
            return await self._edit_original(card)
        edit = self._interaction.response.edit_message
        return await self._answer(card.deliver(edit, self._language, editing=True), card)

    async def _take_turn(self) -> bool:
        self._stand_down()
        if self._deferring:
            await self._deferring
        return self._interaction.client.clock.now() - self._arrived_at < TOKEN_SECONDS

    def _start_deferring(self, thinking: bool) -> None:
        self._deferring = asyncio.create_task(self._defer(thinking))

    async def _defer(self, thinking: bool) -> bool:
        interaction = self._interaction
        command = interaction.command
        private = bool(command and command.extras.get("private"))
        deferred = await self._answer(
            interaction.response.defer(ephemeral=private, thinking=thinking)
        )
        if deferred and (command or thinking):
            self._placeholder_is_private = private
        return deferred

    async def _answer(self, callback: Awaitable[Any], card: Card | None = None) -> bool:
        try:
            await callback
        except DISCORD_FAILURES as error:
            code = self._note(error)
            if code == ALREADY_ACKNOWLEDGED:
                # By a retry of ours, or by another process: either way the token is good.
                self._acknowledged = True
                return await self._edit_original(card) if card else False
            if code == INVALID_BODY:
                text = PLAIN_FALLBACK.render(self._language)
                fallback = self._interaction.response.send_message(text, ephemeral=True)
                self._acknowledged = await self._attempt(fallback)
            return False
        self._acknowledged = True
        self._interaction.client.metrics.answered(time.perf_counter() - self._arrived)
        return True

    async def _edit_original(self, card: Card) -> bool:
        edit = self._interaction.edit_original_response
        return await self._attempt(card.deliver(edit, self._language, editing=True))

    async def _attempt(self, call: Awaitable[Any]) -> bool:
        try:
            await call
        except DISCORD_FAILURES as error:
            self._note(error)
            return False
        return True

    def _note(self, error: Exception) -> int:
        self._interaction.client.metrics.failed(error)
        log.warning("Could not answer interaction %d: %s", self._interaction.id, describe(error))
        return error.code if isinstance(error, discord.HTTPException) else 0


def reply_to(interaction: Interaction) -> Reply:
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction)
    reply: Reply = interaction.extras["reply"]
    return reply
