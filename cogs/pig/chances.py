"""A chance of winning in words."""

from bot.text.messages import Text, say
from bot.text.numbers import percent

# Two chances, or two numbers of turns, that are closer than this can look the same once rounded.
VISIBLE_CHANCE, VISIBLE_TURNS = 0.001, 0.01


def chance(value: float, places: int = 1) -> Text:
    """For a game that is still open, so it is never rounded to none or to all."""
    least = 10 ** -(places + 2)
    if value < least / 2:
        return say("under {chance}", chance=percent(least, places))
    if value >= 1 - least / 2:
        return say("over {chance}", chance=percent(1 - least, places))
    return percent(value, places)
