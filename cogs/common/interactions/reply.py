"""Answering one interaction: in time, once, and without ever raising for Discord's failures."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import discord

from bot.app import presses
from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, describe
from bot.text.languages import Language
from bot.text.messages import Text, say
from cogs.common.cards.board import Board
from cogs.common.cards.card import Card
from cogs.common.cards.components import Form
from cogs.common.interactions.locales import own_language
from cogs.common.interactions.permissions import forces_private

T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[Dicehall]

ALREADY_ACKNOWLEDGED = 40060
INVALID_BODY = 50035
TOKEN_SECONDS = 14 * 60  # Discord allows 15.
PLAIN_FALLBACK = say("That went through, but I could not show it. The bot's log has the cause.")
TOO_LATE_TO_ASK = say("That press arrived too late to open its form. Press it again.")

log = logging.getLogger(__name__)


class TokenAccess(NamedTuple):
    """Through the interaction that last wrote the message. It is never stored."""

    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[object]]
    until: float
    language: Language  # Of whoever sent that interaction, and so of a private message.


class Posted(NamedTuple):
    id: int
    private: bool = False
    token: TokenAccess | None = None


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._own_language = own_language(interaction)
        self._arrived = time.perf_counter()
        self._token_ends = interaction.client.clock.now() + TOKEN_SECONDS
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[bool] | None = None
        self._acknowledged = False
        self._placeholder_is_private: bool | None = None  # None while there is no placeholder.

    def defer_after(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._start_deferring)

    def close(self, _: object) -> None:
        self._stand_down()
        # An interaction is in a reference cycle, so whatever it holds would wait for the collector.
        self._interaction.extras.clear()

    def _stand_down(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def defer(self, *, thinking: bool = False, private: bool = False) -> bool:
        """False if Discord no longer knows the interaction. `thinking` is for a slow button."""
        self._stand_down()
        if not self._deferring and not self._acknowledged:
            self._start_deferring(thinking, private)
        return await self._deferring if self._deferring else True

    async def tell(self, text: Text) -> None:
        await self.send(Card(text), private=True)

    async def send(self, card: Card | Board, *, private: bool = False) -> Posted | None:
        """A new message. None if it did not arrive."""
        interaction = self._interaction
        if not await self._take_turn():
            return None
        language = self.language_of(card.language, private=private)
        if not self._acknowledged:
            arguments = card.arguments(language)
            callback = interaction.response.send_message(ephemeral=private, **arguments)
            return await self._answer(callback, None if private else (card, language))
        placeholder_is_private, self._placeholder_is_private = self._placeholder_is_private, None
        # Filling a placeholder is an edit, which notifies nobody.
        if placeholder_is_private == private and not (isinstance(card, Board) and card.ping):
            return await self._edit_original(card, language)
        if placeholder_is_private is not None:
            # The first follow-up would fill the placeholder, and be seen by whoever sees that.
            await self._edit_original(Card("…"), language)
        arguments = card.arguments(language)
        sent = await self._attempt(
            interaction.followup.send(ephemeral=private, wait=True, **arguments)
        )
        if placeholder_is_private is not None:
            await self._attempt(interaction.delete_original_response())
        if not sent:
            return None
        return _posted(
            sent, TokenAccess(sent.edit, sent.delete, self._token_ends, self._own_language)
        )

    async def update(self, card: Card | Board) -> Posted | None:
        """Rewrites the message whose button was pressed."""
        if not await self._take_turn():
            return None
        press = presses.press_of(self._interaction)
        language = self.language_of(card.language, private=bool(press and press.is_private))
        if self._acknowledged:
            return await self._edit_original(card, language)
        callback = presses.update_message(
            self._interaction, **card.arguments(language, editing=True)
        )
        return await self._answer(callback, (card, language))

    def language_of(self, public: Language | None, *, private: bool = False) -> Language:
        """The person's own, unless others will read the answer too."""
        if private or public is None or public is self._own_language:
            return self._own_language
        return self._own_language if forces_private(self._interaction) else public

    async def acknowledge(self) -> None:
        """Answers a press with nothing, since the message will be rewritten shortly."""
        if await self._take_turn() and not self._acknowledged:
            await self._answer(presses.acknowledge(self._interaction))

    async def ask(self, form: Form) -> None:
        """Only a first answer can open a form."""
        await self._take_turn()
        if self._acknowledged:
            await self.tell(TOO_LATE_TO_ASK)
        else:
            await self._attempt(
                self._interaction.response.send_modal(form.to_modal(self._own_language))
            )

    async def hold_pressed(self) -> Posted | None:
        """Puts the pressed message within this token's reach, which only a first answer can."""
        if self._acknowledged and not self._deferring:
            return None
        return self._original(None) if await self.defer() else None

    async def _take_turn(self) -> bool:
        self._stand_down()
        if self._deferring:
            await self._deferring
        return self._interaction.client.clock.now() < self._token_ends

    def _start_deferring(self, thinking: bool = False, private: bool = False) -> None:
        self._deferring = asyncio.create_task(self._defer(thinking, private))

    async def _defer(self, thinking: bool, private: bool) -> bool:
        interaction = self._interaction
        command = interaction.command
        privacy = command and command.extras.get("private")
        private |= bool(privacy(interaction) if callable(privacy) else privacy)
        deferred = await self._answer(
            interaction.response.defer(ephemeral=private, thinking=thinking)
        )
        if deferred and (command or thinking):
            self._placeholder_is_private = private
        return bool(deferred)

    async def _answer(
        self, callback: Awaitable[Any], shows: tuple[Card | Board, Language] | None = None
    ) -> Posted | None:
        try:
            response = await callback
        except DISCORD_FAILURES as error:
            code = self._note(error)
            if code == ALREADY_ACKNOWLEDGED:
                # By a retry of ours, or by another process: either way the token is good.
                self._acknowledged = True
                return await self._edit_original(*shows) if shows else None
            if code == INVALID_BODY:
                text = PLAIN_FALLBACK.render(self._own_language)
                fallback = self._interaction.response.send_message(text, ephemeral=True)
                self._acknowledged = bool(await self._attempt(fallback))
            return None
        self._acknowledged = True
        self._interaction.client.metrics.answered(time.perf_counter() - self._arrived)
        return self._original(response and response.resource)

    async def _edit_original(self, card: Card | Board, language: Language) -> Posted | None:
        arguments = card.arguments(language, editing=True)
        edited = await self._attempt(self._interaction.edit_original_response(**arguments))
        return self._original(edited) if edited else None

    def _original(self, message: discord.Message | None) -> Posted:
        """The message that the first answer made, or else the one that was pressed."""
        interaction = self._interaction
        edit, delete = interaction.edit_original_response, interaction.delete_original_response
        token = TokenAccess(edit, delete, self._token_ends, self._own_language)
        if message:
            return _posted(message, token)
        press = presses.press_of(interaction)
        return (
            Posted(press.message_id, press.is_private, token)
            if press
            else Posted(interaction.id, False, token)
        )

    async def _attempt(self, call: Awaitable[T]) -> T | None:
        try:
            return await call
        except DISCORD_FAILURES as error:
            self._note(error)
            return None

    def _note(self, error: Exception) -> int:
        self._interaction.client.metrics.failed(error)
        log.warning("Could not answer interaction %d: %s", self._interaction.id, describe(error))
        return error.code if isinstance(error, discord.HTTPException) else 0


def _posted(message: discord.Message, token: TokenAccess) -> Posted:
    return Posted(message.id, message.flags.ephemeral, token)


def reply_to(interaction: Interaction) -> Reply:
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction)
    reply: Reply = interaction.extras["reply"]
    return reply
