"""`/fair`: one game's running hash and last record, or a phrase for the dice."""

import asyncio
from typing import Any

from cachetools import TTLCache
from discord import app_commands
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.community import history
from bot.engine.moves import Phrase
from bot.engine.request import Gone
from bot.engine.view import Moment, View
from bot.games.catalog import GAMES
from bot.games.refusal import Refused
from bot.places import lookup
from bot.records import archive
from bot.records.record import MAX_BYTES, Record
from bot.text.lists import any_of
from bot.text.markup import code, lines, paragraphs, relative_time, sentences
from bot.text.messages import Text, say
from bot.text.names import escape
from bot.workers.turns import Turns
from cogs.common.base import which_game
from cogs.common.base.cog import (
    PRIVATE,
    DicehallCog,
    UnknownButton,
    channel_of,
    chosen_in,
    offer_choices,
)
from cogs.common.base.game_cog import AnyGameCog, game_cogs
from cogs.common.base.guide import DiceGuide
from cogs.common.base.offer import Offer
from cogs.common.base.shared_ids import OwnRecords
from cogs.common.cards.board_parts import HASH_DIGITS
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import names_in, person
from cogs.common.cards.upload import Upload
from cogs.common.interactions.reply import TOKEN_SECONDS, Interaction, reply_to
from data.logs import Log

BEFORE_RESTORE = say("The file is the record of play before the bot was restored from a backup.")
NEXT_SEED = say("Play goes on under a new seed, which stays secret for now.")
EARLIER_SEEDS = say(
    "That was its last seed, since the bot restarted during play. The file lists each seed, and "
    "where it took over."
)


class ChosenDice(CustomId, frozen=True):
    prefix = "fair"
    game: str
    log_id: int
    question: int | None = None  # The interaction that brought a phrase.


class FairCog(DicehallCog):
    custom_ids = (ChosenDice, OwnRecords)

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._cogs = {name: cog for name, cog in game_cogs(bot).items() if cog.is_hosted}
        self._guides = {name: cog.dice_guide for name, cog in self._cogs.items() if cog.dice_guide}
        self._records = Turns(at_once=2, most_people=100)
        self._phrases: TTLCache[int, Phrase] = TTLCache(1024, TOKEN_SECONDS, bot.clock.now)
        offer_choices(self.fair, "game", self._guides)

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
        names = [game] if game else [name for name in self._guides if name not in off]
        names = names or [*self._guides]
        typed, user_id = None if phrase is None else Phrase.typed(phrase), interaction.user.id
        views = await self.bot.places.views(channel_of(interaction), fresh=True)
        here = [view for view in views if view.row.game in names]
        here.sort(key=lambda view: (view.seat_of(user_id) is None, -view.row.moved_at))
        seated = lookup.seated(self.bot.places, here, user_id)
        meant = next(iter(seated if typed else here), None)
        is_onlooker = not typed and all(view.seat_of(user_id) is None for view in here)
        fitting = [view for view in here if view.is_running] if is_onlooker else seated
        equals = [view for view in fitting if meant and view.row.game == meant.row.game]
        if meant in equals and len(equals) > 1:
            await self._ask(interaction, equals, typed)
        elif not typed:
            await self._hand_out_record(interaction, meant, names, here)
        elif meant:
            await self._mix(interaction, meant, typed)
        else:
            reason = say("Only a player with a seat in a running game can add a phrase.")
            await reply_to(interaction).tell(
                sentences(reason, *await self._how_to_sit_down(interaction, names))
            )

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        if not isinstance(pressed, ChosenDice):
            await self._hand_out_own_record(interaction, int(chosen_in(interaction)))
            return
        if pressed.game not in self._guides:
            raise UnknownButton
        view = await self._cogs[pressed.game].view(interaction, Moment(pressed.log_id))
        phrase = self._phrases.pop(pressed.question or 0, None)
        if not view.had(Moment(pressed.log_id)) or (pressed.question and not phrase):
            await reply_to(interaction).update(Card(which_game.MOVED_ON))
            return
        which_game.confirm(interaction, view)
        if phrase:
            await self._mix(interaction, view, phrase)
        else:
            await self._hand_out_record(interaction, view, [], [])

    async def _ask(
        self, interaction: Interaction, views: list[View[Any]], phrase: Phrase | None
    ) -> None:
        question = interaction.id if phrase else None
        if phrase:
            self._phrases[interaction.id] = phrase
        await which_game.ask(
            interaction,
            say("Which game's dice do you mean?"),
            views,
            lambda view: ChosenDice(view.row.game, view.row.log_id, question),
        )

    async def _mix(self, interaction: Interaction, view: View[Any], phrase: Phrase) -> None:
        cog = self._cogs[view.row.game]
        outcome = await cog.act(interaction, phrase, which_game.moment_of(interaction, view))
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
        await cog.follow(interaction, outcome)

    async def _how_to_sit_down(self, interaction: Interaction, names: list[str]) -> list[Text]:
        offer, ways = await Offer.to(interaction), []
        for cog in (self._cogs[name] for name in names):
            if offer.allows(cog.game.name) and not await cog.is_shut_out(interaction):
                current = await cog.view(interaction)
                seat = current.seat_for(person(interaction.user))
                ways.append(self._guides[cog.game.name].how_to_sit_down(current.state, seat))
        return [way for way in ways if way]

    async def _hand_out_record(
        self,
        interaction: Interaction,
        meant: View[Any] | None,
        names: list[str],
        here: list[View[Any]],
    ) -> None:
        async with self._records.take(interaction.user.id):
            meant = meant or await self._with_only_logs(interaction, names)
            told, upload = await self._about(interaction, self._cogs[meant.row.game], meant)
            for name in dict.fromkeys(
                view.row.game for view in here if view.row.game != meant.row.game
            ):
                command = code(f"/fair game:{name}")
                told.append(
                    say("For {game}, use {command}.", game=GAMES[name].title, command=command)
                )
            await reply_to(interaction).send(Card(paragraphs(*told), upload=upload), private=True)

    async def _hand_out_own_record(self, interaction: Interaction, log_id: int) -> None:
        engine, user_id, reply = self.bot.engine, interaction.user.id, reply_to(interaction)
        async with self._records.take(user_id):
            channel_id = await history.channel_of_own(engine, user_id, log_id)
            if not (
                channel_id and (log := await archive.find(engine, channel_id, log_id, MAX_BYTES))
            ):
                raise Refused(say("That game's moves are no longer kept, so it has no record."))
            about, upload = await record_of(log, say("The file is the record of that game."))
            await reply.send(Card(about, upload=upload), private=True)

    async def _with_only_logs(self, interaction: Interaction, names: list[str]) -> View[Any]:
        """Release 1.0.0 kept nothing else of a game whose player it forgot."""
        for cog in (self._cogs[name] for name in names):
            if await archive.has_any(self.bot.engine, cog.address(interaction)):
                return View.unopened(cog.game, cog.address(interaction))
        usual = [name for name in names if not GAMES[name].is_tournament]
        raise Refused(
            say(
                "There are no dice of {games} to check here yet. `/help topic:fair` explains.",
                games=any_of([GAMES[name].title for name in usual or names]),
            )
        )

    async def _about(
        self, interaction: Interaction, cog: AnyGameCog, view: View[Any]
    ) -> tuple[list[Text], Upload | None]:
        engine, guide = self.bot.engine, self._guides[cog.game.name]
        if view.is_running:
            try:
                seen = await engine.look(view.row)
            except Gone:  # It has ended and been replaced, while this waited for its turn.
                raise Refused(which_game.MOVED_ON) from None
            await cog.boards.announce(seen)  # It may have a new hash.
            view = seen.after
        has_just_ended = bool(view.row.ended_hash) and cog.game.is_between_hands(view.state)
        told = [_running(view, guide, is_next=has_just_ended)] if view.is_running else []
        # While other games are ending all round it, a match's record has to be its own.
        is_own = cog.game.is_match(view.state) or not view.is_running
        game_id = view.row.id if is_own and view.row.id else None
        if not (ended := await archive.latest(engine, view.row.address, game_id, MAX_BYTES)):
            return told, None
        is_earlier = view.is_running and not has_just_ended
        introduction = guide.earlier_record if is_earlier else guide.last_record
        about, upload = await record_of(
            ended, BEFORE_RESTORE if archive.was_cut_short(ended) else introduction
        )
        return [*told, about] if is_earlier else [about, *told], upload


def _running(current: View[Any], guide: DiceGuide, *, is_next: bool) -> Text:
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


async def record_of(log: Log, introduction: Text) -> tuple[Text, Upload | None]:
    name = f"{log.game}-{log.seed_hash[:HASH_DIGITS]}.json"
    seed = say("Seed: `{seed}`", seed=log.seed)
    content = None if log.moves is None else await asyncio.to_thread(Record.file_of, log)
    if not content or len(content) > MAX_BYTES:
        game = GAMES[log.game].title
        too_large = say("The last record of {game} is too large for Discord.", game=game)
        return lines(too_large, seed), None
    about = lines(
        sentences(introduction, say("It ended {when}.", when=relative_time(log.ended_at))),
        say("Its hash: `{hash}`", hash=log.seed_hash),
        seed,
        *[EARLIER_SEEDS] * bool(log.earlier_seeds),
        say("Check it with `dicehall verify {file}`. `/help topic:fair` explains.", file=name),
    )
    return about, Upload(name, content)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(FairCog(bot))
