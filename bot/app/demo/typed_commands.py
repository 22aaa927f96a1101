"""Turns a line of chat that starts with a slash into the command that the page's list sends."""

import discord

from bot.app.demo.command_line import CommandReader, Mistake
from bot.app.demo.proxy import Catalog, Json
from bot.text.names import one_line


async def run_typed_command(
    reader: CommandReader, channel: discord.abc.Messageable, action: Json, catalog: Catalog
) -> Json:
    if action["kind"] != "send_message" or not one_line(action["content"]).startswith("/"):
        return action
    # Fetched first, since it also proves that the action comes from the demo's page.
    allowed = {entry["invocation"]: entry for entry in (await catalog())["entries"]}
    try:
        name, options = reader.read(action["content"])
        if name not in allowed:
            raise Mistake(f"`/{name}` is for admins. Switch the viewer at the top to use it.")
    except Mistake as mistake:
        await channel.send(f"⚠️ {mistake}")
        # The page waits for some action to succeed. This one shows the newest messages.
        return action | {"kind": "history", "direction": "latest"}
    return action | {
        "kind": "run_command",
        "command_id": allowed[name]["commandId"],
        "path": allowed[name]["path"],
        "schema_fingerprint": allowed[name]["schemaFingerprint"],
        "options": {
            option: value if isinstance(value, bool) else str(value)
            for option, value in options.items()
        },
    }
