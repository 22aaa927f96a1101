"""What is suggested while a bet's name is typed: each a label, and the value that it stands for."""

from collections.abc import Sequence

from bot.games.craps import spelling
from bot.games.craps.labels import chips, label, title_of
from bot.games.craps.state import Wager
from bot.text.messages import Text, concat, english, say_as
from cogs.craps.menus import MENU_LIMIT, about


def bets(typed: str) -> list[tuple[Text, str]]:
    names = spelling.nearest(typed)[:MENU_LIMIT]
    return [(concat(title_of(name), " · ", about(name)), name) for name in names]


def to_press(typed: str, wagers: Sequence[Wager]) -> list[tuple[Text, str]]:
    return _own(typed, [wager for wager in wagers if not wager.number])[:MENU_LIMIT]


def to_remove(typed: str, wagers: Sequence[Wager]) -> list[tuple[Text, str]]:
    """Everything comes first only if that is what is being typed, since one tap sends it."""
    own = _own(typed, [wager for wager in wagers if wager.is_removable])[: MENU_LIMIT - 1]
    everything = (say_as("bets", "everything"), spelling.EVERYTHING)
    if len(typed) > 1 and spelling.EVERYTHING.startswith(typed.strip().casefold()):
        return [everything, *own]
    return [*own, everything] if own else []


def _own(typed: str, wagers: Sequence[Wager]) -> list[tuple[Text, str]]:
    return [
        (chips(wager), english(label(wager)))
        for name in spelling.nearest(typed)
        for wager in wagers
        if wager.name == name
    ]
