"""Whether the bot can post in a channel without being asked, as a timer has to."""

import discord

from cogs.common.reply import Interaction

# No access, a missing permission, an archived thread, a locked thread.
FORBIDDING_CODES = (50001, 50013, 50083, 160005)


def is_installed(interaction: Interaction) -> bool:
    """False where only a user's own install brought the bot: a group DM, or another server."""
    if interaction.guild_id:
        return interaction.client.get_guild(interaction.guild_id) is not None
    return not interaction.context.private_channel


def hindrance(interaction: Interaction) -> list[str]:
    """The permissions that a post would lack here."""
    if not interaction.guild_id:
        return []
    has, channel = interaction.app_permissions, interaction.channel
    needs = {"View Channel": has.view_channel, "Embed Links": has.embed_links}
    if isinstance(channel, discord.Thread):
        needs["Send Messages in Threads"] = has.send_messages_in_threads
        needs["Manage Threads, as this thread is locked"] = has.manage_threads or not channel.locked
    else:
        needs["Send Messages"] = has.send_messages
    return [name for name, granted in needs.items() if not granted]


def explain(interaction: Interaction) -> str:
    in_thread = isinstance(interaction.channel, discord.Thread)
    usual = "Send Messages in Threads, in an unlocked thread" if in_thread else "Send Messages"
    needed = " and ".join(hindrance(interaction)) or f"View Channel and {usual}"
    return (
        f"⚠️ I could not post here by myself. For that I need {needed}. Without it, deadlines "
        "take effect when someone next plays."
    )
