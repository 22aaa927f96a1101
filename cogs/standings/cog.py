"""`/leaderboard` and `/stats`."""

from collections.abc import Sequence

import discord
import msgspec
from discord import app_commands

from bot.app.client import Dicehall
from bot.games.contract import Refused
from cogs.common.card import Card
from cogs.common.cog import DicehallCog, channel_of, realm_of, require_person
from cogs.common.people import name_of
from cogs.common.reply import Interaction, reply_to
from cogs.standings import views as boards
from cogs.standings.views import PAGE, GameName, LeaderboardScope, Order, Page
from data import games, standings
from data.standings import WHOLE_REALM, Scope, Skill, Totals


class StandingsCog(DicehallCog):
    prefixes = ("top",)

    @app_commands.command(description="See who is ahead")
    @app_commands.describe(
        game="Default: the one last played in this channel",
        scope="Default: the whole server",
        by="How to rank Pig (default wins)",
        season="An earlier season's number",
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        game: GameName | None = None,
        scope: LeaderboardScope = "server",
        by: Order = "wins",
        season: int | None = None,
    ) -> None:
        latest = (await self.settings(interaction)).season
        if season is not None and not 1 <= season <= latest:
            raise Refused(f"There is no season {season}. The seasons here run from 1 to {latest}.")
        if game == "craps" and by != "wins":
            raise Refused("Craps ranks by net winnings. Rating and accuracy are for Pig.")
        if not game:
            last = await games.played_last(self.bot.db, channel_of(interaction))
            game = "craps" if last == "craps" and by == "wins" else "pig"
        page = Page(game, scope, by, season or latest)
        await reply_to(interaction).send(await self._page(interaction, page))

    @app_commands.command(description="See a player's games, wins, rating and credits")
    @app_commands.describe(player="Default: you")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        user, db = player or interaction.user, self.bot.db
        require_person(user)
        if user.id != interaction.user.id and not interaction.guild_id:
            raise Refused("Outside a server, stats are each player's own. Try `/leaderboard`.")
        settings = await self.settings(interaction)
        scope = Scope(realm_of(interaction), settings.season)
        totals = await standings.of_player(db, scope, user.id)
        skill = await standings.skill_of(db, scope, user.id)
        wallet = await self.wallet(interaction, user)
        await reply_to(interaction).send(boards.stats(name_of(user), totals, skill, wallet))

    async def press(self, interaction: Interaction, words: list[str]) -> None:
        page = msgspec.convert(words[1:], Page, strict=False)
        await reply_to(interaction).update(await self._page(interaction, page))

    async def _page(self, interaction: Interaction, page: Page) -> Card:
        if not interaction.guild_id:
            page = page._replace(scope="channel")  # The rest of this realm is strangers' DMs.
        channel_id = channel_of(interaction) if page.scope == "channel" else WHOLE_REALM
        db, scope = self.bot.db, Scope(realm_of(interaction), page.season, channel_id)
        span = (page.number * PAGE, PAGE + 1)
        entries: Sequence[tuple[str, Totals | Skill]]
        if page.by == "wins":
            entries = await standings.ranking(db, scope, page.game, *span)
        else:
            entries = await standings.skill_ranking(db, scope, page.game, page.by, *span)
        return boards.leaderboard(page, entries, (await self.settings(interaction)).season)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(StandingsCog(bot))
