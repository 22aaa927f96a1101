"""`/admin`: a server's settings, credits and standings."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, locale_str
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.community import admin, admin_log, seasons
from bot.engine import AnyOutcome
from bot.engine.settings import AUTO, Remedy, SeasonLength, Settings
from bot.games.craps import CRAPS
from bot.games.refusal import Advice, Refused
from bot.text.catalogues import all_languages
from bot.text.markup import sentences
from bot.text.messages import Text, say, say_count
from bot.text.names import shown
from cogs.admin import views
from cogs.common.base.champions import end_of_season
from cogs.common.base.cog import PRIVATE, DicehallCog, guides, realm_of, require_person
from cogs.common.base.game_cog import game_cogs, redraw, redraw_tables, see_off, show_new_balance
from cogs.common.base.options import without_options
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import name_of, person, purse
from cogs.common.interactions.reply import Interaction, reply_to
from data.changes import Change, Reason

ADVICE: Advice = {
    Remedy.NAME_CHANNELS: say("Use `allow_channel` to name the channels where games are allowed."),
    Remedy.ALLOW_ANOTHER: say("Allow another channel first, or use `all_channels`."),
}
CRAPS_OPTIONS = ("craps", *admin_log.CRAPS_NUMBERS)


class AdminCog(DicehallCog):
    custom_ids = (views.EndSeason, views.ClearStandings, views.Cancel)
    advice = ADVICE
    group = app_commands.Group(
        name="admin",
        description=locale_str("Run Dicehall in this server"),
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        names = {AUTO: AUTO} | {language.code: language.name for language in all_languages()}
        choices = [app_commands.Choice(name=name, value=code) for code, name in names.items()]
        app_commands.choices(language=choices)(self.configure)
        self._has_craps = CRAPS.name not in bot.not_hosted
        self._credits_stay = [say("Credits stay as they are.")] * self._has_craps
        if not self._has_craps:
            for name in (self.credits.name, self.topup.name, self.configure.name):
                self.group.remove_command(name)
            self.group.add_command(without_options(self.configure, CRAPS_OPTIONS))

    @group.command(
        name="settings", description=locale_str("Show or change the settings"), extras=PRIVATE
    )
    @app_commands.describe(
        turn_seconds=locale_str("Time for a move in new games, from 15 to 86,400"),
        craps=locale_str("Whether Craps can be played. Turning it off settles every table"),
        starting_credits=locale_str("What a new player and a rebuy get"),
        max_bet=locale_str("The most that can go on one bet, odds aside"),
        daily_credits=locale_str("What /craps daily gives before any streak, or 0 for off"),
        rebuys_a_day=locale_str("The most rebuys that a player gets in a day, or -1 for no cap"),
        allow_channel=locale_str("Add a channel to the only ones where games are allowed"),
        disallow_channel=locale_str("Take a channel off that list"),
        all_channels=locale_str("Clear that list, so that games are allowed everywhere"),
        season_length=locale_str("End seasons by themselves, each Monday or each month (UTC)"),
        news_channel=locale_str("Where a season's end is announced"),
        no_news_channel=locale_str("Stop using that channel for news"),
        language=locale_str("The language of public messages. Private ones follow each player's"),
    )
    async def configure(
        self,
        interaction: Interaction,
        turn_seconds: int | None = None,
        craps: bool | None = None,
        starting_credits: int | None = None,
        max_bet: int | None = None,
        daily_credits: int | None = None,
        rebuys_a_day: int | None = None,
        allow_channel: AppCommandChannel | None = None,
        disallow_channel: AppCommandChannel | None = None,
        all_channels: bool = False,
        season_length: SeasonLength | None = None,
        news_channel: AppCommandChannel | None = None,
        no_news_channel: bool = False,
        language: str | None = None,
    ) -> None:
        change = self._authorised(interaction, "settings")
        if allow_channel and allow_channel.type is discord.ChannelType.category:
            raise Refused(say("That is a category. Allow its channels one at a time."))
        if news_channel and no_news_channel:
            raise Refused(say("Give `news_channel` or `no_news_channel`, but not both."))
        if news_channel:
            _require_postable(news_channel)

        def edit(old: Settings) -> Settings:
            new = old.with_numbers(
                turn_seconds=turn_seconds,
                starting_credits=starting_credits,
                max_bet=max_bet,
                daily_credits=daily_credits,
                rebuys_a_day=rebuys_a_day,
            )
            if craps is not None:
                new = new.with_game(CRAPS.name, on=craps)
            if season_length:
                new = replace(new, season_length=season_length)
            if language:
                new = replace(new, language=language)
            if news_channel or no_news_channel:
                new = replace(new, news_channel=news_channel.id if news_channel else None)
            if all_channels:
                new = replace(new, channels=())
            if allow_channel:
                new = new.allowing(allow_channel.id)
            return new.disallowing(disallow_channel.id) if disallow_channel else new

        engine, asker, notice = self.bot.engine, person(interaction.user), None
        if await admin.change_settings(engine, change, asker, edit):
            notice = await self._settle_forbidden(change.realm)
            if turn_seconds:
                notice = sentences(
                    notice, say("The new turn time is for games that begin from now on.")
                )
        changes = await admin_log.latest(engine, change.realm, views.CHANGES_SHOWN)
        people = await admin_log.people_in(engine, change.realm, changes) | {
            interaction.user.id: asker
        }
        settings, ends_at = (
            await self.settings(interaction),
            await seasons.ends_at(engine, change.realm),
        )
        barred = await admin.barred_people(engine, change.realm)
        card = views.settings_card(
            settings, ends_at, changes, people, barred, notice, has_craps=self._has_craps
        )
        await reply_to(interaction).send(card, private=True)
        if language:
            await redraw(self.bot, await engine.running_in(change.realm))

    @group.command(description=locale_str("Set a player's balance"), extras=PRIVATE)
    @app_commands.describe(
        player=locale_str("Whose balance"), amount=locale_str("Whole credits, counting any in play")
    )
    async def credits(self, interaction: Interaction, player: discord.User, amount: int) -> None:
        change = self._authorised(interaction, "credits")
        require_person(player)
        wallet = await admin.set_credits(
            self.bot.engine, change, person(interaction.user), person(player), amount
        )
        await reply_to(interaction).tell(
            say("Done: {purse}", purse=purse(shown(name_of(player)), wallet))
        )
        await show_new_balance(self.bot, change.realm, player.id)

    @group.command(
        description=locale_str("Raise everyone who has less to one balance"), extras=PRIVATE
    )
    @app_commands.describe(amount=locale_str("Whole credits, counting any in play"))
    async def topup(self, interaction: Interaction, amount: int) -> None:
        change, engine = self._authorised(interaction, "topup"), self.bot.engine
        raised = await admin.top_up_everyone(engine, change, person(interaction.user), amount)
        settings = await self.settings(interaction)
        await reply_to(interaction).tell(views.topped_up(raised, amount, settings))
        await redraw_tables(self.bot, await engine.running_in(change.realm))

    @group.command(
        description=locale_str("Clear one player's standings for this season"), extras=PRIVATE
    )
    @app_commands.describe(player=locale_str("Whose standings"))
    async def reset(self, interaction: Interaction, player: discord.User) -> None:
        realm = self._authorised(interaction, "reset").realm
        require_person(player)
        season, name = (await self.settings(interaction)).season, shown(name_of(player))
        has_standings = await admin.has_standings(self.bot.engine, realm, season, player.id)
        records = await admin.bests_held(self.bot.engine, realm, player.id)
        if not (has_standings or records):
            raise Refused(views.no_standings(name))
        question = views.reset_question(
            name,
            player.id,
            season,
            self._credits_stay,
            has_standings=has_standings,
            records=records,
        )
        await reply_to(interaction).send(question, private=True)

    @group.command(
        description=locale_str("Keep one person out of this server's games and rankings"),
        extras=PRIVATE,
    )
    @app_commands.describe(
        player=locale_str("Whom to bar, or to let back"),
        barred=locale_str("False lifts the bar (default True)"),
    )
    async def bar(
        self, interaction: Interaction, player: discord.User, barred: bool = True
    ) -> None:
        change, left = self._authorised(interaction, "bar"), list[AnyOutcome]()
        require_person(player)
        try:
            is_new = await admin.set_barred(
                self.bot.engine,
                change,
                person(interaction.user),
                person(player),
                left,
                barred=barred,
            )
        finally:
            see_off(self.bot, left)
        name = shown(name_of(player))
        await reply_to(interaction).tell(views.bar_set(name, barred=barred, is_new=is_new))

    @group.command(
        description=locale_str("Start fresh standings, keeping the old ones"), extras=PRIVATE
    )
    async def season(self, interaction: Interaction) -> None:
        self._authorised(interaction, "season")
        ending = (await self.settings(interaction)).season
        await reply_to(interaction).send(
            views.season_question(ending, self._credits_stay), private=True
        )

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        answer: Text = say("Nothing changed.")
        match pressed:
            case views.EndSeason(ending):
                await self._end_season(interaction, ending)
                return
            case views.ClearStandings():
                answer = await self._reset(interaction, pressed)
        await reply_to(interaction).update(Card(answer))

    async def _reset(self, interaction: Interaction, asked: views.ClearStandings) -> Text:
        change = self._authorised(interaction, "reset")._replace(user_id=asked.user_id)
        player = await admin.reset_standings(
            self.bot.engine,
            change,
            person(interaction.user),
            asked.season,
            with_bests=bool(asked.also),
        )
        if not player:
            return say("Nothing changed: those standings are gone, or their season is over.")
        name = shown(player.name)
        done = say("{name}'s standings are cleared.", name=name)
        if asked.also:
            done = say("{name}'s standings and server records are cleared.", name=name)
        return sentences(done, *self._credits_stay)

    async def _end_season(self, interaction: Interaction, ending: int) -> None:
        change, engine = self._authorised(interaction, "season"), self.bot.engine
        ended_it = await admin.end_season(engine, change, person(interaction.user), ending)
        settings, reply = await self.settings(interaction), reply_to(interaction)
        await reply.update(views.season_begun(settings, has_just_begun=ended_it))
        if ended_it and settings.news_channel:
            self.bot.spawn(engine.outbox.work_off("tell season"))
        elif ended_it:
            titles = await seasons.titles(engine, change.realm, [ending])
            news = end_of_season(ending, titles, guides(self.bot))
            await reply.send(news.public_in(await self.public_language(interaction)))

    def _authorised(self, interaction: Interaction, reason: Reason) -> Change:
        """Checked on every use, since a server can show these commands to anyone."""
        permissions = interaction.permissions
        if not realm_of(interaction) or not (permissions.manage_guild or permissions.administrator):
            raise Refused(say("That needs the Manage Server permission. Ask an admin."))
        return self.change(interaction, reason)._replace(admin_id=interaction.user.id)

    async def _settle_forbidden(self, realm: int) -> Text:
        forbidden = await admin.forbidden_games(self.bot.engine, realm)
        for row in forbidden:
            self.bot.spawn(game_cogs(self.bot)[row.game].close(row, "switched off"))
        if not forbidden:
            return say("Saved.")
        return say_count(
            "Saved. That ends {count} running game.",
            "Saved. That ends {count} running games.",
            len(forbidden),
        )


def _require_postable(channel: AppCommandChannel) -> None:
    kinds = discord.ChannelType
    if channel.type in (kinds.category, kinds.forum, kinds.media):
        raise Refused(say("Nothing changed: news needs a channel that takes messages."))
    if (known := channel.resolve()) and (me := known.guild.me):
        has = known.permissions_for(me)
        if not (has.view_channel and has.send_messages):
            raise Refused(
                say(
                    "Nothing changed: to post news in {channel}, I need View Channel and Send "
                    "Messages there.",
                    channel=channel.mention,
                )
            )


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(AdminCog(bot))
