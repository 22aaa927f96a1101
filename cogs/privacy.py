"""`/privacy`: seeing and removing what is stored about you."""

from contextlib import aclosing, suppress
from typing import Literal

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.community import export, privacy
from bot.engine import AnyOutcome, days
from bot.text.markup import paragraphs
from bot.text.messages import Text, say, say_as
from bot.workers.turns import Turns
from cogs.common.base.cog import PRIVATE, DicehallCog, dicehall_cogs
from cogs.common.base.game_cog import game_cogs, redraw
from cogs.common.cards.card import Card
from cogs.common.cards.components import Button, Style
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.upload import Upload
from cogs.common.interactions.reply import Interaction, reply_to
from data.database import StorageError

WARNING = say(
    "This removes your id and name from Dicehall in **every** server, with your credits, "
    "standings and rating. You leave any game that you are in, and bets that cannot come down "
    "are lost. It cannot be undone."
)
STILL_KEPT_OUT = say(
    "A break that you are on, or an admin's bar, goes on all the same. The hash stays until it "
    "ends."
)


class Decision(CustomId, frozen=True):
    prefix = "privacy"
    answer: Literal["forget", "keep"]


class PrivacyCog(DicehallCog):
    custom_ids = (Decision,)
    group = app_commands.Group(name="privacy", description=locale_str("Your data"))

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._exports = Turns(at_once=2)

    @group.command(
        description=locale_str("Get everything that is stored about you"), extras=PRIVATE
    )
    async def export(self, interaction: Interaction) -> None:
        user_id, reply = interaction.user.id, reply_to(interaction)
        async with (
            self._exports.take(user_id),
            aclosing(export.files(self.bot.engine, user_id)) as files,
        ):
            async for file in files:
                card = Card(_about(file), upload=Upload(file.name, file.content))
                if not await reply.send(card, private=True):
                    return

    @group.command(description=locale_str("Remove your id and name everywhere"), extras=PRIVATE)
    async def forget(self, interaction: Interaction) -> None:
        await reply_to(interaction).send(question(self.bot.clock.now()), private=True)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        if pressed != Decision("forget"):
            await reply_to(interaction).update(Card(say("Nothing was removed.")))
            return
        for cog in dicehall_cogs(self.bot):
            await cog.before_forgetting(interaction.user.id)
        left: list[AnyOutcome] = []
        try:
            await privacy.forget(self.bot.engine, interaction.user.id, left)
        finally:  # Not sooner, or a board could still be drawn with their name.
            for outcome in left:
                self.bot.spawn(self._announce(outcome))
        for cog in dicehall_cogs(self.bot):
            cog.drop_from_memory(interaction.user.id)
        with suppress(StorageError):  # They are forgotten by now, and the housekeeping lists it.
            await self.bot.backups.match_list()
        await reply_to(interaction).update(Card(say("Done. Dicehall has forgotten you.")))
        await privacy.clear_journal(self.bot.engine)

    async def _announce(self, outcome: AnyOutcome) -> None:
        await game_cogs(self.bot)[outcome.after.row.game].announce(outcome)
        await redraw(self.bot, [outcome.after.row])  # Even if they had left it, it may name them.


def question(now: float) -> Card:
    buttons = [
        Button(say_as("button", "Forget me"), Decision("forget"), Style.danger),
        Button(say_as("button", "Cancel"), Decision("keep")),
    ]
    what_stays = say(
        "You get no new credits and no daily puzzle until the next day begins, at {when}, and "
        "a seat that you have lost in a running game stays lost. For that, and so that no "
        "backup brings you back, Dicehall keeps a scrambled form of your id (a keyed hash). "
        "That goes too, usually within 30 days.",
        when=f"<t:{days.next_day(now)}:t>",
    )
    return Card(paragraphs(WARNING, what_stays, STILL_KEPT_OUT), rows=[buttons])


def _about(file: export.File) -> Text:
    if not file.part:
        return say("This is everything that Dicehall stores about you.")
    if file.is_last:
        return say("This is part {number} of your data, and the last.", number=file.part)
    return say("This is part {number} of your data. The next is on its way.", number=file.part)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(PrivacyCog(bot))
