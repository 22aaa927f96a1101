"""`/fair`: one game's running hash and last record, or a phrase for the dice."""

import asyncio
from typing import Any

from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.engine import lookup
from bot.engine.channel_game import ChannelGame
from bot.engine.moves import Phrase
from bot.games.catalog import GAMES
from bot.games.refusal import Refused
from bot.records import archive
from bot.records.record import MAX_BYTES, Record
from bot.text.lists import any_of
from bot.text.markup import code, lines, paragraphs, sentences
from bot.text.messages import Text, say
from bot.text.names import escape
from bot.workers.turns import Turns
from cogs.common.base.cog import PRIVATE, DicehallCog, offer_choices
from cogs.common.base.game_cog import game_cogs, games_here
from cogs.common.base.guide import DiceGuide
from cogs.common.cards.board_parts import HASH_DIGITS
from cogs.common.cards.card import Card, Upload
from cogs.common.cards.people import names_in, person
from cogs.common.interactions.reply import Interaction, reply_to
from data.logs import Log

BEFORE_RESTORE = say("The file is the record of play before the bot was restored from a backup.")
NEXT_SEED = say("Play goes on under a new seed, which stays secret for now.")
EARLIER_SEEDS = say(
    "That was its last seed, since the bot restarted during play. The file lists each seed, and "
    "where it took over."
)


class FairCog(DicehallCog):
    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._cogs = game_cogs(bot)
        self._records = Turns(at_once=2, most_people=100)
        offer_choices(self.fair, "game", self._cogs)

    @app_commands.command(
        description=locale_str("Check the dice, or mix a phrase into them"), extras=PRIVATE
    )
    @app_commands.describe(
        phrase=locale_str("Public words of yours, which change every roll after them"),
        game=locale_str("Default: the one that you played last"),
    )
    async def fair(
        self, interaction: Interaction, phrase: str | None = None, game: str | None = None
    ) -> None:
        off = (await self.settings(interaction)).games_off
        names = [game] if game else [name for name in self._cogs if name not in off]
        if phrase is None:
            async with self._records.take(interaction.user.id):
                await self._hand_out_record(interaction, names)
        else:
            await self._mix(interaction, Phrase.typed(phrase), names)

    async def _mix(self, interaction: Interaction, phrase: Phrase, names: list[str]) -> None:
        games = games_here(interaction, [self._cogs[name] for name in names])
        address = await lookup.game_seated_in(self.bot.engine, games, interaction.user.id)
        if not address:
            reason = say("Only a player with a seat in a running game can add a phrase.")
            ways = await self._how_to_sit_down(interaction, names)
            await reply_to(interaction).tell(sentences(reason, *ways))
            return
        cog = self._cogs[address.game]
        outcome = await cog.act(interaction, phrase)
        if outcome.refusal:
            await cog.present(interaction, outcome)
            return
        mixed = say(
            "{name} mixed “{phrase}” into the {game} dice, for every later roll under the hash "
            "`{hash}`.",
            name=names_in(outcome.after.roster)(outcome.after.seat_for(person(interaction.user))),
            phrase=escape(phrase.text or ""),
            game=cog.game.title,
            hash=outcome.after.seed_hash or "",
        )
        await reply_to(interaction).send(Card(mixed, language=outcome.language))
        await cog.live(interaction).follow(interaction, outcome, None)

    async def _how_to_sit_down(self, interaction: Interaction, names: list[str]) -> list[Text]:
        settings, ways = await self.settings(interaction), []
        for cog in (self._cogs[name] for name in names):
            address = cog.address(interaction)
            if settings.allows(address) and not await cog.is_shut_out(interaction):
                current = await self.bot.engine.peek(cog.game, address)
                seat = current.seat_for(person(interaction.user))
                ways.append(cog.dice_guide.how_to_sit_down(current.state, seat))
        return [way for way in ways if way]

    async def _hand_out_record(self, interaction: Interaction, names: list[str]) -> None:
        games = games_here(interaction, [self._cogs[name] for name in names])
        played = await lookup.games_played(self.bot.engine, games, interaction.user.id)
        if not played:
            titles = any_of([game.title for game in games.values()])
            raise Refused(
                say(
                    "There are no dice of {games} to check here yet. `/help topic:fair` explains.",
                    games=titles,
                )
            )
        meant, *others = played
        cog, upload = self._cogs[meant.row.game], None
        guide = cog.dice_guide
        if meant.is_running:
            seen = await self.bot.engine.look(cog.game, meant.row.address)
            await cog.live(interaction).follow(interaction, seen, None)
            meant = seen.after
        has_just_ended = bool(meant.ended_hash) and cog.game.is_between_hands(meant.state)
        told = [_running(meant, guide, is_next=has_just_ended)] if meant.is_running else []
        if ended := await archive.latest(self.bot.engine, meant.row.address, MAX_BYTES):
            is_earlier = meant.is_running and not has_just_ended
            introduction = guide.earlier_record if is_earlier else guide.last_record
            if archive.was_cut_short(ended):
                introduction = BEFORE_RESTORE
            about, upload = await _record(ended, introduction)
            told = [*told, about] if is_earlier else [about, *told]
        for other in others:
            game = GAMES[other.row.game]
            told.append(
                say(
                    "For {game}, use {command}.",
                    game=game.title,
                    command=code(f"/fair game:{game.name}"),
                )
            )
        await reply_to(interaction).send(Card(paragraphs(*told), upload=upload), private=True)


def _running(current: ChannelGame[Any], guide: DiceGuide, *, is_next: bool) -> Text:
    whole = say(
        "Its whole hash is `{hash}`. Keep it, to check the dice afterwards.",
        hash=current.seed_hash or "",
    )
    restarted = say(
        "The bot restarted during play, so this is a new seed, and the record will list each one. "
        "If you had added a phrase, add one again."
    )
    return lines(
        NEXT_SEED if is_next else guide.seed_is_kept, *[restarted] * current.restarted, whole
    )


async def _record(log: Log, introduction: Text) -> tuple[Text, Upload | None]:
    name = f"{log.game}-{log.seed_hash[:HASH_DIGITS]}.json"
    seed = say("Seed: `{seed}`", seed=log.seed)
    content = None if log.moves is None else await asyncio.to_thread(Record.file_of, log)
    if not content or len(content) > MAX_BYTES:
        game = GAMES[log.game].title
        too_large = say("The last record of {game} is too large for Discord.", game=game)
        return lines(too_large, seed), None
    about = lines(
        sentences(introduction, say("It ended {when}.", when=f"<t:{log.ended_at:.0f}:R>")),
        say("Its hash, whose first digits the board showed: `{hash}`", hash=log.seed_hash),
        seed,
        *[EARLIER_SEEDS] * bool(log.earlier_seeds),
        say("Check it with `dicehall verify {file}`. `/help topic:fair` explains.", file=name),
    )
    return about, Upload(name, content)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(FairCog(bot))
