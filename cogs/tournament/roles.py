"""The champion's role: which one may be given, and passing it on."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES
from bot.app.send_queue import Urgency
from bot.community import tournaments
from bot.community.tournaments import Ended
from bot.engine.outbox import TryLater
from bot.text.markup import sentences
from bot.text.messages import Message, Text, say
from data.titles import Title

T = TypeVar("T")

MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
)
AUDIT_REASON = "Dicehall tournament"


def why_not(role: discord.Role, opener: discord.Member) -> Message | None:
    """Nobody may hand out through the bot what they could not hand out themselves."""
    me = role.guild.me
    if not opener.guild_permissions.manage_roles:
        return say("Giving a role needs the Manage Roles permission, from whoever opens it.")
    if role.is_default():
        return say("Everyone has that role already. Choose one for the champion alone.")
    if role.managed:
        return say("That role belongs to a bot or an integration, so nobody can be given it.")
    if _moderates(role):
        return say(
            "That role has a moderating permission, here or in some channel, so it cannot be a "
            "prize. Choose one that has none."
        )
    if not (opener.top_role > role or opener.id == role.guild.owner_id):
        return say("Whoever opens it needs a role of their own that is above that one.")
    if not me.guild_permissions.manage_roles:
        return say(
            "I lack the Manage Roles permission. An admin can add it to my role, under Server "
            "Settings and then Roles."
        )
    if not me.top_role > role:
        return say(
            "That role is not below my own. An admin can drag mine above it, under Server "
            "Settings and then Roles."
        )
    return None


def _moderates(role: discord.Role) -> bool:
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    return any(granted.value & MODERATING.value for granted in (role.permissions, *in_channels))


async def pass_on(bot: Dicehall, realm: int, log_id: int, last: Ended) -> Text | None:
    """Gives what to say of it. It raises for a failure that is worth another try."""
    if not (last.state.champions and (role_id := last.state.terms.role_id)):
        return None
    if not (guild := bot.get_guild(realm)) or guild.unavailable:
        raise TryLater  # Discord has yet to list it.
    holders = await tournaments.holding(bot.engine, realm, role_id)
    if any(title.won_at > last.at for title in holders):
        return None
    if not (role := guild.get_role(role_id)):
        return _not_given(say("It has been deleted."))
    host = last.roster.get(last.state.host)
    if not (opener := await _member(bot, guild, host.id if host else None)):
        return _not_given(
            say("Whoever opened this tournament has left, or is no longer known here.")
        )
    if reason := why_not(role, opener):
        return _not_given(reason)
    champions = {seat: last.roster[seat].id for seat in last.state.champions}
    try:
        given = [await _give(bot, role, log_id, *champion) for champion in champions.items()]
        for old in (title for title in holders if title.log_id != log_id):
            if old.user_id not in champions.values() and (
                member := await _member(bot, guild, old.user_id)
            ):
                await _request(bot, partial(member.remove_roles, role, reason=AUDIT_REASON))
            await tournaments.note_role(bot.engine, old.log_id, old.seat, None)
    except (discord.Forbidden, discord.NotFound):
        return _not_given(say("Discord refused it. An admin can check my role's permissions."))
    if not any(given):
        return _not_given(say("The champion has left the server."))
    return say("The role {role} goes with the title.", role=role.mention)


async def take_back(bot: Dicehall, user_id: int, held: Sequence[Title]) -> None:
    """From someone who is forgotten, since the next champion could not take it from them."""
    for title in held:
        with suppress(*DISCORD_FAILURES):
            guild = bot.get_guild(title.realm) or await _request(
                bot, partial(bot.fetch_guild, title.realm)
            )
            if title.role_id and (member := await _member(bot, guild, user_id)):
                role = discord.Object(title.role_id)
                await _request(bot, partial(member.remove_roles, role, reason=AUDIT_REASON))


async def _give(
    bot: Dicehall, role: discord.Role, log_id: int, seat: int, user_id: int | None
) -> bool:
    """It is noted first, or a kill could leave someone holding it for good."""
    if not (member := await _member(bot, role.guild, user_id)):
        return False
    await tournaments.note_role(bot.engine, log_id, seat, role.id)
    await _request(bot, partial(member.add_roles, role, reason=AUDIT_REASON))
    return True


async def _member(
    bot: Dicehall, guild: discord.Guild, user_id: int | None
) -> discord.Member | None:
    """From Discord, since the bot is not told when a member's roles change."""
    try:
        return await _request(bot, partial(guild.fetch_member, user_id)) if user_id else None
    except discord.NotFound:
        return None


async def _request(bot: Dicehall, make: Callable[[], Awaitable[T]]) -> T:
    async with bot.send_queue.slot(Urgency.REDRAW):
        return await make()


def _not_given(reason: Text) -> Text:
    return sentences(say("⚠️ The champion's role was not given."), reason)
