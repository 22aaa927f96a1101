"""The parts that every game's board has."""

from collections.abc import Sequence
from typing import Any

from bot.engine.request import Outcome
from bot.text.markup import italic
from bot.text.messages import Text, say

RESEEDED = say("♻️ The bot was restored from a backup. Play goes on from here with a new dice hash.")


def dice_picture(faces: Sequence[str], rolled: Sequence[int], sides: int = 6) -> str:
    """A heading, which is how Discord makes emojis large inside an embed."""
    shown = (faces[face - 1] if sides <= len(faces) else f"🎲 {face}" for face in rolled)
    return f"# {' '.join(shown)}"


def opening_lines(outcome: Outcome[Any, Any]) -> list[Text]:
    return [RESEEDED] if outcome.reseeded else []


def closing_lines(outcome: Outcome[Any, Any]) -> list[Text]:
    """On every board, since a button overwrites the one that first showed the hash."""
    if seed_hash := outcome.after.seed_hash:
        return ["", italic(say("Dice hash, for /fair: {hash}", hash=seed_hash))]
    return ["", italic(say("Check the dice with /fair."))] if outcome.after.row.version else []
