"""How a game is offered, explained and ranked. The cogs that read this name no game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.community.standings import Order, PlayerStats
from bot.engine.settings import Settings
from bot.games.contract import Seat
from bot.text.messages import Text
from cogs.common.cards.components import Button, Style
from cogs.common.cards.custom_id import CustomId

OVERVIEW = "start"  # The first help screen's topic.


class ShowHelp(CustomId, frozen=True):
    prefix = "help"
    topic: str


class HelpScreen(NamedTuple):
    title: Text
    text: Callable[[Settings], Text]
    game: str = ""  # The one that it is about, which `/help` fills in.


class WayIn(NamedTuple):
    """A button that starts a game at once."""

    label: Text
    custom_id: CustomId
    needs_company: bool = False

    @property
    def button(self) -> Button:
        return Button(self.label, self.custom_id, Style.primary)


class Invitation(NamedTuple):
    """Something that another person has opened here, and that the asker may take up."""

    text: Text
    button: Button
    heading: Text  # Of the list that it is in.


class Ranking(NamedTuple):
    title: Text
    footer: Text
    entry: Callable[[Any], Text]  # Of a player's `Totals`, or of their `Skill`.


class Guide(NamedTuple):
    name: str  # In standings and commands.
    title: Text
    pitch: Text  # The game in a line, for a stranger.
    ways_in: Sequence[WayIn]
    screens: Mapping[str, HelpScreen]  # By topic, which buttons and commands hold.
    start_command: str
    how_it_ranks: Text
    rankings: Mapping[Order, Ranking]
    stats: Callable[[PlayerStats], Sequence[Text]]  # Empty, if there is nothing to tell.
    stats_buttons: Sequence[Button] = ()


class DiceGuide(NamedTuple):
    """What `/fair` says of a game."""

    how_to_sit_down: Callable[[Any, Seat], Text | None]  # In this state, if they can.
    seed_is_kept: Text  # While it is being played: until when.
    earlier_record: Text  # Introduces the last record while play goes on.
    last_record: Text
