"""A knockout's rounds by name."""

from bot.text.messages import say_as

ROUNDS = (  # By how many come after it.
    say_as("round", "Final"),
    say_as("round", "Semi-finals"),
    say_as("round", "Quarter-finals"),
    say_as("round", "Round of 16"),
    say_as("round", "Round of 32"),
    say_as("round", "Round of 64"),
)
