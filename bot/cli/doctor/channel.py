"""Puts the largest form of every kind of message to Discord, in a channel that the host names."""

import asyncio
from collections.abc import AsyncIterator
from importlib import import_module
from typing import Any, Literal, NamedTuple

import discord

from bot.app.client import Dicehall
from bot.app.failures import AUTOMOD_CODES, DISCORD_FAILURES, code_of, describe, may_pass
from bot.cli.doctor.finding import Finding, fault, passed

SAMPLES = "cogs.samples"  # Loaded by name, as the cogs are, since it is above this layer.
UNKNOWN_CHANNEL, NO_ACCESS, NO_PERMISSION, NOT_FOR_TEXT = 10003, 50001, 50013, 50008
REMEDIES = {
    UNKNOWN_CHANNEL: "Check the id: with Developer Mode on, a channel's menu has Copy Channel ID.",
    NO_ACCESS: "Invite the bot to that server, and give it View Channel there.",
    NO_PERMISSION: "Give the bot View Channel, and Send Messages or Send Messages in Threads.",
    NOT_FOR_TEXT: "Name a channel that takes messages.",
}
PAUSE_SECONDS = 0.3  # Three requests follow, and the running bot leaves ten a second unused.
REPORT = "That is a fault in Dicehall. Please send this output to its makers."


class _Refusal(NamedTuple):
    step: Literal["post", "edit", "delete"]
    error: Exception

    def finding(self, subject: str) -> Finding:
        code = code_of(self.error)
        words = f"Could not {self.step} it: {describe(self.error).rstrip('.')}."
        if self.step == "delete":
            return fault(subject, f"{words} Delete it yourself.")
        if may_pass(self.error):
            return fault(subject, f"{words} Try again later.")
        if code in AUTOMOD_CODES:
            return fault(subject, f"{words} Check that server's AutoMod rules.")
        return fault(subject, f"{words} {REMEDIES.get(code, REPORT)}", stops_play=True)


async def trial(bot: Dicehall, channel_id: int) -> AsyncIterator[Finding]:
    channel, may_attach = bot.get_partial_messageable(channel_id), True
    for number, sample in enumerate(await import_module(SAMPLES).largest(bot)):
        subject, refusal = f"{sample.kind} (in {sample.language.name})", None
        if may_attach or not sample.card.upload:
            await asyncio.sleep(PAUSE_SECONDS)
            trying = asyncio.create_task(_try(channel, sample))
            try:
                refusal = await asyncio.shield(trying)
            finally:  # Or Ctrl-C would leave its message behind.
                await asyncio.wait([trying])
        if refusal and refusal.step == "post":
            if not number:  # It is a plain note, so the rest would fail too.
                yield refusal.finding("Channel")._replace(verdict="FAULT")
                return
            may_attach &= not (sample.card.upload and code_of(refusal.error) == NO_PERMISSION)
        if sample.card.upload and not may_attach:
            yield passed(subject, "Left out. Posting it takes Attach Files, which play does not.")
        elif refusal:
            yield refusal.finding(subject)
        else:
            yield passed(subject, f"Posted, edited and deleted, with {sample.size} characters.")


async def _try(channel: discord.PartialMessageable, sample: Any) -> _Refusal | None:
    refusal = None
    try:
        message = await channel.send(**_harmless(sample.arguments(editing=False)))
    except DISCORD_FAILURES as error:
        return _Refusal("post", error)
    try:
        await message.edit(**_harmless(sample.arguments(editing=True)))
    except DISCORD_FAILURES as error:
        refusal = _Refusal("edit", error)
    try:
        await message.delete()
    except DISCORD_FAILURES as error:
        return refusal or _Refusal("delete", error)
    return refusal


def _harmless(arguments: dict[str, Any]) -> dict[str, Any]:
    """The running bot would act on a press, even of Forget me."""
    for item in arguments["view"].walk_children() if "view" in arguments else ():
        if isinstance(item, discord.ui.Button | discord.ui.Select):
            item.disabled = True
    return arguments | {"allowed_mentions": discord.AllowedMentions.none()}
