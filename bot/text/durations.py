"""Counts and spans of time, as people read them."""

DAY = 24 * 3600
WEEK = 7 * DAY


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def duration(seconds: int) -> str:
    if seconds < 120:
        return f"{seconds} s"
    hours, rest = divmod(seconds, 3600)
    parts = zip((hours, *divmod(rest, 60)), ("h", "min", "s"), strict=True)
    return " ".join([f"{number} {unit}" for number, unit in parts if number][:2])
