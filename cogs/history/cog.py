"""`/history`."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.community import history
from bot.games.pig import PIG
from cogs.common.base.cog import PRIVATE, DicehallCog, realm_of, require_person
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import person
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.history.card import TurnPage, history_card
from data.games import Person
from data.past_games import Bookmark


class HistoryCog(DicehallCog):
    custom_ids = (TurnPage,)

    @property
    def is_hosted(self) -> bool:
        return PIG.name not in self.bot.not_hosted

    @app_commands.command(
        description=locale_str("Privately look back on your games of Pig and parties"),
        extras=PRIVATE,
    )
    @app_commands.describe(player=locale_str("Only your games against this person"))
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        if player:
            require_person(player)
        opponent = person(player) if player and player.id != interaction.user.id else None
        await reply_to(interaction).send(await self._card(interaction, opponent), private=True)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        assert isinstance(pressed, TurnPage)
        opponent = Person(pressed.opponent_id, None) if pressed.opponent_id else None
        bookmark = Bookmark(pressed.log_id, pressed.to == "newer")
        await reply_to(interaction).update(await self._card(interaction, opponent, bookmark))

    async def _card(
        self, interaction: Interaction, opponent: Person | None, bookmark: Bookmark | None = None
    ) -> Card:
        engine, asker = self.bot.engine, interaction.user
        opponent_id = (opponent and opponent.id) or 0
        page = await history.page(engine, realm_of(interaction), asker.id, opponent_id, bookmark)
        return history_card(page, person(asker), opponent, self.bot.config.keep_days)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(HistoryCog(bot))
