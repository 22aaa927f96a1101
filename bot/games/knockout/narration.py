"""A knockout's rounds by name, and why someone is out of it."""

from bot.games.tournament.state import Exit
from bot.text.messages import Text, concat, say_as

ROUNDS = (  # By how many come after it.
    say_as("round", "Final"),
    say_as("round", "Semi-finals"),
    say_as("round", "Quarter-finals"),
    say_as("round", "Round of 16"),
    say_as("round", "Round of 32"),
    say_as("round", "Round of 64"),
)
WHY_OUT: dict[Exit, Text] = {
    "withdrew": say_as("why out", "withdrew"),
    "disqualified": say_as("why out", "disqualified"),
    "unready": say_as("why out", "not ready"),
    "absent": say_as("why out", "missed two turns"),
}


def with_why(name: Text, why: Exit) -> Text:
    return concat(name, " (", WHY_OUT[why], ")")
