"""Answers `/pig review`, the Review button, and the button on a review."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.coach.odds import Odds
from bot.coach.review import MOST_BYTES, NOBODY_ROLLED, require_reviewable, review
from bot.engine.channel_game import decode_state
from bot.games.pig import PIG
from bot.games.pig.narration import with_computers
from bot.games.pig.remedies import Remedy
from bot.games.refusal import Refused
from bot.pictures import jobs
from bot.records import archive
from bot.text.markup import sentences
from bot.text.messages import Text, say
from bot.workers.turns import Turns
from cogs.common.card import Card
from cogs.common.people import drawable_names, names_in, unescaped_names
from cogs.common.reply import Interaction, reply_to
from cogs.pig.review_card import review_card
from cogs.pig.review_details import details_card
from data.games import Address
from data.logs import Log

NOT_KEPT = say("That game's moves are no longer kept, so it cannot be reviewed.")
NO_PARTIES = say("A party has no review.")
NOT_A_PLAYER = say("You did not play in that game, so it has no luck or skill of yours to show.")

Drawing: TypeAlias = Callable[[Log, Odds], Awaitable[Card]]


class Reviews:
    def __init__(self, bot: Dicehall) -> None:
        self._bot = bot
        self._turns = Turns(at_once=1, most_people=32)

    async def post(
        self, interaction: Interaction, address: Address, log_id: int, notice: Text | None = None
    ) -> None:
        drawing = partial(self._review, log_id)
        card = await self._drawn(interaction, address, log_id, drawing, is_public=True)
        await reply_to(interaction).send(replace(card, notice=notice))

    async def post_last(
        self, interaction: Interaction, address: Address, *, after_party: bool = False
    ) -> None:
        """Of the channel's last game in which someone rolled."""
        ended = await archive.closing_states(self._bot.engine, PIG, address)
        for log_id, final in ended.items():
            if final.begun:
                earlier = sentences(NO_PARTIES, say("This is the last game of Pig before it."))
                await self.post(interaction, address, log_id, earlier if after_party else None)
                return
        is_running = (await self._bot.engine.peek(PIG, address)).is_running
        remedy = Remedy.REVIEW_AFTERWARDS if is_running else Remedy.START
        if after_party:
            reason = say("A party has no review, and no game of Pig has been played here.")
            raise Refused(reason, remedy)
        raise Refused(
            NOBODY_ROLLED if ended else say("No game of Pig has finished here yet."), remedy
        )

    async def tell_details(self, interaction: Interaction, address: Address, log_id: int) -> None:
        drawing = partial(self._details, interaction.user.id)
        card = await self._drawn(interaction, address, log_id, drawing, is_public=False)
        await reply_to(interaction).send(card, private=True)

    async def _drawn(
        self,
        interaction: Interaction,
        address: Address,
        log_id: int,
        drawing: Drawing,
        *,
        is_public: bool,
    ) -> Card:
        engine, solutions = self._bot.engine, self._bot.solutions
        while True:
            async with self._turns.take(interaction.user.id):
                if not (log := await archive.find(engine, address.channel_id, log_id, MOST_BYTES)):
                    raise Refused(NOT_KEPT)
                final = decode_state(PIG, log.closing)
                require_reviewable(final, await archive.dice_in(log))
                if is_public:
                    await reply_to(interaction).defer(thinking=True)
                if odds := solutions.at_hand(final):
                    return await drawing(log, odds)
                del log  # It can be megabytes.
            # Out of turn, so that nobody else's review waits for this solve.
            await solutions.odds(final, interaction.user.id)

    async def _review(self, log_id: int, log: Log, odds: Odds) -> Card:
        reviewed, chart = await self._bot.coach_worker.run(
            jobs.review_with_chart, log, odds, drawable_names(log.roster), self._bot.language
        )
        name = with_computers(reviewed.final, names_in(log.roster))
        plain_name = with_computers(reviewed.final, unescaped_names(log.roster).__getitem__)
        return review_card(reviewed, log_id, chart, name, plain_name)

    async def _details(self, user_id: int, log: Log, odds: Odds) -> Card:
        for seat in (seat for seat, person in log.roster.items() if person.id == user_id):
            reviewed = await self._bot.coach_worker.run(review, log, odds)
            if account := reviewed.accounts.get(seat):
                return details_card(reviewed, account)
        raise Refused(NOT_A_PLAYER)
