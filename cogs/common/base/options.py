"""A command with fewer options, for a host whose bot has no use for the others."""

import inspect
from collections.abc import Collection
from typing import Any

from discord import app_commands
from discord.app_commands import Command, locale_str


def without_options(
    command: Command[Any, ..., Any], dropped: Collection[str]
) -> Command[Any, ..., Any]:
    """Of a cog's command. Those options are left at their defaults."""
    method: Any = command.callback

    async def callback(*interaction: object, **options: object) -> None:
        await method(command.binding, *interaction, **options)

    _, *parameters = inspect.signature(method).parameters.values()
    kept = [each for each in parameters if each.name not in dropped]
    callback.__signature__ = inspect.Signature(kept)  # type: ignore[attr-defined]
    about = locale_str(command.description)
    fewer: Command[Any, ..., Any] = Command(
        name=command.name, description=about, callback=callback, extras=command.extras
    )
    for option in command.parameters:
        if option.name not in dropped:
            app_commands.describe(**{option.name: locale_str(option.description)})(fewer)
            if option.choices:
                app_commands.choices(**{option.name: option.choices})(fewer)
    return fewer
