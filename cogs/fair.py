"""`/fair`: the record of the last game, or a phrase for the dice of this one."""

from discord import app_commands

from bot.app.client import Dicehall
from bot.engine import lookup
from bot.engine.moves import Phrase
from bot.games.contract import Refused
from bot.records import record
from cogs.common.card import Card, Upload
from cogs.common.cog import PRIVATE, DicehallCog, channel_of, realm_of
from cogs.common.game_cog import game_cogs, games_here
from cogs.common.people import escape, name_of, shown
from cogs.common.reply import Interaction, reply_to
from cogs.standings.views import GameName
from data import logs


class FairCog(DicehallCog):
    @app_commands.command(description="Check the dice, or mix a phrase into them", extras=PRIVATE)
    @app_commands.describe(
        phrase="Public words of yours, which change every roll after them",
        game="Default: the one played last",
    )
    async def fair(
        self, interaction: Interaction, phrase: str | None = None, game: GameName | None = None
    ) -> None:
        if phrase is None:
            await self._hand_out_record(interaction, [game] if game else list(game_cogs(self.bot)))
        else:
            await self._mix(interaction, Phrase.typed(phrase), game)

    async def _mix(self, interaction: Interaction, phrase: Phrase, game: str | None) -> None:
        games = games_here(interaction, only=game)
        address = await lookup.game_seated_in(self.bot.engine, games, interaction.user.id)
        if not address:
            raise Refused("Take a seat first, with `/pig start`, `/pig join` or a Craps bet.")
        cog = game_cogs(self.bot)[address.game]
        outcome = await cog.act(interaction, phrase)
        if outcome.refusal:
            await cog.present(interaction, outcome)
            return
        await reply_to(interaction).send(
            Card(
                f"{shown(name_of(interaction.user))} mixed “{escape(phrase.text or '')}” into the "
                f"{cog.game.name.title()} dice, for every later roll under the hash "
                f"`{outcome.after.seed_hash}`."
            )
        )
        if outcome.caught_up:
            await cog.present(interaction, outcome)

    async def _hand_out_record(self, interaction: Interaction, names: list[str]) -> None:
        db, channel_id = self.bot.db, channel_of(interaction)
        ended = [
            await logs.last_ended(db, realm_of(interaction), channel_id, name) for name in names
        ]
        last = max(filter(None, ended), default=None)
        log = last and await logs.read_ended(db, last[1], channel_id)
        if not log:
            raise Refused(
                "No game or hand has ended here yet, and a seed stays secret until it does. "
                "`/help topic:fair` explains."
            )
        content = record.Record.of(log).to_json()
        if len(content) > record.MAX_BYTES:
            raise Refused(f"That record is too large for Discord. Its seed was `{log.seed}`.")
        name = f"{log.game}-{log.seed_hash[:12]}.json"
        text = (
            f"The record of the last {log.game.title()} dice here.\n"
            f"Hash, as the board showed it: `{log.seed_hash}`\nSeed: `{log.seed}`\n"
            f"Check it with `dicehall verify {name}`."
        )
        await reply_to(interaction).send(Card(text, upload=Upload(name, content)), private=True)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(FairCog(bot))
