"""`/leaderboard` and `/stats`."""

from contextlib import suppress
from typing import get_args

import discord
from discord import app_commands
from discord.app_commands import locale_str
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.community import career, standings, tournaments
from bot.community.standings import Area, Order
from bot.games.refusal import Advice, Refused
from bot.text.lists import all_of
from bot.text.messages import say
from bot.workers.turns import Turns
from cogs.common.base.cog import (
    DicehallCog,
    address_of,
    channel_of,
    guides,
    offer_choices,
    realm_of,
    require_person,
)
from cogs.common.base.offer import Offer
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import name_of
from cogs.common.interactions.locales import default_language
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.standings import views
from cogs.standings.rating_chart import rating_chart
from cogs.standings.views import Page

ADVICE: Advice = {standings.Remedy.SEE_THE_LEADERBOARD: say("Try `/leaderboard`.")}


class StandingsCog(DicehallCog):
    custom_ids = (Page,)
    advice = ADVICE

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._guides = guides(bot)
        self._charts = Turns(at_once=1, most_people=32)
        offer_choices(self.leaderboard, "game", self._guides)
        offer_choices(self.leaderboard, "by", [by for by in get_args(Order) if self._ranked(by)])

    @app_commands.command(description=locale_str("See who is ahead"))
    @app_commands.describe(
        game=locale_str("Default: the one last played in this channel"),
        scope=locale_str("Default: the whole server"),
        by=locale_str("How to rank Pig (default wins)"),
        season=locale_str("An earlier season's number"),
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        game: str | None = None,
        scope: Area = "server",
        by: Order = "wins",
        season: int | None = None,
    ) -> None:
        season = await standings.season_named(self.bot.engine, realm_of(interaction), season)
        game = await self._game_to_rank(interaction, game, by)
        page = Page(game, scope, by, season, 0, default_language(interaction))
        await reply_to(interaction).send(await self._card(interaction, page))

    @app_commands.command(
        description=locale_str("See a player's profile: rating, results and how well they decide")
    )
    @app_commands.describe(
        player=locale_str("Default: you"), season=locale_str("An earlier season's number")
    )
    async def stats(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        season: int | None = None,
    ) -> None:
        asker, user = interaction.user, player or interaction.user
        require_person(user)
        engine, realm = self.bot.engine, realm_of(interaction)
        season = await standings.season_named(engine, realm, season)
        by_game = await standings.stats(engine, realm, season, user.id, asker.id)
        settings, public = await self.settings(interaction), await self.public_language(interaction)
        reply, chart = reply_to(interaction), None
        skill = next((by_game[game].skill for game in self._ranked("rating")), None)
        if skill and (curve := await career.rating_curve(engine, realm, user.id, season, skill)):
            with suppress(Refused):  # Too many are being drawn, and the figures need not wait.
                async with self._charts.take(asker.id):
                    chart = await rating_chart(self.bot, curve, reply.language_of(public))
        titles = await tournaments.titles_of(engine, realm, user.id)
        card = views.stats(name_of(user), self._guides, by_game, season, settings, chart, titles)
        await reply.send(card.public_in(public))

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        match pressed:
            case Page(game, by=by) if game in self._ranked(by):
                await reply_to(interaction).update(await self._card(interaction, pressed))
            case _:
                await super().press(interaction, pressed)

    def _ranked(self, by: Order) -> list[str]:
        return [name for name, guide in self._guides.items() if by in guide.rankings]

    async def _game_to_rank(self, interaction: Interaction, named: str | None, by: Order) -> str:
        ranked = self._ranked(by)
        if named and named not in ranked:
            how = self._guides[named].how_it_ranks
            games = all_of([self._guides[name].title for name in ranked])
            # Translators: {how} is a sentence, such as "Craps ranks by net winnings."
            raise Refused(say("{how} Rating and accuracy are for {games}.", how=how, games=games))
        if named:
            return named
        engine, off = self.bot.engine, (await self.settings(interaction)).games_off
        played = await standings.played_last(engine, channel_of(interaction))
        return next((g for g in (*played, *ranked) if g in ranked and g not in off), ranked[0])

    async def _card(self, interaction: Interaction, page: Page) -> Card:
        place = address_of(interaction, page.game)
        page = replace(page, area=standings.visible_area(place.realm, page.area))
        excerpt = await standings.ranking(
            self.bot.engine, place, page.area, page.season, page.by, page.rows, interaction.user.id
        )
        offer = await Offer.to(interaction)
        may_play = bool(offer.buttons(self._guides[page.game]))
        card = views.leaderboard(page, self._guides, excerpt, offer.settings, may_play=may_play)
        return card.public_in(await self.public_language(interaction, page.language))


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(StandingsCog(bot))
