"""The base of every cog, and what they ask of an interaction."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.app.client import Dicehall
from bot.community import bank
from bot.engine.admission import Limits
from bot.engine.settings import Remedy, Settings
from bot.games.refusal import Advice, Refused
from bot.text.languages import Language
from bot.text.messages import say
from cogs.common.base.guide import Guide, HelpScreen, Invitation
from cogs.common.cards.components import Button
from cogs.common.cards.custom_id import CustomId
from cogs.common.interactions.locales import default_language
from cogs.common.interactions.reply import Interaction
from data.changes import Change, Reason
from data.games import Address
from data.wallets import Wallet

UNKNOWN_BUTTON = say("That button no longer does anything. `/help` lists the commands.")
COMMON_ADVICE: Advice = {
    Remedy.ALLOW_SOMEWHERE: say(
        "An admin can name another with `/admin settings allow_channel`, or allow them everywhere "
        "with `all_channels`."
    )
}
"""For refusals that any feature can meet."""
PRIVATE = {"private": True}
"""A command's `extras` when its answer is private, so that a defer on its behalf is too.

In place of True it may have a function of the interaction.
"""


class UnknownButton(Exception):
    """Such as one that release 1.0.0 posted."""


class DicehallCog(commands.Cog):
    custom_ids: ClassVar[tuple[type[CustomId], ...]] = ()  # The kinds that `press` answers.
    advice: ClassVar[Advice] = {}  # For the refusals of the rules that it calls.
    guide: Guide | None = None  # If it is something that people play.
    help_screens: ClassVar[Mapping[str, HelpScreen]] = {}  # By topic, besides its guide's.

    def __init__(self, bot: Dicehall) -> None:
        self.bot = bot

    @property
    def is_hosted(self) -> bool:
        """A game that the host does not offer is loaded all the same, to settle what it left."""
        return not self.guide or self.guide.name not in self.bot.not_hosted

    def add_to_group(
        self, group: str, name: str, callback: Any, about: locale_str, *, private: bool = False
    ) -> None:
        """For a subcommand of a group that an earlier cog has set up."""
        parent = self.bot.tree.get_command(group)
        assert isinstance(parent, app_commands.Group)
        extras = PRIVATE if private else {}
        parent.add_command(
            app_commands.Command(name=name, description=about, callback=callback, extras=extras)
        )

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        """Answers a button, a menu or a form."""
        raise UnknownButton

    def on_tick(self, now: float) -> None:
        """Every two seconds. Whatever takes time has to be spawned."""

    async def before_forgetting(self, user_id: int) -> None:
        """For what has to be undone in Discord, while their id is still known."""

    def drop_from_memory(self, user_id: int) -> None:
        """They have been forgotten."""

    async def invitations(self, interaction: Interaction) -> list[Invitation]:
        """Those in this channel, for `/play` to list."""
        return []

    async def advice_for(self, interaction: Interaction) -> Advice:
        """The advice that would work for this person, in this place."""
        return self.advice

    async def buttons_for(self, interaction: Interaction, remedy: Enum) -> list[Button]:
        """Those that would follow its advice."""
        return []

    async def settings(self, interaction: Interaction) -> Settings:
        return await self.bot.engine.settings.of(realm_of(interaction))

    async def public_language(
        self, interaction: Interaction, opened_in: str | None = None
    ) -> Language:
        """For a public answer that is no board."""
        settings = await self.settings(interaction)
        return settings.public_language(default_language(interaction, opened_in))

    async def wallet(self, interaction: Interaction) -> Wallet:
        return await bank.balance_of(self.bot.engine, realm_of(interaction), interaction.user.id)

    def change(self, interaction: Interaction, reason: Reason) -> Change:
        now = self.bot.clock.now()
        return Change(realm_of(interaction), now, reason, interaction_id=interaction.id)


def dicehall_cogs(bot: Dicehall) -> list[DicehallCog]:
    return [cog for cog in bot.cogs.values() if isinstance(cog, DicehallCog)]


def guides(bot: Dicehall) -> dict[str, Guide]:
    return {cog.guide.name: cog.guide for cog in dicehall_cogs(bot) if cog.guide and cog.is_hosted}


def offer_choices(
    command: app_commands.Command[Any, ..., Any], option: str, values: Iterable[str]
) -> None:
    """For an option whose choices depend on which games are loaded."""
    choices = [app_commands.Choice(name=value, value=value) for value in values]
    app_commands.choices(**{option: choices})(command)

    def is_offered(interaction: discord.Interaction[Any]) -> bool:
        given = getattr(interaction.namespace, option)
        return given is None or any(given == choice.value for choice in choices)

    command.add_check(is_offered)


def chosen_in(interaction: Interaction) -> str:
    """The value that was chosen in a menu."""
    data: Mapping[str, Any] = interaction.data or {}
    return str(data["values"][0])


def typed_in(interaction: Interaction) -> str:
    """The line that was typed into a form."""
    data: Mapping[str, Any] = interaction.data or {}
    return str(data["components"][0]["component"]["value"])


def realm_of(interaction: Interaction) -> int:
    return interaction.guild_id or 0


async def limits_of(interaction: Interaction) -> Limits:
    return await interaction.client.engine.limits_on(interaction.user.id, realm_of(interaction))


def channel_of(interaction: Interaction) -> int:
    if interaction.channel_id is None:
        raise Refused(say("Dicehall cannot play in this kind of channel. Try a text channel."))
    return interaction.channel_id


def address_of(interaction: Interaction, game: str) -> Address:
    channel = interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Address(channel_of(interaction), game, realm_of(interaction), parent_id)


def is_moderator(interaction: Interaction) -> bool:
    permissions = interaction.permissions
    return permissions.manage_messages or permissions.administrator


def require_moderator(interaction: Interaction) -> None:
    if not interaction.guild_id:
        raise Refused(say("That is for a server's moderators, and this chat has none."))
    if not is_moderator(interaction):
        raise Refused(say("That needs the Manage Messages permission. Ask a moderator."))


def require_person(user: discord.abc.User) -> None:
    if user.bot:
        raise Refused(say("Bots don't play. Choose a person."))
