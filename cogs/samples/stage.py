"""A made-up server at its limits, whose players have the longest names."""

from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.engine import AnyOutcome
from bot.engine.request import Request
from bot.engine.settings import RANGES
from bot.games.contract import AnyGame
from bot.games.knockout import MOST_PLAYERS
from bot.games.party.state import MAX_PLAYERS
from bot.text.names import NAME_LENGTH
from cogs.common.base.game_cog import game_cogs
from cogs.common.base.guide import Invitation
from cogs.common.cards.card import Card
from data import realms
from data.games import Address, Person

LONG_ID = 2**62  # As long as any of Discord's.
REALM = LONG_ID
MOST = RANGES["max_bet"][1]
# Each underscore is escaped, and so counts twice.
CROWD = [
    Person(LONG_ID + number, f"Player_{number + 1}".ljust(NAME_LENGTH, "_"), f"player{number}")
    for number in range(MOST_PLAYERS)
]
PEOPLE = CROWD[:MAX_PLAYERS]


class Stage:
    def __init__(self, bot: Dicehall) -> None:
        self.bot = bot
        self.cards: defaultdict[str, list[Card]] = defaultdict(list)  # Candidates, by kind.
        self.invitations: list[Invitation] = []  # For `/play`.
        self._channel_id = LONG_ID

    async def set_up(self) -> None:
        await self.bot.engine.settings.update(
            REALM,
            lambda old: replace(old, max_bet=MOST, starting_credits=MOST, season_length="month"),
            lambda *_: [realms.touch(REALM, self.bot.clock.now())],
        )

    def show(self, kind: str, *cards: Card | None) -> None:
        self.cards[kind] += filter(None, cards)

    def show_board(self, kind: str, outcome: AnyOutcome) -> None:
        presenter = game_cogs(self.bot)[outcome.after.row.game].presenter
        self.show(kind, presenter.board(outcome, True))

    def address(self, game: str) -> Address:
        return Address(self._channel_id, game, REALM)

    def move_to_a_new_channel(self) -> None:
        self._channel_id += 1

    async def play(self, game: AnyGame, who: Person | None, action: Any, **more: Any) -> AnyOutcome:
        request = Request(self.address(game.name), who, **more)
        return await self.bot.places.play(game, request, action)
