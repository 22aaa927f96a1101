"""`/privacy`: seeing and removing what is stored about you."""

import asyncio
import gzip
import logging

import msgspec
from discord import app_commands

from bot.app.client import Dicehall
from bot.engine.channel_game import Unreadable
from bot.engine.request import Request
from bot.games.contract import Refused
from bot.records.record import MAX_BYTES
from cogs.common.card import Button, Card, Style, Upload
from cogs.common.cog import PRIVATE, DicehallCog
from cogs.common.game_cog import game_cogs
from cogs.common.reply import Interaction, reply_to
from data import games, retention
from data.database import StorageError

UNITS = "A realm is a server's id, or 0 outside servers. Credits are hundredths. Times are Unix."
WARNING = (
    "This removes your id and name from Dicehall in **every** server, with your credits, "
    "standings and rating. You leave any game that you are in, and bets that cannot come down "
    "are lost. It cannot be undone."
)

log = logging.getLogger(__name__)


class PrivacyCog(DicehallCog):
    prefixes = ("privacy",)
    group = app_commands.Group(name="privacy", description="Your data")

    @group.command(description="Get everything that is stored about you", extras=PRIVATE)
    async def export(self, interaction: Interaction) -> None:
        stored = await retention.export(self.bot.db, interaction.user.id)
        document = {"user_id": interaction.user.id, "units": UNITS, **stored}
        upload = Upload("dicehall-export.json", msgspec.json.format(msgspec.json.encode(document)))
        if len(upload.content) > MAX_BYTES:
            upload = Upload(
                f"{upload.name}.gz", await asyncio.to_thread(gzip.compress, upload.content)
            )
        if len(upload.content) > MAX_BYTES:
            raise Refused("Your data is too large for Discord to carry. Ask the bot's host for it.")
        card = Card("This is everything that Dicehall stores about you.", upload=upload)
        await reply_to(interaction).send(card, private=True)

    @group.command(description="Remove your id and name everywhere", extras=PRIVATE)
    async def forget(self, interaction: Interaction) -> None:
        buttons = [
            Button("Forget me", "privacy:forget", Style.danger),
            Button("Cancel", "privacy:keep"),
        ]
        await reply_to(interaction).send(Card(WARNING, rows=[buttons]), private=True)

    async def press(self, interaction: Interaction, words: list[str]) -> None:
        if words[1] != "forget":
            await reply_to(interaction).update(Card("Nothing was removed."))
            return
        bot, user_id = self.bot, interaction.user.id
        for address in await games.running_with(bot.db, user_id):
            try:
                await self._withdraw(address, user_id)
            except Unreadable as error:
                log.error("%s", error)
        await bot.db.commit(retention.forget(user_id))
        bot.engine.drop_cache()
        await reply_to(interaction).update(Card("Done. Dicehall has forgotten you."))
        try:
            await bot.db.scrub()
        except StorageError as error:
            log.warning("Could not clear the journal: %s", error)

    async def _withdraw(self, address: games.Address, user_id: int) -> None:
        cog, engine = game_cogs(self.bot)[address.game], self.bot.engine
        current = await engine.peek(cog.game, address, fresh=True)
        if (seat := current.seat_of(user_id)) is not None:
            request = Request(address, current.roster[seat])
            outcome = await engine.force(cog.game, request, cog.game.forfeit)
            self.bot.spawn(cog.announce(outcome))


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(PrivacyCog(bot))
