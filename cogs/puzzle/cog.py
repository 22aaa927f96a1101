"""`/pig daily` with its buttons, and practice."""

from cachetools import FIFOCache
from discord.app_commands import locale_str

from bot.app.client import Dicehall
from bot.community import daily, practice
from bot.community.daily import DailyPuzzle, Try
from bot.games.pig import PIG
from bot.games.refusal import Refused
from bot.text.messages import Text, say
from bot.text.names import shown
from cogs.common.base.cog import DicehallCog, address_of, channel_of, limits_of, realm_of
from cogs.common.base.shared_ids import Practise
from cogs.common.cards.card import Card
from cogs.common.cards.custom_id import CustomId
from cogs.common.cards.people import name_of, person
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.puzzle import cards
from cogs.puzzle.guide import GUIDE
from cogs.puzzle.practice_card import GONE, Again, PracticeAnswer, practice_card

SHARES_REMEMBERED = 4096
NEW_DAY = say("That was for an earlier day's puzzle, so it did not count. Here is today's.")
ANSWERED = say("You had answered that one already, and the first answer stands.")
FINISHED = say("You have already had today's try. This is how it ended.")


class PuzzleCog(DicehallCog):
    guide = GUIDE
    custom_ids = (cards.OpenPuzzle, cards.Answer, cards.Share, Practise, Again, PracticeAnswer)

    def __init__(self, bot: Dicehall) -> None:
        super().__init__(bot)
        self._puzzle = DailyPuzzle(bot.engine, bot.solutions)
        self._shared: FIFOCache[tuple[int, int, int], None] = FIFOCache(SHARES_REMEMBERED)
        about = locale_str("Try today's puzzle: five moments from Pig. Roll or hold?")
        self.add_to_group(PIG.family, daily.NAME, self.show, about, private=True)

    async def show(self, interaction: Interaction) -> None:
        so_far = await self._todays_try(interaction)
        card = await self._card(interaction, so_far, FINISHED if so_far.is_finished else None)
        await reply_to(interaction).send(card, private=True)

    async def press(self, interaction: Interaction, pressed: CustomId) -> None:
        if isinstance(pressed, cards.OpenPuzzle):
            await self.show(interaction)
            return
        if isinstance(pressed, Practise | Again | PracticeAnswer):
            await self._practise(interaction, pressed)
            return
        so_far = await self._todays_try(interaction)
        match pressed:
            case cards.Answer():
                card = await self._card(
                    interaction, *await self._answer(interaction, so_far, pressed)
                )
                await reply_to(interaction).update(card)
            case cards.Share(day) if day == so_far.day and so_far.is_finished:
                await self._share(interaction, so_far)
            case _:
                raise Refused(
                    say("Only today's result can be shared. `/pig daily` has the puzzle.")
                )

    def drop_from_memory(self, user_id: int) -> None:
        for key in [key for key in self._shared if key[0] == user_id]:
            del self._shared[key]

    async def _practise(self, interaction: Interaction, pressed: CustomId) -> None:
        (await limits_of(interaction)).require_may_play(None)
        engine, realm, user_id = self.bot.engine, realm_of(interaction), interaction.user.id
        round_ = notice = None
        if isinstance(pressed, PracticeAnswer):
            answer = (pressed.so_far, pressed.situation, pressed.move)
            round_ = await practice.answer(engine, realm, user_id, *answer)
            notice = None if round_ else GONE
        round_ = round_ or await practice.begin(engine, realm, user_id)
        card = practice_card(round_, self.bot.emojis_ready, notice)
        reply = reply_to(interaction)
        await (reply.send(card, private=True) if pressed == Practise() else reply.update(card))

    async def _todays_try(self, interaction: Interaction) -> Try:
        (await self.settings(interaction)).require_channel(address_of(interaction, daily.NAME))
        (await limits_of(interaction)).require_may_play(None)
        return await self._puzzle.todays_try(interaction.user.id)

    async def _answer(
        self, interaction: Interaction, so_far: Try, pressed: cards.Answer
    ) -> tuple[Try, Text | None]:
        """Their try as it then stands, with the reason if the press did not count."""
        user_id = interaction.user.id
        if pressed.day != so_far.day:
            return so_far, NEW_DAY
        if pressed.number != len(so_far.marks):  # Past it, unless they have been forgotten since.
            return so_far, ANSWERED if pressed.number < len(so_far.marks) else None
        if after := await self._puzzle.answer(user_id, so_far, pressed.move):
            return after, None
        return await self._puzzle.todays_try(user_id), ANSWERED

    async def _card(self, interaction: Interaction, so_far: Try, notice: Text | None) -> Card:
        if not so_far.is_finished:
            return cards.question(so_far, self.bot.emojis_ready, notice)
        place, player = address_of(interaction, daily.NAME), person(interaction.user)
        result = await self._puzzle.count(so_far, place, player)
        return cards.ending(so_far, result, shown(player.name), notice)

    async def _share(self, interaction: Interaction, finished: Try) -> None:
        user = interaction.user
        card = cards.shared(finished, await self._puzzle.streak(user.id), shown(name_of(user)))
        card = card.public_in(await self.public_language(interaction))
        if (key := (user.id, finished.day, channel_of(interaction))) in self._shared:
            raise Refused(say("You have shared today's result here already."))
        self._shared[key] = None
        if not await reply_to(interaction).send(card):
            self._shared.pop(key, None)


async def setup(bot: Dicehall) -> None:
    await bot.add_cog(PuzzleCog(bot))
