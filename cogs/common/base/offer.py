"""The games that can be started in one place by one person, and the buttons that start them."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from bot.engine.admission import Limits
from bot.engine.settings import NOWHERE, Remedy, Settings, switched_off
from bot.games.catalog import GAMES
from bot.text.markup import channel_links, sentences
from bot.text.messages import Text, say
from cogs.common.base.cog import COMMON_ADVICE, address_of, guides, limits_of, realm_of
from cogs.common.base.guide import Guide
from cogs.common.cards.components import Button
from cogs.common.interactions.permissions import has_no_company
from cogs.common.interactions.reply import Interaction
from data.games import Address


class Offer(NamedTuple):
    guides: Mapping[str, Guide]
    settings: Settings
    place: Address  # Of no particular game.
    has_company: bool = True
    limits: Limits = Limits()

    @classmethod
    async def to(cls, interaction: Interaction) -> Self:
        bot = interaction.client
        settings = await bot.engine.settings.of(realm_of(interaction))
        place, has_company = address_of(interaction, ""), not has_no_company(interaction)
        return cls(guides(bot), settings, place, has_company, await limits_of(interaction))

    def why_not(self, name: str) -> Text | None:
        """If the game is not for them, in whichever channel."""
        if name in self.settings.games_off:
            return switched_off(GAMES[name])
        return self.limits.why_not(GAMES.get(name))

    @property
    def games(self) -> list[Guide]:
        """Whether or not this is a channel for them."""
        return [
            guide
            for guide in self.guides.values()
            if not self.why_not(guide.name)
            and (self.has_company or not all(way.needs_company for way in guide.ways_in))
        ]

    @property
    def where(self) -> list[Text]:
        """If games are not allowed everywhere."""
        if not self.games:
            return [reason for name in self.guides if (reason := self.why_not(name))][:1]
        channels = self.settings.listed_channels
        if self.settings.channels and not channels:
            return [sentences(NOWHERE, COMMON_ADVICE[Remedy.ALLOW_SOMEWHERE])]
        listed = say("Games are played in {channels}.", channels=channel_links(channels))
        return [listed] if channels else []

    def allows(self, name: str) -> bool:
        return not self.why_not(name) and self.settings.allows(self.place)

    def buttons(self, guide: Guide) -> list[Button]:
        if not self.allows(guide.name):
            return []
        return [way.button for way in guide.ways_in if self.has_company or not way.needs_company]

    @property
    def rows(self) -> list[list[Button]]:
        """A game with several ways in has a row of its own, and the others share one."""
        own = [self.buttons(guide) for guide in self.games if len(guide.ways_in) > 1]
        rest = (self.buttons(guide) for guide in self.games if len(guide.ways_in) == 1)
        return [*own, [button for buttons in rest for button in buttons]]
