"""`/tournament`, and the buttons that every kind shares."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import locale_str
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.community import tournaments
from bot.engine.view import Moment
from bot.games.refusal import Refused
from bot.games.tournament import ALREADY_ON, actions
from bot.games.tournament.state import Terms
from bot.text.lists import all_of
from bot.text.markup import sentences
from bot.text.messages import say
from cogs.common.base.cog import DicehallCog, UnknownButton, channel_of, offer_choices
from cogs.common.base.game_cog import game_cogs
from cogs.common.base.options import without_options
from cogs.common.cards.custom_id import CustomId
from cogs.common.interactions import permissions
from cogs.common.interactions.reply import Interaction
from cogs.tournament import roles
from cogs.tournament.base import AnyTournamentCog, TournamentCog
from cogs.tournament.endings import Endings
from cogs.tournament.help import SCREEN
from cogs.tournament.ids import Disqualifying, TournamentButton
from cogs.tournament.menu import TOPIC
from cogs.tournament.starts import start_time

OPTIONS_OF = {"pig": {"games", "target"}, "craps": {"rolls"}}
NONE_HERE = say("This channel has no tournament. `/tournament open` opens one.")


class TournamentCommands(DicehallCog):
    custom_ids = (TournamentButton, Disqualifying)
    help_screens = {TOPIC: SCREEN}  # noqa: RUF012
    group = app_commands.Group(
        name="tournament",
        description=locale_str("Hold a tournament that runs itself"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        cogs = game_cogs(bot).items()
        self._cogs = {name: cog for name, cog in cogs if isinstance(cog, TournamentCog)}
        self._hosted = {cog.game.switch: cog for cog in self._cogs.values() if cog.is_hosted}
        opening = self.open
        if unused := [o for game in OPTIONS_OF.keys() - self._hosted for o in OPTIONS_OF[game]]:
            self.group.add_command(opening := without_options(opening, unused), override=True)
        offer_choices(opening, "game", self._hosted)
        Endings(bot, self._cogs)

    @group.command(description=locale_str("Post a card on which people join a tournament"))
    @app_commands.describe(
        game=locale_str("What is played"),
        starts=locale_str("A wait such as 90m or 3d, or a timestamp. Without it, you press Start"),
        weekly=locale_str("Hold it again at the same time every week"),
        role=locale_str("For the champion, until the next one takes it"),
        games=locale_str("Pig: best of how many games a match is (default 1)"),
        target=locale_str("Pig: points to win each game (default 100)"),
        rolls=locale_str("Craps: how many times the house rolls, from 10 to 100 (default 30)"),
    )
    async def open(
        self,
        interaction: Interaction,
        game: str,
        starts: str | None = None,
        weekly: bool = False,
        role: discord.Role | None = None,
        games: Literal[1, 3, 5, 7] | None = None,
        target: int | None = None,
        rolls: int | None = None,
    ) -> None:
        _require_able_to_post(interaction)
        terms = _with_options(game, games=games, target=target, rolls=rolls)
        if starts is not None or weekly:
            terms = self._scheduled(interaction, terms, starts, weekly=weekly)
        if role:
            assert isinstance(interaction.user, discord.Member)
            if reason := roles.why_not(role, interaction.user):
                raise Refused(say("Nothing was opened. {why}", why=reason))
            terms = replace(terms, role_id=role.id)
        here = await tournaments.latest_in(self.bot.places, channel_of(interaction))
        if here and here.deadline:
            raise Refused(say("{why} `/tournament board` shows it.", why=ALREADY_ON))
        if (
            isinstance(thread := interaction.channel, discord.Thread)
            and thread.owner_id == thread.guild.me.id
        ):
            raise Refused(say("This thread is for a tournament's matches. Open one in a channel."))
        await self._hosted[game].play(interaction, actions.Open(terms))

    @group.command(name="board", description=locale_str("Show the tournament's card again"))
    async def show_board(self, interaction: Interaction) -> None:
        cog = await self._in_charge(interaction)
        await cog.present(interaction, await cog.act(interaction, None))

    @group.command(
        description=locale_str("Call it off (its opener before the start, or Manage Messages)")
    )
    async def cancel(self, interaction: Interaction) -> None:
        cog = await self._in_charge(interaction)
        outcome = await cog.cancel(interaction, await cog.view(interaction))
        await cog.present(interaction, outcome, None, Moment(outcome.after.row.log_id))

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        assert isinstance(pressed, TournamentButton | Disqualifying)
        if not ((cog := self._cogs.get(pressed.game)) and cog.is_hosted):
            raise UnknownButton
        await cog.answer(interaction, pressed)

    async def before_forgetting(self, user_id: int) -> None:
        held = await tournaments.roles_of(self.bot.engine, user_id)
        self.bot.spawn(roles.take_back(self.bot, user_id, held))

    async def _in_charge(self, interaction: Interaction) -> AnyTournamentCog:
        if not (here := await tournaments.latest_in(self.bot.places, channel_of(interaction))):
            channel = interaction.channel
            parent_id = channel.parent_id if isinstance(channel, discord.Thread) else 0
            if await tournaments.latest_in(self.bot.places, parent_id):
                where = f"<#{parent_id}>"
                raise Refused(
                    say("The tournament's card is in {channel}. Use this there.", channel=where)
                )
            raise Refused(NONE_HERE)
        return self._cogs[here.game]

    def _scheduled(
        self, interaction: Interaction, terms: Terms, starts: str | None, *, weekly: bool
    ) -> Terms:
        if not (interaction.permissions.manage_events or interaction.permissions.administrator):
            raise Refused(
                say(
                    "`starts` and `weekly` need the Manage Events permission. Without them, anyone "
                    "can open a tournament and press Start."
                )
            )
        if starts is None:
            raise Refused(say("`weekly` needs `starts` too, which sets the time for every week."))
        now = self.bot.clock.now()
        return replace(terms, is_weekly=weekly).starting_at(start_time(starts, now), now)


def _with_options(game: str, **options: int | None) -> Terms:
    given = {name: value for name, value in options.items() if value is not None}
    for option in sorted(given.keys() - OPTIONS_OF[game]):
        raise Refused(
            say("`{option}` is not an option of `{game}`. Leave it out.", option=option, game=game)
        )
    return replace(Terms(), **given)


def _require_able_to_post(interaction: Interaction) -> None:
    needs = say("A tournament needs a server that has added Dicehall, and where it can post.")
    if not (interaction.guild_id and permissions.is_installed(interaction)):
        raise Refused(needs)
    if lacking := permissions.missing(interaction):
        remedy = say(
            "For that I need {permissions}. An admin can grant it in this channel's settings.",
            permissions=all_of(lacking),
        )
        raise Refused(say("Nothing was opened. {why}", why=sentences(needs, remedy)))


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(TournamentCommands(bot))
