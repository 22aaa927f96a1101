"""Answers `/pig review`, the Review button, and the button on a review."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from cachetools import LRUCache, TTLCache
from msgspec.structs import replace

from bot.coach.odds import Odds
from bot.coach.review import MOST_BYTES, NOBODY_ROLLED, Review, require_reviewable, review
from bot.community import history
from bot.engine.view import Moment, decode_state
from bot.games.contract import HOUSE, Seat
from bot.games.pig import PIG
from bot.games.pig.narration import with_computers
from bot.games.pig.remedies import Remedy
from bot.games.refusal import Refused
from bot.pictures import jobs
from bot.places import lookup
from bot.records import archive
from bot.text.languages import Language
from bot.text.messages import Text, say
from cogs.common.base import which_game
from cogs.common.base.cog import channel_of
from cogs.common.base.seated_cog import AnySeatedGameCog
from cogs.common.cards.card import Card
from cogs.common.cards.people import drawable_names, names_in, unescaped_names
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.pig.ids import ReviewGame
from cogs.pig.review_card import review_card
from cogs.pig.review_details import details_card
from data.logs import Log

REPEAT_SECONDS = 600  # For so long, whoever asks for a review that was posted gets it in private.

NOT_KEPT = say("That game's moves are no longer kept, so it cannot be reviewed.")
AFTER_A_PARTY = say("A party has no review. This is the last game of Pig before it.")
DURING_A_GAME = say("The game that is running has no review yet. This is the last one before it.")
AFTER_NO_ROLL = say("Nobody rolled in the latest game. This is the last one in which someone did.")
WHICH = say("Which game do you want to review?")
NONE_OF_THIS_MATCH = say("No game of this match has finished yet.")
NOT_A_PLAYER = say("I have no moves of yours from that game, so there is no luck or skill to show.")

Drawing: TypeAlias = Callable[[Log, Odds], Awaitable[Card]]


class Reviews:
    def __init__(self, cog: AnySeatedGameCog) -> None:
        self._cog = cog
        self._bot = bot = cog.bot
        self._posted: TTLCache[int, bool] = TTLCache(1024, REPEAT_SECONDS, bot.clock.now)
        # So that ten players' presses do not replay a game ten times.
        self._details_by_log: LRUCache[int, dict[Seat, Card]] = LRUCache(64)

    async def post(self, interaction: Interaction, log_id: int, notice: Text | None = None) -> None:
        view = await self._cog.view(interaction, Moment(log_id))
        if view.had(Moment(log_id)) and view.is_running and not (view.state.ending or notice):
            await self.tell(interaction, log_id)  # It would bury the match's next game.
            return
        opened_in = view.row.language if view.row.id else None
        public = await self._cog.public_language(interaction, opened_in)
        reply, is_repeat, sent = reply_to(interaction), log_id in self._posted, None
        drawing = partial(self._review, log_id, reply.language_of(public, private=is_repeat))
        self._posted.setdefault(log_id, True)
        try:
            card = await self._drawn(interaction, log_id, drawing, private=is_repeat)
            sent = await reply.send(
                replace(card, notice=notice, language=public), private=is_repeat
            )
        finally:
            if not sent and not is_repeat:
                self._posted.pop(log_id, None)

    async def tell(self, interaction: Interaction, log_id: int) -> None:
        reply = reply_to(interaction)
        drawing = partial(self._review, log_id, reply.language)
        await reply.send(
            await self._drawn(interaction, log_id, drawing, private=True), private=True
        )

    async def post_last(self, interaction: Interaction) -> None:
        """Of the last game in which someone rolled."""
        places, address = self._bot.places, self._cog.address(interaction)
        here = await places.views(address.channel_id, fresh=True)
        here = [view for view in here if view.row.game in self._cog.family()]
        pigs, user_id = [view for view in here if view.row.game == PIG.name], interaction.user.id
        if any(view.state.best_of for view in lookup.seated(places, pigs, user_id)):
            here = pigs  # A party beside their match is not what they mean.
        last = lookup.last_for(places, here, user_id)
        played = [
            view for view in last if view.row.game == PIG.name and view.state.winner is not None
        ]
        if len(played) > 1:
            await which_game.ask(
                interaction, WHICH, played, lambda view: ReviewGame(view.row.log_id)
            )
            return
        meant = next(iter(played or last), None)
        is_a_match = meant and meant.row.game == PIG.name and meant.state.best_of
        match_id = meant.row.id if meant and is_a_match else None
        ended = await archive.closing_states(self._bot.engine, PIG, address, match_id)
        if meant and match_id and not any(final.begun for final in ended.values()):
            if meant.is_running:
                raise Refused(NONE_OF_THIS_MATCH, Remedy.REVIEW_AFTERWARDS)
            ended = await archive.closing_states(self._bot.engine, PIG, address, None)
        after_party = bool(meant and meant.row.game != PIG.name)
        is_running = bool(meant and not after_party and not meant.state.ending)
        notice = AFTER_A_PARTY if after_party else DURING_A_GAME if is_running else None
        for log_id, final in ended.items():
            if final.begun:
                await self.post(interaction, log_id, notice)
                return
            notice = notice or AFTER_NO_ROLL
        remedy = Remedy.REVIEW_AFTERWARDS if is_running else Remedy.START
        if after_party:
            reason = say("A party has no review, and no game of Pig has been played here.")
            raise Refused(reason, remedy)
        raise Refused(
            NOBODY_ROLLED if ended else say("No game of Pig has finished here yet."), remedy
        )

    async def tell_details(self, interaction: Interaction, log_id: int) -> None:
        drawing = partial(self._details, log_id, interaction.user.id)
        card = await self._drawn(interaction, log_id, drawing, private=True)
        await reply_to(interaction).send(card, private=True)

    async def _drawn(
        self,
        interaction: Interaction,
        log_id: int,
        drawing: Drawing,
        *,
        private: bool,
    ) -> Card:
        engine, solutions = self._bot.engine, self._bot.solutions
        own = private and await history.channel_of_own(engine, interaction.user.id, log_id)
        channel_id = own or channel_of(interaction)
        while True:
            async with self._bot.review_turns.take(interaction.user.id):
                if not (log := await archive.find(engine, channel_id, log_id, MOST_BYTES)):
                    raise Refused(NOT_KEPT)
                final = decode_state(PIG, log.closing)
                require_reviewable(final, await archive.dice_in(log))
                await reply_to(interaction).defer(thinking=True, private=private)
                if odds := solutions.at_hand(final):
                    return await drawing(log, odds)
                del log  # It can be megabytes.
            # Out of turn, so that nobody else's review waits for this solve.
            await solutions.odds(final, interaction.user.id)

    async def _review(self, log_id: int, language: Language, log: Log, odds: Odds) -> Card:
        reviewed, chart = await self._bot.coach_worker.run(
            jobs.review_with_chart, log, odds, drawable_names(log.roster), language
        )
        self._keep_details(log_id, reviewed)
        name = with_computers(reviewed.final, names_in(log.roster))
        plain_name = with_computers(reviewed.final, unescaped_names(log.roster).__getitem__)
        return review_card(reviewed, log_id, chart, name, plain_name)

    async def _details(self, log_id: int, user_id: int, log: Log, odds: Odds) -> Card:
        for seat in (seat for seat, person in log.roster.items() if person.id == user_id):
            if log_id not in self._details_by_log:
                self._keep_details(log_id, await self._bot.coach_worker.run(review, log, odds))
            if card := self._details_by_log[log_id].get(seat):
                return card
        raise Refused(NOT_A_PLAYER)

    def _keep_details(self, log_id: int, reviewed: Review) -> None:
        people = (account for seat, account in reviewed.accounts.items() if seat > HOUSE)
        self._details_by_log[log_id] = {one.seat: details_card(reviewed, one) for one in people}
