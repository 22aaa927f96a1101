"""The way in for every interaction, and the way out for every error."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.client import Dicehall, RoutedTree
from bot.engine.request import ALREADY_COUNTED, NOT_STORED, Gone, Repeated, Unreadable
from bot.engine.view import Moment
from bot.games.refusal import Advice, Refused
from bot.places import lookup
from bot.text.messages import Text, say
from cogs.common.base.cog import (
    COMMON_ADVICE,
    UNKNOWN_BUTTON,
    DicehallCog,
    UnknownButton,
    channel_of,
    dicehall_cogs,
)
from cogs.common.base.game_cog import game_cogs
from cogs.common.cards import custom_id
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button
from cogs.common.interactions.gate import Gate
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.unseen_moves import LastMoveUnseen
from data.database import Conflict, FileLost, OutcomeUnknown, StorageError
from data.games import GameRow

ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
UNKNOWN = say(
    "The database went away just as that was saved. Look at the board before you try again."
)
UNREADABLE = say(
    "Sorry, this channel's saved game cannot be read, so nothing changed. The bot's log has the "
    "cause. Other channels and threads still work."
)
FILE_LOST = say(
    "Dicehall has lost its database, so that did not count. Tell whoever hosts the bot."
)
NOT_SEEN = say(
    "Your last move counted, but you may not have seen its answer. So this one was not made."
)
UNKNOWN_COMMAND = say("That command has changed, or is gone. `/help` lists the commands.")
# From a client that still has an old list of commands. The only check is that of a choice.
OUT_OF_DATE = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.CheckFailure,
)
APOLOGY = say("Sorry, something went wrong. The bot's log has the cause.")

log = logging.getLogger(__name__)


class Router(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._gate = Gate(bot)
        cogs = [cog for cog in dicehall_cogs(bot) if cog.is_hosted]
        self._routes = {kind: cog for cog in cogs for kind in cog.custom_ids}
        self._advisers = {remedy: cog for cog in cogs for remedy in cog.advice}
        assert isinstance(bot.tree, RoutedTree)
        bot.tree.router = self

    async def admit(self, interaction: Interaction) -> bool:
        return await self._gate.admit(interaction)

    def drop_from_memory(self, user_id: int) -> None:
        self._gate.drop_from_memory(user_id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in ROUTED:
            return None
        if not await self.admit(interaction):
            return None
        data: Mapping[str, Any] = interaction.data or {}
        try:
            with suppress(UnknownButton):
                if (pressed := custom_id.read(data["custom_id"], self._routes)) is not None:
                    return await self._routes[type(pressed)].press(interaction, pressed)
            await self._bring_a_board(interaction, data["custom_id"])
        except Exception as error:
            await self.explain(interaction, error)

    async def _bring_a_board(self, interaction: Interaction, unknown_id: str) -> None:
        """Of the running game that the button is most likely to have been for."""
        places, cogs = self.bot.places, game_cogs(self.bot)
        prefix = unknown_id.partition(custom_id.SEPARATOR)[0]
        kinds = [
            name
            for name, cog in cogs.items()
            if any(kind.prefix.startswith(prefix) for kind in cog.custom_ids)
        ] or [*cogs]
        running = await lookup.running(places, channel_of(interaction), kinds)
        if not (
            views := lookup.latest(lookup.seated(places, running, interaction.user.id) or running)
        ):
            raise Refused(UNKNOWN_BUTTON)
        await self._refuse_with_board(interaction, views[0].row, UNKNOWN_BUTTON)

    async def _refuse_with_board(self, interaction: Interaction, row: GameRow, why: Text) -> None:
        cog = game_cogs(self.bot)[row.game]
        outcome = await cog.act(interaction, None, Moment(row.log_id))
        await (await cog.boards.answer(interaction, outcome, None)).refuse(why)

    async def explain(self, interaction: Interaction, error: Exception) -> None:
        if isinstance(error, LastMoveUnseen):
            try:
                await self._refuse_with_board(interaction, error.row, NOT_SEEN)
                return
            except Exception as another:
                error = another
        buttons: list[Button] = []
        if isinstance(error, Refused):
            advice: Advice = {}
            if error.remedy and (adviser := self._advisers.get(error.remedy)):
                with suppress(StorageError):  # The reason alone will do.
                    advice = await adviser.advice_for(interaction)
                    buttons = await adviser.buttons_for(interaction, error.remedy)
            message = error.explain({**COMMON_ADVICE, **advice})
        elif isinstance(error, OUT_OF_DATE):
            message = UNKNOWN_COMMAND
        elif isinstance(error, Repeated):
            message = ALREADY_COUNTED
        elif isinstance(error, StorageError | Conflict | Gone | Unreadable):
            self.bot.metrics.failed(error)
            log.error("Interaction %d failed: %s", interaction.id, str(error) or repr(error))
            special = {OutcomeUnknown: UNKNOWN, Unreadable: UNREADABLE, FileLost: FILE_LOST}
            message = special.get(type(error), NOT_STORED)
        else:
            self.bot.metrics.failed(error)
            log.error("Interaction %d failed", interaction.id, exc_info=error)
            message = APOLOGY
        await reply_to(interaction).send(Card(message, rows=[buttons]), private=True)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(Router(bot))
