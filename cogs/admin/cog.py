"""`/admin`: a server's settings, credits and standings."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.community import bank
from bot.engine.settings import Settings
from bot.games.contract import Refused
from bot.games.credits import balance
from cogs.admin.views import difference, settings_card
from cogs.common.card import Button, Card, Style
from cogs.common.cog import PRIVATE, DicehallCog, realm_of, require_person
from cogs.common.game_cog import game_cogs
from cogs.common.people import name_of, shown
from cogs.common.reply import Interaction, reply_to
from data import changes, games, realms, standings
from data.changes import Change, Reason

CHANGES_SHOWN = 5


class AdminCog(DicehallCog):
    prefixes = ("admin",)
    group = app_commands.Group(
        name="admin",
        description="Run Dicehall in this server",
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )

    @group.command(name="settings", description="Show or change the settings", extras=PRIVATE)
    @app_commands.describe(
        turn_seconds="Time for a move, from 15 to 86,400",
        craps="Whether Craps can be played. Turning it off settles every table",
        starting_credits="What a new player and a rebuy get",
        max_bet="The most that can go on one bet, odds aside",
        daily_credits="What /craps daily gives, or 0 for off",
        allow_channel="Add a channel to the only ones where games are allowed",
        disallow_channel="Take a channel off that list",
        all_channels="Clear that list, so that games are allowed everywhere",
    )
    async def configure(
        self,
        interaction: Interaction,
        turn_seconds: int | None = None,
        craps: bool | None = None,
        starting_credits: int | None = None,
        max_bet: int | None = None,
        daily_credits: int | None = None,
        allow_channel: AppCommandChannel | None = None,
        disallow_channel: AppCommandChannel | None = None,
        all_channels: bool = False,
    ) -> None:
        change = self._authorised(interaction, "settings")
        old = await self.settings(interaction)
        new = old.with_numbers(
            turn_seconds=turn_seconds,
            starting_credits=starting_credits,
            max_bet=max_bet,
            daily_credits=daily_credits,
        )
        if craps is not None:
            new = new.with_game("craps", on=craps)
        if all_channels:
            new = replace(new, channels=())
        if allow_channel:
            if allow_channel.type is discord.ChannelType.category:
                raise Refused("That is a category. Allow its channels one at a time.")
            new = new.allowing(allow_channel.id)
        if disallow_channel:
            new = new.disallowing(disallow_channel.id)
        notice = None
        if new != old:
            await self.bot.engine.settings.update(
                old, new, change._replace(detail=difference(old, new))
            )
            settled = await self._settle_forbidden(change.realm, new)
            notice = "Saved." + (f" Games settled because of it: {settled}." if settled else "")
        history = await changes.by_admins(self.bot.db, change.realm, CHANGES_SHOWN)
        await reply_to(interaction).send(settings_card(new, history, notice), private=True)

    @group.command(description="Set a player's balance", extras=PRIVATE)
    @app_commands.describe(player="Whose balance", amount="Whole credits, counting any in play")
    async def credits(self, interaction: Interaction, player: discord.User, amount: int) -> None:
        change = self._authorised(interaction, "credits")
        require_person(player)
        wallet = await bank.adjust(
            self.bot.db,
            change._replace(user_id=player.id, detail=f"set credits to {amount}"),
            name_of(player),
            await self.settings(interaction),
            lambda old: bank.set_balance(old, amount),
        )
        purse = balance(wallet.free, wallet.in_play)
        await reply_to(interaction).tell(f"Done: {shown(name_of(player))} ({purse})")

    @group.command(description="Clear one player's standings for this season", extras=PRIVATE)
    @app_commands.describe(player="Whose standings. Their credits stay")
    async def reset(self, interaction: Interaction, player: discord.User) -> None:
        change = self._authorised(interaction, "reset")
        require_person(player)
        change = change._replace(user_id=player.id, detail="cleared the standings")
        season = (await self.settings(interaction)).season
        await self.bot.db.commit(
            [realms.touch(change.realm, change.made_at), *standings.reset(change, season)]
        )
        name = shown(name_of(player))
        await reply_to(interaction).tell(f"{name}'s standings are cleared. Their credits stay.")

    @group.command(description="Start fresh standings, keeping the old ones", extras=PRIVATE)
    async def season(self, interaction: Interaction) -> None:
        self._authorised(interaction, "season")
        ending = (await self.settings(interaction)).season
        text = (
            f"Start season {ending + 1}? Standings and ratings start afresh, and credits stay. "
            f"The old ones stay at `/leaderboard season:{ending}`."
        )
        start = Button("Start new season", f"admin:season:{ending}", Style.danger)
        card = Card(text, rows=[[start, Button("Cancel", "admin:cancel")]])
        await reply_to(interaction).send(card, private=True)

    async def press(self, interaction: Interaction, words: list[str]) -> None:
        if words[1] != "season":
            await reply_to(interaction).update(Card("Nothing changed."))
            return
        change = self._authorised(interaction, "season")
        old = await self.settings(interaction)
        if old.season == int(words[2]):
            new = replace(old, season=old.season + 1)
            await self.bot.engine.settings.update(
                old, new, change._replace(detail=difference(old, new))
            )
        season = (await self.settings(interaction)).season
        await reply_to(interaction).update(Card(f"Season {season} has begun."))

    def _authorised(self, interaction: Interaction, reason: Reason) -> Change:
        """Checked on every use, since a server can show these commands to anyone."""
        permissions = interaction.permissions
        if not realm_of(interaction) or not (permissions.manage_guild or permissions.administrator):
            raise Refused("That needs the Manage Server permission. Ask an admin.")
        return self.change(interaction, reason)._replace(admin_id=interaction.user.id)

    async def _settle_forbidden(self, realm: int, settings: Settings) -> int:
        async def settle(address: games.Address) -> None:
            cog = game_cogs(self.bot)[address.game]
            await cog.announce(await cog.close(address, "switched off"))

        forbidden = [a for a in await self.bot.engine.running_in(realm) if not settings.allows(a)]
        for address in forbidden:
            self.bot.spawn(settle(address))
        return len(forbidden)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(AdminCog(bot))
