"""The parts that every game's board has."""

from collections.abc import Sequence
from typing import Any

from bot.engine.request import Outcome

RESEEDED = "♻️ The bot was restored from a backup. Play goes on from here with a new dice hash."


def picture(faces: Sequence[str], rolled: Sequence[int], sides: int = 6) -> str:
    """A heading, which is how Discord makes emojis large inside an embed."""
    shown = (faces[face - 1] if sides <= len(faces) else f"🎲 {face}" for face in rolled)
    return f"# {' '.join(shown)}"


def opening_lines(outcome: Outcome[Any, Any]) -> list[str]:
    return [RESEEDED] if outcome.reseeded else []


def closing_lines(outcome: Outcome[Any, Any]) -> list[str]:
    """On every board, since a button overwrites the one that first showed the hash."""
    if seed_hash := outcome.after.seed_hash:
        return ["", f"*Dice hash, for /fair: {seed_hash}*"]
    return ["", "*Check the dice with /fair.*"] if outcome.after.row.version else []
