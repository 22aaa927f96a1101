"""Spans of time, as people read them."""

from bot.text.messages import Text, join, say_count

DAY = 24 * 3600
WEEK = 7 * DAY


def duration(seconds: int) -> Text:
    """Seconds up to two minutes, and then the two largest units."""
    if seconds < 120:
        return say_count("{count} s", "{count} s", seconds)
    hours, rest = divmod(seconds, 3600)
    minutes, seconds = divmod(rest, 60)
    units = (
        say_count("{count} h", "{count} h", hours),
        say_count("{count} min", "{count} min", minutes),
        say_count("{count} s", "{count} s", seconds),
    )
    return join(" ", [unit for unit in units if unit.count][:2])
