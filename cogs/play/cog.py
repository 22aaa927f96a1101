"""`/play`, and the welcome."""

from contextlib import suppress

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.app.client import Dicehall
from bot.app.failures import DISCORD_FAILURES
from bot.app.send_queue import Urgency
from bot.community import housekeeping
from bot.engine.view import AnyView
from bot.places import lookup
from cogs.common.base.cog import PRIVATE, DicehallCog, dicehall_cogs, guides
from cogs.common.base.offer import Offer
from cogs.common.cards.people import names_in, person
from cogs.common.interactions.locales import is_community
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.boards import live_boards
from cogs.play.cards import GAMES_LISTED, Unfinished, play_card, welcome_card
from data.games import Address, Person

JUST_JOINED_SECONDS = 3600
JOININGS_REMEMBERED = 1024


class PlayCog(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._welcomed: FIFOCache[str, None] = FIFOCache(JOININGS_REMEMBERED)

    @app_commands.command(
        description=locale_str("Start a game with one press, or go back to one of yours"),
        extras=PRIVATE,
    )
    async def play(self, interaction: Interaction) -> None:
        bot, offer, who = self.bot, await Offer.to(interaction), person(interaction.user)
        views = await lookup.unfinished(bot.places, who, offer.place)
        views = [view for view in views if view.row.game not in offer.settings.games_off]
        # However many there are, since nothing else may tell them.
        waiting = [v for v in views if v.row.is_slow and await bot.engine.awaits_roll(v, who)]
        chosen = [*waiting, *(view for view in views if view not in waiting)]
        listed = [await self._entry(v, who) for v in chosen[: max(GAMES_LISTED, len(waiting))]]
        cogs = reversed(dicehall_cogs(bot))  # So that a tournament comes before challenges.
        invitations = [each for cog in cogs for each in await cog.invitations(interaction)]
        card = play_card(offer, invitations, listed, len(views) - len(listed))
        await reply_to(interaction).send(card, private=True)

    async def _entry(self, view: AnyView, who: Person) -> Unfinished:
        engine, name = self.bot.engine, names_in(view.roster)
        game, board = engine.catalog[view.row.game], await self.bot.places.board_of(view.row.id)
        company = [
            name(seat)
            for seat, other in view.roster.items()
            if other.id != who.id and game.is_seated(view.state, seat)
        ]
        board_id = board.message_id if board else None
        return Unfinished(
            view.row, game.title, company, board_id, await engine.awaits_roll(view, who)
        )

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.bot.spawn(self._welcome(guild))

    async def _welcome(self, guild: discord.Guild) -> None:
        channel, joined = guild.system_channel, guild.me and guild.me.joined_at
        if not (channel and joined and channel.permissions_for(guild.me).send_messages):
            return
        # Discord may repeat the event, at once or long after the bot has settled in.
        if (joining := f"{guild.id:x}:{int(joined.timestamp()):x}") in self._welcomed:
            return
        self._welcomed[joining] = None
        is_old = self.bot.clock.now() - joined.timestamp() > JUST_JOINED_SECONDS
        if is_old and await housekeeping.has_been_played_in(self.bot.engine, guild.id):
            return
        settings = await self.bot.engine.settings.of(guild.id)
        card = welcome_card(Offer(guides(self.bot), settings, Address(channel.id, "", guild.id)))
        default = guild.preferred_locale.value if is_community(guild) else "en"
        card = card.public_in(settings.public_language(default))
        with suppress(*DISCORD_FAILURES):  # It has been logged, and `/play` still works.
            await live_boards(self.bot).messages.post(channel.id, card, Urgency.TIDYING, joining)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(PlayCog(bot))
