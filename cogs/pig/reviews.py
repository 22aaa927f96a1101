"""Answers `/pig review` and the Review button."""

from bot.app.client import Dicehall
from bot.coach.review import MOST_BYTES, NOBODY_ROLLED, require_reviewable
from bot.engine.channel_game import decode_state
from bot.games.pig import PIG
from bot.games.pig.narration import with_computers
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.pictures import jobs
from bot.records import archive
from bot.text.messages import say
from bot.workers.turns import Turns
from cogs.common.card import Card
from cogs.common.people import drawable_names, names_in, unescaped_names
from cogs.common.reply import Interaction, reply_to
from cogs.pig import coaching
from data.games import Address
from data.logs import Log

NOT_KEPT = say("That game's moves are no longer kept, so it cannot be reviewed.")


class Reviews:
    def __init__(self, bot: Dicehall) -> None:
        self._bot = bot
        self._turns = Turns(at_once=1, most_people=32)

    async def answer(self, interaction: Interaction, address: Address, log_id: int | None) -> None:
        """Without a log's id, it is of the channel's last game."""
        while True:
            async with self._turns.take(interaction.user.id):
                result = await self._card_or_unsolved(interaction, address, log_id)
            if isinstance(result, Card):
                await reply_to(interaction).send(result)
                return
            # Out of turn, so that nobody else's review waits for this solve.
            await self._bot.solutions.odds(result, interaction.user.id)

    async def _card_or_unsolved(
        self, interaction: Interaction, address: Address, log_id: int | None
    ) -> Card | Pig:
        log = await self._find(address, log_id)
        final = decode_state(PIG, log.closing)
        require_reviewable(final, await archive.dice_in(log))
        await reply_to(interaction).defer(thinking=True)
        if not (odds := self._bot.solutions.at_hand(final)):
            return final
        review, chart = await self._bot.coach_worker.run(
            jobs.review_with_chart, log, odds, drawable_names(log.roster), self._bot.language
        )
        if not review.reports:
            raise Refused(NOBODY_ROLLED)
        name = with_computers(final, names_in(log.roster))
        plain_name = with_computers(final, unescaped_names(log.roster).__getitem__)
        return coaching.review_card(review, chart, name, plain_name)

    async def _find(self, address: Address, log_id: int | None) -> Log:
        engine = self._bot.engine
        if log_id is not None:
            if log := await archive.find(engine, address.channel_id, log_id, MOST_BYTES):
                return log
            raise Refused(NOT_KEPT)
        if log := await archive.latest(engine, address, MOST_BYTES):
            return log
        is_running = (await engine.peek(PIG, address)).is_running
        remedy = Remedy.REVIEW_AFTERWARDS if is_running else Remedy.START
        raise Refused(say("No game of Pig has finished here yet."), remedy)
