"""Answering one interaction: in time, once, and without ever raising for Discord's failures."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.app.failures import AUTOMOD_CODES, DISCORD_FAILURES, code_of, describe, may_pass
from bot.text.languages import Language
from bot.text.messages import Text, say
from cogs.common.cards.card import Card
from cogs.common.cards.components import Form
from cogs.common.cards.layout import Layout
from cogs.common.interactions.locales import own_language
from cogs.common.interactions.permissions import forces_private

T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[Dicehall]

ALREADY_ACKNOWLEDGED, INVALID_BODY = 40060, 50035
TOKEN_SECONDS = 14 * 60  # Discord allows 15.
PLAIN_FALLBACK = say("That went through, but I could not show it. The bot's log has the cause.")
FILLER = Card("…")  # For a message that is about to be rewritten or deleted.
TOO_LATE_TO_ASK = say("That press arrived too late to open its form. Press it again.")
BLOCKED = say(
    "This server's AutoMod blocked my answer, but anything that you did has counted. An admin can "
    "check its rules."
)

log = logging.getLogger(__name__)


class Token(Struct, frozen=True):
    """Reaches a message through the interaction that last wrote it. It is never stored."""

    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[object]]
    reply: "Reply"


class Posted(Struct, frozen=True):
    id: int
    private: bool = False
    token: Token | None = None


async def deliver(
    request: Callable[..., Awaitable[T]], arguments: dict[str, Any], **more: Any
) -> T:
    """Makes one of discord.py's requests, with the arguments that a card gave."""
    answer = await request(**more | arguments)
    if isinstance(view := arguments.get("view"), Layout):
        view.release()
    return answer


async def past_automod(card: Card, request: Callable[[Card], Awaitable[T]]) -> T:
    """What AutoMod objects to in a board is usually someone's name."""
    try:
        return await request(card)
    except discord.HTTPException as error:
        if error.code in AUTOMOD_CODES and card.without_names:
            return await request(card.without_names())
        raise


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self.language = own_language(interaction)
        self.is_owed = False  # A move has been stored, and no message has arrived since.
        self.closed = asyncio.Event()
        self._interaction = interaction
        self._commands = interaction.client.command_ids
        self._arrived = time.perf_counter()
        self._token_ends = interaction.client.clock.now() + TOKEN_SECONDS
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[bool] | None = None
        self._acknowledged = False
        self._placeholder_is_private: bool | None = None  # None while there is no placeholder.

    @property
    def is_live(self) -> bool:
        return self._interaction.client.clock.now() < self._token_ends

    def defer_after(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._start_deferring)

    def close(self) -> None:
        self._stand_down()
        self.closed.set()
        # An interaction is in a reference cycle, so whatever it holds would wait for the collector.
        self._interaction.extras.clear()
        self._interaction.message = None

    async def defer(self, *, thinking: bool = False, private: bool = False) -> bool:
        """False if Discord no longer knows the interaction. `thinking` is for a slow button."""
        self._stand_down()
        if not self._deferring and not self._acknowledged:
            self._start_deferring(thinking, private)
        return await self._deferring if self._deferring else True

    def defer_with(self, card: Card) -> None:
        """Rewrites the pressed message. Only what is sent afterwards waits for that."""
        deferring = self._deferring

        async def rewrite() -> bool:
            if deferring:
                await deferring
            return bool(await self._attempt(self._update(card)))

        self._stand_down()
        self._deferring = asyncio.create_task(rewrite())

    async def tell(self, text: Text) -> None:
        await self.send(Card(text), private=True)

    async def send(self, card: Card, *, private: bool = False) -> Posted | None:
        """A new message. None if it did not arrive."""
        return await self._show(card, lambda each: self._send(each, private))

    async def update(self, card: Card) -> Posted | None:
        """Rewrites the message whose button was pressed."""
        return await self._show(card, self._update)

    async def ask(self, form: Form) -> None:
        """Only a first answer can open a form."""
        await self._take_turn()
        if self._acknowledged:
            await self.tell(TOO_LATE_TO_ASK)
        else:
            await self._attempt(self._interaction.response.send_modal(form.to_modal(self.language)))

    async def take_pressed(self) -> Posted | None:
        """Puts the pressed message within this token's reach, which only a first answer can."""
        if self._acknowledged and not self._deferring:
            return None
        return self._original(self._interaction.message) if await self.defer() else None

    def language_of(self, public: Language | None, *, private: bool = False) -> Language:
        """The person's own, unless others will read the answer too."""
        if private or public is None or public is self.language:
            return self.language
        return self.language if forces_private(self._interaction) else public

    async def _show(
        self, card: Card, request: Callable[[Card], Awaitable[Posted | None]]
    ) -> Posted | None:
        await self._take_turn()
        try:
            posted = await past_automod(card, request) if self.is_live else None
            self.is_owed &= posted is None
            return posted
        except DISCORD_FAILURES as error:
            self._log_failure(error)
            code = code_of(error)
        notes = [Card(PLAIN_FALLBACK)] if code == INVALID_BODY else []
        if code in AUTOMOD_CODES:
            notes = [Card(BLOCKED)]
            if card.without_names:  # What it would have said, with the cause.
                notes.insert(0, Card(card.without_names().text, notice=BLOCKED))
        for note in notes:
            if await self._attempt(self._send(note, private=True)):
                self.is_owed = False
                break
        return None

    async def _send(self, card: Card, private: bool) -> Posted | None:
        interaction = self._interaction
        language = self.language_of(card.language, private=private)
        if not self._acknowledged:
            arguments = card.arguments(language, self._commands)
            callback = deliver(interaction.response.send_message, arguments, ephemeral=private)
            if posted := await self._call_back(callback):
                return posted
            return None if private else await self._edit_original(card, language)
        placeholder_is_private = self._placeholder_is_private
        # Filling a placeholder is an edit, which notifies nobody.
        if placeholder_is_private == private and not card.ping:
            return await self._edit_original(card, language)
        if placeholder_is_private is not None:
            # The first follow-up would fill the placeholder, and be seen by whoever sees that.
            await self._attempt(self._edit_original(FILLER, language))
        try:
            sent = await self._follow_up(card, language, private)
        finally:
            if placeholder_is_private is not None:
                await self._attempt(interaction.delete_original_response())
        return Posted(sent.id, sent.flags.ephemeral, Token(sent.edit, sent.delete, self))

    async def _follow_up(
        self, card: Card, language: Language, private: bool
    ) -> discord.WebhookMessage:
        """Discord's docs allow a file with Components V2 in an edit, but not in a follow-up."""
        first = replace(FILLER, language=card.language) if card.upload else card
        arguments = first.arguments(language, self._commands)
        sent: discord.WebhookMessage = await deliver(
            self._interaction.followup.send, arguments, ephemeral=private, wait=True
        )
        if card.upload:
            try:
                await deliver(sent.edit, card.arguments(language, self._commands, editing=True))
            except DISCORD_FAILURES:
                await self._attempt(sent.delete())
                raise
        return sent

    async def _update(self, card: Card) -> Posted:
        pressed = self._interaction.message
        language = self.language_of(
            card.language, private=bool(pressed and pressed.flags.ephemeral)
        )
        if not self._acknowledged:
            arguments = card.arguments(language, self._commands, editing=True)
            callback = deliver(self._interaction.response.edit_message, arguments)
            if posted := await self._call_back(callback):
                return posted
        return await self._edit_original(card, language)

    async def _call_back(self, callback: Awaitable[Any]) -> Posted | None:
        """None if an earlier try may have been the first answer, and the token is good if so."""
        try:
            response = await callback
        except DISCORD_FAILURES as error:
            is_cut_off = may_pass(error) and not isinstance(error, discord.DiscordException)
            if code_of(error) != ALREADY_ACKNOWLEDGED and not is_cut_off:
                raise
            self._log_failure(error)
            self._acknowledged = True
            return None
        self._acknowledged = True
        self._interaction.client.metrics.answered(time.perf_counter() - self._arrived)
        return self._original(response.resource or self._interaction.message)

    async def _edit_original(self, card: Card, language: Language) -> Posted:
        arguments = card.arguments(language, self._commands, editing=True)
        edited = await deliver(self._interaction.edit_original_response, arguments)
        self._placeholder_is_private = None
        return self._original(edited)

    def _original(self, message: discord.Message | None) -> Posted:
        """The message that the first answer made, or else the one that was pressed."""
        interaction = self._interaction
        token = Token(
            interaction.edit_original_response, interaction.delete_original_response, self
        )
        if message is None:
            return Posted(interaction.id, False, token)
        return Posted(message.id, message.flags.ephemeral, token)

    async def _take_turn(self) -> None:
        self._stand_down()
        if self._deferring:
            await self._deferring

    def _stand_down(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _start_deferring(self, thinking: bool = False, private: bool = False) -> None:
        self._deferring = asyncio.create_task(self._defer(thinking, private))

    async def _defer(self, thinking: bool, private: bool) -> bool:
        interaction = self._interaction
        command = interaction.command
        privacy = command and command.extras.get("private")
        private |= bool(privacy(interaction) if callable(privacy) else privacy)
        deferring = interaction.response.defer(ephemeral=private, thinking=thinking)
        deferred = await self._attempt(self._call_back(deferring))
        if deferred and (command or thinking):
            self._placeholder_is_private = private
        return bool(deferred)

    async def _attempt(self, call: Awaitable[T]) -> T | None:
        try:
            return await call
        except DISCORD_FAILURES as error:
            self._log_failure(error)
            return None

    def _log_failure(self, error: Exception) -> None:
        self._interaction.client.metrics.failed(error)
        log.warning("Could not answer interaction %d: %s", self._interaction.id, describe(error))


def reply_to(interaction: Interaction) -> Reply:
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction)
    reply: Reply = interaction.extras["reply"]
    return reply
