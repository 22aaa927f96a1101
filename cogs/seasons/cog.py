"""Ends the seasons that are due, posts the news of that, and answers `/records`."""

from discord import app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, may_pass
from bot.app.send_queue import Urgency
from bot.community import bests, seasons
from bot.games.refusal import Refused
from bot.text.languages import Language
from bot.text.messages import say
from cogs.common.base.champions import end_of_season
from cogs.common.base.cog import DicehallCog, guides, realm_of
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.interactions.locales import default_language, is_community
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.channel import Channel
from cogs.seasons.records_card import RecordsPage, records_card
from data.database import Unavailable
from data.seasons import News

CHECK_SECONDS = 10


class SeasonsCog(DicehallCog):
    custom_ids = (RecordsPage,)

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._guides = guides(bot)
        self._check_at = 0.0
        self._is_checking = False

    @app_commands.command(description=locale_str("See this server's records and past champions"))
    async def records(self, interaction: Interaction) -> None:
        first = RecordsPage(0, default_language(interaction))
        await reply_to(interaction).send(await self._card(interaction, first))

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        assert isinstance(pressed, RecordsPage)
        await reply_to(interaction).update(await self._card(interaction, pressed))

    def on_tick(self, now: float) -> None:
        if now >= self._check_at and not self._is_checking and self.bot.clock.all_connected:
            self._check_at, self._is_checking = now + CHECK_SECONDS, True
            self.bot.spawn(self._check())

    @commands.Cog.listener()
    async def on_season_ended(self) -> None:
        """By an admin, who should not have to wait for the news."""
        self._check_at = 0
        self.on_tick(self.bot.clock.now())

    async def _card(self, interaction: Interaction, page: RecordsPage) -> Card:
        engine, realm = self.bot.engine, realm_of(interaction)
        if not realm:
            raise Refused(say("Records belong to a server, so use `/records` in one."))
        past = await seasons.with_champions(engine, realm)
        card = records_card(
            page,
            await bests.of_server(engine, realm, await self.settings(interaction)),
            past,
            await seasons.titles(engine, realm, page.of(past)),
            self._guides,
            await seasons.ends_at(engine, realm),
        )
        return card.public_in(await self.public_language(interaction, page.language))

    async def _check(self) -> None:
        engine = self.bot.engine
        try:
            await seasons.end_those_due(engine)
            for news in await seasons.news_due(engine):
                await seasons.tell(engine, news, self._post)
        except Unavailable:
            pass  # The timer loop reports it, and all of this is still due.
        finally:
            self._is_checking = False

    async def _post(self, news: News) -> bool:
        engine, (realm, season) = self.bot.engine, news[:2]
        titles = await seasons.titles(engine, realm, [season])
        card = end_of_season(season, titles, self._guides)
        nonce = f"{realm:x}:{season}"  # So that Discord drops a post that is repeated after a kill.
        places = await seasons.channels_for(engine, news, has_champions=bool(titles.champions))
        for channel_id in places:
            post = card.public_in(await self._language_of(news, channel_id))
            try:
                await Channel(self.bot, channel_id).post(post, Urgency.TIDYING, nonce)
            except DISCORD_FAILURES as error:
                if may_pass(error):
                    return False
            else:
                break
        return True

    async def _language_of(self, news: News, channel_id: int) -> Language:
        engine, guild = self.bot.engine, self.bot.get_guild(news.realm)
        if guild and is_community(guild):
            default = guild.preferred_locale.value
        else:
            default = await seasons.last_language(engine, news, channel_id)
        return (await engine.settings.of(news.realm)).public_language(default)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(SeasonsCog(bot))
