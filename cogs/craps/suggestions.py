"""What is suggested while a bet's name is typed: each a label, and the value that it stands for."""

from collections.abc import Sequence
from typing import TypeAlias

from discord.app_commands import Choice

from bot.games.craps import spelling
from bot.games.craps.betting import NOT_IN_A_CONTEST
from bot.games.craps.labels import chips, label, title_of
from bot.games.craps.state import Wager
from bot.text.languages import Language
from bot.text.messages import Text, concat, english, render
from cogs.common.cards.fitting import clipped
from cogs.craps.menus import MENU_LIMIT, about

Choices: TypeAlias = list[Choice[str]]
Languages: TypeAlias = Sequence[Language]
"""That a name may be typed in. The labels are in the first."""

CHOICE_LIMIT = 100


def bets(typed: str, languages: Languages, *, in_contest: bool) -> Choices:
    left_out = NOT_IN_A_CONTEST if in_contest else ()
    names = [name for name in spelling.nearest(typed, *languages) if name not in left_out]
    return [
        _choice(concat(title_of(name), " · ", about(name)), name, languages[0])
        for name in names[:MENU_LIMIT]
    ]


def to_press(typed: str, wagers: Sequence[Wager], languages: Languages) -> Choices:
    return _own(typed, [wager for wager in wagers if not wager.number], languages)[:MENU_LIMIT]


def to_remove(typed: str, wagers: Sequence[Wager], languages: Languages) -> Choices:
    """Everything comes first only if that is what is being typed, since one tap sends it."""
    removable = [wager for wager in wagers if wager.is_removable]
    own = _own(typed, removable, languages)[: MENU_LIMIT - 1]
    everything = _choice(spelling.EVERYTHING, english(spelling.EVERYTHING), languages[0])
    if spelling.begins_everything(typed, *languages):
        return [everything, *own]
    return [*own, everything] if own else []


def _own(typed: str, wagers: Sequence[Wager], languages: Languages) -> Choices:
    return [
        _choice(chips(wager), english(label(wager)), languages[0])
        for name in spelling.nearest(typed, *languages)
        for wager in wagers
        if wager.name == name
    ]


def _choice(text: Text, value: str, language: Language) -> Choice[str]:
    return Choice(name=render(clipped(text, CHOICE_LIMIT), language), value=value)
