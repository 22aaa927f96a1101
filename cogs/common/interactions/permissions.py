"""Whether the bot can post in a channel without being asked, as a timer has to."""

import discord

from bot.text.lists import all_of
from bot.text.markup import sentences
from bot.text.messages import Text, say, say_as

# No access, a missing permission, an archived thread, a locked thread.
FORBIDDING_CODES = (50001, 50013, 50083, 160005)

ONLY_YOU = say(
    "Only you can see this game, since this server does not let you use external apps. To play "
    "with friends, ask an admin to add Dicehall to the server, or play in a group DM."
)
VIEW = say_as("permission", "View Channel")
SEND = say_as("permission", "Send Messages")
SEND_IN_THREADS = say_as("permission", "Send Messages in Threads")
CONNECT = say_as("permission", "Connect")
MANAGE_THREADS = say_as("permission", "Manage Threads, as this thread is locked")


def is_installed(interaction: discord.Interaction) -> bool:
    """False in a group DM, and in a server that has only the commands, or a member's install."""
    if interaction.guild_id:
        return interaction.client.get_guild(interaction.guild_id) is not None
    return not interaction.context.private_channel


def forces_private(interaction: discord.Interaction) -> bool:
    """Whether Discord shows every answer here to this person alone."""
    if not interaction.guild_id or is_installed(interaction):
        return False
    # A server that added the commands without the bot has not made it an external app.
    return not (interaction.is_guild_integration() or interaction.permissions.use_external_apps)


def has_no_company(interaction: discord.Interaction) -> bool:
    """Whether nobody else would see a game that this person opened here."""
    is_bots_dm = not interaction.guild_id and is_installed(interaction)
    return is_bots_dm or forces_private(interaction)


def missing(interaction: discord.Interaction) -> list[Text]:
    """The permissions that a post would lack here."""
    if not interaction.guild_id:
        return []
    has, channel = interaction.app_permissions, interaction.channel
    needs = [(VIEW, has.view_channel)]
    if isinstance(channel, discord.Thread):
        needs.append((SEND_IN_THREADS, has.send_messages_in_threads))
        needs.append((MANAGE_THREADS, has.manage_threads or not channel.locked))
    else:
        needs.append((SEND, has.send_messages))
    return [name for name, granted in needs if not granted]


def explain(interaction: discord.Interaction) -> Text:
    channel, has = interaction.channel, interaction.app_permissions
    lacking = missing(interaction)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not has.connect:
        lacking.append(CONNECT)
    remedies = []
    if lacking:
        remedies.append(
            say(
                "For that I need {permissions}. An admin can grant it in this channel's settings.",
                permissions=all_of(lacking),
            )
        )
    if isinstance(channel, discord.Thread) and channel.is_private() and not has.manage_threads:
        me = interaction.client.user.mention if interaction.client.user else "Dicehall"
        remedies.append(say("To add me to this private thread, mention {bot} in it.", bot=me))
    if not remedies:
        return say(
            "⚠️ I could not post here by myself earlier. I see no permission missing now, so I will "
            "try again at the next deadline."
        )
    return sentences(
        say("⚠️ I could not post here by myself."),
        *remedies,
        say("Until then, deadlines take effect when someone next plays."),
    )
