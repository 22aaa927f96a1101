"""Ends the seasons that are due, posts the news of that, and answers `/records`."""

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES, may_pass
from bot.app.send_queue import Urgency
from bot.community import bests, seasons, tournaments
from bot.engine.outbox import TryLater
from bot.games.refusal import Refused
from bot.text.languages import Language
from bot.text.messages import say
from cogs.common.base.champions import end_of_season
from cogs.common.base.cog import DicehallCog, guides, realm_of
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.interactions.locales import default_language, is_community
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.boards import live_boards
from cogs.seasons.bests_card import BestsPage, bests_card
from data.database import Unavailable
from data.outbox import Entry

CHECK_SECONDS = 10


class SeasonsCog(DicehallCog):
    custom_ids = (BestsPage,)

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._guides = guides(bot)
        self._check_at = 0.0
        self._is_checking = False
        bot.engine.outbox.handlers["tell season"] = self._post

    @app_commands.command(description=locale_str("See this server's records and past champions"))
    async def records(self, interaction: Interaction) -> None:
        first = BestsPage(0, default_language(interaction))
        await reply_to(interaction).send(await self._card(interaction, first))

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        assert isinstance(pressed, BestsPage)
        await reply_to(interaction).update(await self._card(interaction, pressed))

    def on_tick(self, now: float) -> None:
        if now >= self._check_at and not self._is_checking and self.bot.clock.all_connected:
            self._check_at, self._is_checking = now + CHECK_SECONDS, True
            self.bot.spawn(self._check())

    async def _card(self, interaction: Interaction, page: BestsPage) -> Card:
        engine, realm = self.bot.engine, realm_of(interaction)
        if not realm:
            raise Refused(say("Records belong to a server, so use `/records` in one."))
        past = await seasons.with_champions(engine, realm)
        card = bests_card(
            page,
            await bests.of_server(engine, realm, await self.settings(interaction)),
            past,
            await seasons.titles(engine, realm, page.of(past)),
            self._guides,
            await seasons.ends_at(engine, realm),
            await tournaments.honours(engine, realm),
        )
        return card.public_in(await self.public_language(interaction, page.language))

    async def _check(self) -> None:
        engine = self.bot.engine
        try:
            await seasons.end_those_due(engine)
            await engine.outbox.work_off("tell season")
        except Unavailable:
            pass  # The timer loop reports it, and all of this is still due.
        finally:
            self._is_checking = False

    async def _post(self, news: Entry) -> None:
        """The outbox's handler."""
        engine, realm, season = self.bot.engine, news.realm, news.detail
        titles = await seasons.titles(engine, realm, [season])
        card = end_of_season(season, titles, self._guides)
        nonce = f"{realm:x}:{season}"  # So that Discord drops a post that is repeated.
        has_champions = bool(titles.champions)
        for channel_id in await seasons.channels_for(
            engine, realm, season, has_champions=has_champions
        ):
            post = card.public_in(await self._language_of(realm, channel_id))
            try:
                await live_boards(self.bot).messages.post(channel_id, post, Urgency.TIDYING, nonce)
                return
            except DISCORD_FAILURES as error:
                if may_pass(error):
                    raise TryLater from None

    async def _language_of(self, realm: int, channel_id: int) -> Language:
        engine, guild = self.bot.engine, self.bot.get_guild(realm)
        if guild and is_community(guild):
            default = guild.preferred_locale.value
        else:
            default = await seasons.last_language(engine, realm, channel_id)
        return (await engine.settings.of(realm)).public_language(default)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(SeasonsCog(bot))
