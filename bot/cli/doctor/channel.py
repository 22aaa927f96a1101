"""Puts the largest form of every kind of message to Discord, in a channel that the host names."""

import asyncio
from collections.abc import AsyncIterator
from importlib import import_module
from typing import Any

import discord

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, code_of, describe, may_pass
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


async def trial(bot: Dicehall, channel_id: int) -> AsyncIterator[Finding]:
    channel, may_attach = bot.get_partial_messageable(channel_id), True
    # The first is a plain note, so its failure is the channel's and would be that of them all.
    for number, sample in enumerate(await import_module(SAMPLES).largest(bot)):
        subject, step = f"{sample.kind} ({sample.language.code})", "post"
        await asyncio.sleep(PAUSE_SECONDS)
        try:
            if may_attach or not sample.card.upload:
                message = await channel.send(**_harmless(sample.arguments(editing=False)))
                step = "edit"
                try:
                    await message.edit(**_harmless(sample.arguments(editing=True)))
                    step = "delete"
                finally:
                    await message.delete()
        except DISCORD_FAILURES as error:
            code = code_of(error)
            if not (sample.card.upload and step == "post" and code == NO_PERMISSION):
                is_outside = code in REMEDIES or may_pass(error)
                remedy = REMEDIES.get(code, "Try again later." if is_outside else REPORT)
                refusal = f"Could not {step} it: {describe(error)}. {remedy}"
                yield fault(subject if number else "Channel", refusal, stops_play=True)
                if number:
                    continue
                return
            may_attach = False
        if sample.card.upload and not may_attach:
            yield passed(subject, "Left out. Posting it takes Attach Files, which play does not.")
        else:
            yield passed(subject, f"Posted, edited and deleted, with {sample.size} characters.")


def _harmless(arguments: dict[str, Any]) -> dict[str, Any]:
    """The running bot would act on a press, even of Forget me."""
    for item in arguments["view"].walk_children() if "view" in arguments else ():
        if isinstance(item, discord.ui.Button | discord.ui.Select):
            item.disabled = True
    return arguments | {"allowed_mentions": discord.AllowedMentions.none()}
