"""`/fair`: the running hashes and the last game's record, or a phrase for the dice."""

from contextlib import suppress

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.engine import lookup
from bot.engine.channel_game import Unreadable
from bot.engine.moves import Phrase
from bot.games.catalog import GAMES
from bot.games.refusal import Refused
from bot.records import archive
from bot.records.record import MAX_BYTES
from bot.text.markup import lines, sentences
from bot.text.messages import Text, say
from bot.text.names import escape, shown
from cogs.common.board_parts import HASH_DIGITS
from cogs.common.card import Card, Upload
from cogs.common.cog import PRIVATE, DicehallCog, channel_of, offer_choices, realm_of
from cogs.common.game_cog import game_cogs, games_here
from cogs.common.people import name_of
from cogs.common.reply import Interaction, reply_to

NOTHING_ENDED = say(
    "No game or hand has ended here yet, and a seed stays secret until it does. "
    "`/help topic:fair` explains."
)


class FairCog(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._cogs = game_cogs(bot)
        offer_choices(self.fair, "game", self._cogs)

    @app_commands.command(
        description=locale_str("Check the dice, or mix a phrase into them"), extras=PRIVATE
    )
    @app_commands.describe(
        phrase=locale_str("Public words of yours, which change every roll after them"),
        game=locale_str("Default: the one played last"),
    )
    async def fair(
        self, interaction: Interaction, phrase: str | None = None, game: str | None = None
    ) -> None:
        names = [game] if game else list(self._cogs)
        if phrase is None:
            await self._hand_out_record(interaction, names)
        else:
            await self._mix(interaction, Phrase.typed(phrase), names)

    async def _mix(self, interaction: Interaction, phrase: Phrase, names: list[str]) -> None:
        games = games_here(interaction, [self._cogs[name] for name in names])
        address = await lookup.game_seated_in(self.bot.engine, games, interaction.user.id)
        if not address:
            how = sentences(*(self._cogs[name].guide.how_to_sit_down for name in names))
            # Translators: {how} is a sentence for each game.
            raise Refused(say("Take a seat first. {how}", how=how))
        cog = self._cogs[address.game]
        outcome = await cog.act(interaction, phrase)
        if outcome.refusal:
            await cog.present(interaction, outcome)
            return
        mixed = say(
            "{name} mixed “{phrase}” into the {game} dice, for every later roll under the hash "
            "`{hash}`.",
            name=shown(name_of(interaction.user)),
            phrase=escape(phrase.text or ""),
            game=cog.game.title,
            hash=outcome.after.seed_hash or "",
        )
        await reply_to(interaction).send(Card(mixed))
        await cog.live(interaction).follow(interaction, outcome, None)

    async def _running_hashes(self, interaction: Interaction, names: list[str]) -> list[Text]:
        told: list[Text] = []
        for address, game in games_here(interaction, [self._cogs[name] for name in names]).items():
            with suppress(Unreadable):
                current = await self.bot.engine.peek(game, address, fresh=True)
                if current.seed_hash and not current.retired:
                    told += [
                        say(
                            "The whole hash of the {game} dice in play is `{hash}`. Keep it to "
                            "check them later.",
                            game=game.title,
                            hash=current.seed_hash,
                        ),
                        "",
                    ]
        return told

    async def _hand_out_record(self, interaction: Interaction, games: list[str]) -> None:
        running = await self._running_hashes(interaction, games)
        ended = await archive.latest(
            self.bot.engine, realm_of(interaction), channel_of(interaction), games
        )
        if not ended:
            await reply_to(interaction).tell(lines(*running, NOTHING_ENDED))
            return
        record, content = ended.record, ended.record.to_json()
        if len(content) > MAX_BYTES:
            too_large = say(
                "The last record is too large for Discord. Its seed was `{seed}`.", seed=record.seed
            )
            await reply_to(interaction).tell(lines(*running, too_large))
            return
        name = f"{record.game}-{record.seed_hash[:HASH_DIGITS]}.json"
        text = lines(
            *running,
            say(
                "Here is the record of the last game or hand of {game}.",
                game=GAMES[record.game].title,
            ),
            say("Its hash, whose first digits the board showed: `{hash}`", hash=record.seed_hash),
            say("Seed: `{seed}`", seed=record.seed),
            say("Check it with `dicehall verify {file}`.", file=name),
        )
        await reply_to(interaction).send(Card(text, upload=Upload(name, content)), private=True)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(FairCog(bot))
