"""The parts that every game's board has."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from bot.engine.view import View
from bot.games.contract import AnyGame, Measure, Names
from bot.text.markup import code, dotted, lines, small
from bot.text.messages import Adjusted, Text, concat, say

Emojis: TypeAlias = Mapping[str, str]

HASH_DIGITS = 12
PLAIN_FACES = "⚀⚁⚂⚃⚄⚅"
DICE_ACROSS = 8  # Which fit across a phone.
LATIN_ACROSS, OTHERS_ACROSS = 33, 27  # Letters, of a score.
THROWS_SHOWN = 3  # Of several dice each, which is what fits across a phone.
BAR_STEPS = 10  # An emoji draws two.
PLAIN_STEPS = str.maketrans("bre", "█▒·")  # Banked, at risk and empty, as in the emojis' names.
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def pictured(emojis: Emojis, names: Sequence[str], between: str = "") -> str | None:
    """None until all of these emojis have been uploaded."""
    try:
        return between.join(map(emojis.__getitem__, names))
    except KeyError:
        return None


def dice_row(emojis: Emojis, faces: Sequence[int], sides: int = 6, at_once: int = 1) -> Text:
    """A heading, which is how Discord makes emojis large. Dice thrown `at_once` stay together."""
    if sides > len(PLAIN_FACES):
        return concat("### 🎲 ", dotted(*faces))
    pictures = pictured(emojis, [f"die{face}" for face in faces], " ")
    shown = pictures.split() if pictures else [PLAIN_FACES[face - 1] for face in faces]
    if at_once > 1:
        throws = ["".join(shown[at : at + at_once]) for at in range(0, len(shown), at_once)]
        return f"# {' · '.join(throws[-THROWS_SHOWN:])}"
    return f"# {' '.join(shown)}"


def score_bar(emojis: Emojis, score: int, turn_total: int, target: int) -> str:
    banked = min(BAR_STEPS, max(score > 0, BAR_STEPS * score // target))
    at_risk = max(turn_total > 0, BAR_STEPS * (score + turn_total) // target - banked)
    names, plain = _bar(banked, min(at_risk, BAR_STEPS - banked))
    return pictured(emojis, names) or plain


@cache
def _bar(banked: int, at_risk: int) -> tuple[list[str], str]:
    """The names of its emojis, and how it is written without them."""
    steps = ("b" * banked + "r" * at_risk).ljust(BAR_STEPS, "e")
    names = [f"bar{steps[start : start + 2]}" for start in range(0, BAR_STEPS, 2)]
    return names, f"`{steps.translate(PLAIN_STEPS)}`"


def unbroken(score: Text) -> Text:
    """If it is too long for a phone's line, its figures in brackets go to the next together."""

    def adjust(words: str) -> str:
        if len(words) - words.count("*") <= (LATIN_ACROSS if words.isascii() else OTHERS_ACROSS):
            return words
        name, bracket, figures = words.rpartition("(")
        return name + bracket + figures.replace(" ", "\N{NO-BREAK SPACE}")

    return Adjusted(score, adjust)


def score_with_bar(score: Text, bar: str) -> Text:
    """Beside its bar, a score would break across a phone's lines for all but the shortest names."""
    return lines(unbroken(score), small(bar))


def new_best(measure: Measure, value: int, name: Text) -> Text:
    return say(
        "🏅 New server record for {name}! {record}: **{figure}**",
        name=name,
        record=measure.title,
        figure=measure.figure(value),
    )


def new_bests(game: AnyGame, current: View[Any], name: Names) -> list[Text]:
    return [new_best(game.measures[f.measure], f.value, name(f.seat)) for f in current.new_bests]


def dice_hash(seed_hash: str | None) -> Text:
    if seed_hash:
        return say("dice hash {hash}", hash=seed_hash[:HASH_DIGITS])
    return say("`/fair` checks the dice")  # It ended before endings kept their hash.


def dice_note(current: View[Any], is_a_result: bool) -> list[Text]:
    """A result names its hash. One that changed without a word would look like cheating."""
    told = [dice_hash(current.row.ended_hash or current.seed_hash)] * is_a_result
    if current.restarted and current.is_running:
        told.append(say("the bot restarted, so `/fair` has a new hash"))
    elif current.restarted and current.row.dice_rolled:  # Or else it names the seed before.
        told.append(say("new hash since the bot restarted"))
    return told


def whole_hash(current: View[Any]) -> list[Text]:
    """For a private menu, while the game runs."""
    if not current.seed_hash:
        return []
    about = say("To check the dice later with `/fair`, keep their hash:")
    return [small(concat(about, " ", code(current.seed_hash)))]
