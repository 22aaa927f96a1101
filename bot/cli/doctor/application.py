"""The doctor's checks of what Discord holds. Each is given the subject of its line."""

from collections.abc import Awaitable, Callable

import aiohttp

from bot.app import logins, profile, publish
from bot.app.client import Dicehall
from bot.app.discord_time import PATIENCE_SECONDS, WRONG_SECONDS, DiscordTime, NoTime, off_by
from bot.app.failures import describe
from bot.cli.doctor.finding import Finding, fault, passed
from bot.text.durations import duration
from bot.text.messages import english

PORTAL = "in Discord's developer portal"
START = "Start the bot and wait a minute. If that does not help, its log has the cause."
BLANKS = (b"[name]", b"[contact]", b"[period]")  # That a host fills in, in docs/privacy.md.
LONG_WAIT_SECONDS = 3600
POLICY_BYTES = 2**20


async def token(bot: Dicehall) -> Finding:
    limits = await bot.fetch_session_start_limits()
    about = (
        f"Discord knows it as {bot.user}. Of the day's {limits.total} logins, {limits.remaining} "
        "remain."
    )
    if seconds := logins.seconds_to_wait(limits, logins.shards_of(bot.config)):
        wait = f"So a start waits {english(duration(seconds // 60 * 60 or seconds))}."
        words = f"{about} {wait} See the bot's log for why it keeps restarting."
        return fault("Token", words, stops_play=seconds > LONG_WAIT_SECONDS)
    return passed("Token", about)


async def _install(subject: str, bot: Dicehall) -> Finding:
    app, invite = bot.application, f"Invite the bot with {profile.invite_link(bot)}"
    assert app
    if app.interactions_endpoint_url:
        words = (
            "Discord sends every command to a web address, and none to the bot. Clear Interactions "
            f"Endpoint URL on the General Information page {PORTAL}."
        )
        return fault(subject, words, stops_play=True)
    if app.bot_require_code_grant:
        words = (
            f"No invite link works. Turn off Requires OAuth2 Code Grant on the Bot page {PORTAL}."
        )
        return fault(subject, words, stops_play=True)
    if not (install := profile.server_install(app)):
        how = "leads to a link of your own" if app.custom_install_url else "is off for servers"
        return passed(subject, f"Add App {how}. {invite}")
    if profile.is_default(install):
        return fault(subject, f"Add App adds the commands without the bot. {START}")
    has = install.permissions
    if profile.BOT not in install.scopes or not (has.administrator or has >= profile.PERMISSIONS):
        return fault(
            subject,
            "After Add App, the bot cannot post a ping or a deadline, or make threads. "
            f"On the Installation page {PORTAL}, give Guild Install the scope bot, with View "
            "Channels, Send Messages, Send Messages in Threads and Create Public Threads.",
        )
    return passed(subject, f"Add App adds the bot, with its permissions. {invite}")


async def _commands(subject: str, bot: Dicehall) -> Finding:
    theirs, ours = await publish.listed_commands(bot), await publish.translated_commands(bot.tree)
    bot.command_ids |= publish.ids_by_name(bot.tree, theirs)
    listed = {command["name"] for command in theirs if publish.is_slash(command)}
    if missing := [f"/{command['name']}" for command in ours if command["name"] not in listed]:
        return fault(subject, f"Discord lacks {', '.join(missing)}. {START}", stops_play=True)
    if not publish.same_commands(theirs, ours):
        return fault(subject, "Discord's list differs from this version's. Restart the bot.")
    return passed(subject, "Discord lists them all, as this version has them.")


async def _emojis(subject: str, bot: Dicehall) -> Finding:
    bot.emojis_ready |= {emoji.name: str(emoji) for emoji in await bot.fetch_application_emojis()}
    wanted = publish.emoji_images().keys()
    if missing := len(wanted - bot.emojis_ready.keys()):
        lacks = f"Discord lacks {missing} of the {len(wanted)}, so boards are plainer."
        return fault(subject, f"{lacks} {START}")
    return passed(subject, f"Discord has all {len(wanted)}.")


async def _clock(subject: str, bot: Dicehall) -> Finding:
    try:
        error = await DiscordTime(bot.config.token).host_error()
    except NoTime as failure:
        words = (
            f"Discord's answer gave no time ({failure}), and a start waits until one does. Try "
            "again later, and check any proxy."
        )
        return fault(subject, words, stops_play=True)
    if abs(error) > WRONG_SECONDS:
        remedy = "Dicehall goes by Discord's, but its log does not. Turn on automatic time."
        return fault(subject, f"{off_by(error)}. {remedy}")
    return passed(subject, f"It is within {WRONG_SECONDS} s of Discord's.")


async def _policy(subject: str, bot: Dicehall) -> Finding:
    assert bot.application
    in_portal, own = bot.application.privacy_policy_url, bot.config.privacy_url
    field = f"Privacy Policy URL on the General Information page {PORTAL}"
    for url in dict.fromkeys(filter(None, (own, in_portal))):
        if flaw := await _flaw_of(url):
            where = "DICEHALL_PRIVACY_URL" if url == own else field
            return fault(subject, f"Its address {flaw}. Mend that page, or {where}.")
    if not in_portal:
        remedy = (
            "Copy DICEHALL_PRIVACY_URL" if own else "Publish docs/privacy.md, and put its address"
        )
        return fault(
            subject, f"/help shows it, but the profile has no link to it. {remedy} into {field}."
        )
    return passed(subject, "/help shows it, and the profile links to a page that opens.")


async def _flaw_of(url: str) -> str | None:
    try:
        timeout = aiohttp.ClientTimeout(PATIENCE_SECONDS)
        async with aiohttp.request("GET", url, timeout=timeout) as response:
            if not response.ok:
                return f"answers with status {response.status}"
            page = b""
            while len(page) < POLICY_BYTES and (part := await response.content.readany()):
                page += part
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return f"cannot be opened ({describe(error)})"
    blank = next((blank for blank in BLANKS if blank in page), None)
    return f"leads to a page that still says {blank.decode()}" if blank else None


CHECKS: dict[str, Callable[[str, Dicehall], Awaitable[Finding]]] = {
    "Install settings": _install,
    "Commands": _commands,
    "Emojis": _emojis,
    "Clock": _clock,
    "Privacy policy": _policy,
}
