"""The settings card."""

from collections.abc import Sequence

from bot.engine.settings import Settings
from bot.text.durations import duration
from cogs.common.card import Card, clip
from cogs.help.screens import BLURPLE
from data.changes import Change


def described(settings: Settings) -> dict[str, str]:
    return {
        "Channels": ", ".join(f"<#{channel}>" for channel in settings.channels) or "all",
        "Craps": "off" if "craps" in settings.games_off else "on",
        "Turn time": duration(settings.turn_seconds),
        "Starting credits": str(settings.starting_credits),
        "Maximum bet": str(settings.max_bet),
        "Daily credits": str(settings.daily_credits or "off"),
        "Season": str(settings.season),
    }


def difference(old: Settings, new: Settings) -> str:
    before = described(old)
    changed = (
        f"{name.lower()} to {to}" for name, to in described(new).items() if to != before[name]
    )
    return f"set {', '.join(changed)}"


def settings_card(settings: Settings, history: Sequence[Change], notice: str | None) -> Card:
    lines = [f"**{name}:** {value}" for name, value in described(settings).items()]
    if history:
        lines.append("### Latest changes")
    for change in history:
        admin = f"<@{change.admin_id}>" if change.admin_id else "A former admin"
        subject = f" for <@{change.user_id}>" if change.user_id else ""
        lines.append(f"- <t:{change.made_at:.0f}:d> {admin} {clip(change.detail, 400)}{subject}")
    footer = "To change one, give /admin settings that option."
    return Card("\n".join(lines), "Settings for this server", BLURPLE, footer, notice=notice)
