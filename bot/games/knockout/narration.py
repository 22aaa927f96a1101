"""A knockout's rounds by name."""

from bot.text.messages import Text, say_as

ROUNDS = (
    say_as("round", "Final"),
    say_as("round", "Semi-finals"),
    say_as("round", "Quarter-finals"),
)


def round_name(rounds_left: int) -> Text:
    if rounds_left < len(ROUNDS):
        return ROUNDS[rounds_left]
    return say_as("round", "Round of {players}", players=2 ** (rounds_left + 1))
