"""Posts challenges, answers their buttons, and tidies their messages away."""

from typing import NamedTuple, TypeAlias

from bot.app.send_queue import Urgency
from bot.community import challenges
from bot.games.pig.actions import Action, StartMatch
from bot.games.pig.events import Event
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.text.languages import Language
from bot.text.messages import Text, say
from cogs.common.base.cog import channel_of
from cogs.common.base.seated_cog import SeatedGameCog
from cogs.common.cards.people import person
from cogs.common.interactions import permissions
from cogs.common.interactions.reply import Interaction, Posted, reply_to
from cogs.common.live.channel import Channel
from cogs.pig import challenge_cards as cards
from cogs.pig.ids import AnswerChallenge
from data.challenges import Challenge
from data.games import Person, PostingAccess

PigGameCog: TypeAlias = SeatedGameCog[Pig, Action, Event]

NOBODY_ELSE = say(
    "Nobody else can see this chat's games, so nobody could accept. Challenge them in a group DM, "
    "or in a server that has added Dicehall."
)


class OpenCard(NamedTuple):
    channel: Channel
    posted: Posted
    challenge: Challenge


class Challenges:
    def __init__(self, cog: PigGameCog) -> None:
        self._cog = cog
        self._bot = cog.bot
        self._cards: dict[int, OpenCard] = {}  # By challenge.

    async def resume(self) -> None:
        for challenge in await challenges.with_messages(self._bot.engine):
            self._recall(challenge)

    async def offer(self, interaction: Interaction, opponent: Person, options: StartMatch) -> None:
        if permissions.has_no_company(interaction):
            raise Refused(NOBODY_ELSE)
        challenger = person(interaction.user)
        request = self._cog.request(interaction, challenger)
        challenge, replaced = await challenges.issue(self._bot.engine, request, opponent, options)
        here = await self._bot.engine.peek(self._cog.game, request.address)
        must_wait = here.is_running or await self._cog.is_shut_out(interaction)
        language = await self._language_of(challenge)
        offer = cards.offer(challenge, challenger, opponent, language, must_wait=must_wait)
        if posted := await reply_to(interaction).send(offer):
            is_installed = permissions.is_installed(interaction)
            self._note(challenge, posted, "open" if is_installed else "quiet")
            if is_installed:
                await challenges.save_message(self._bot.engine, challenge, posted.id)
        for old in replaced:
            if card := self._cards.pop(old.id, None):
                await card.channel.delete(card.posted)

    async def rematch(
        self, interaction: Interaction, opponent: Person, options: StartMatch
    ) -> None:
        """If the opponent has asked for the same already, that settles it."""
        if opponent.id is None:
            raise Refused(say("Your opponent is no longer known here."), Remedy.CHALLENGE)
        engine, channel_id = self._bot.engine, channel_of(interaction)
        for theirs in await challenges.between(
            engine, channel_id, opponent.id, interaction.user.id
        ):
            if challenges.options_of(theirs) == options and await self._accept(interaction, theirs):
                return
        await self.offer(interaction, opponent, options)

    async def press(self, interaction: Interaction, pressed: AnswerChallenge) -> None:
        engine, user_id = self._bot.engine, interaction.user.id
        if challenge := await challenges.find(
            engine, channel_of(interaction), pressed.challenge_id
        ):
            if user_id not in (challenge.user_id, challenge.opponent_id):
                raise Refused(say("That challenge is for someone else."), Remedy.CHALLENGE)
            if pressed.answer == "accept" and user_id == challenge.user_id:
                raise Refused(say("Only your opponent can accept. Decline withdraws it."))
            answer = self._accept if pressed.answer == "accept" else self._decline
            if await answer(interaction, challenge):
                return
        card = self._cards.pop(pressed.challenge_id, None)
        language = await self._cog.public_language(interaction, card and card.challenge.language)
        lapsed = await challenges.lapsed(engine, channel_of(interaction), pressed.challenge_id)
        how = await self._how_it_lapsed(lapsed) if lapsed else cards.NOT_OPEN
        await reply_to(interaction).update(cards.closed(how, language))

    def tick(self, now: float) -> None:
        for id_ in [id_ for id_, card in self._cards.items() if card.challenge.lapses_at <= now]:
            self._bot.spawn(self._show_lapsed(self._cards.pop(id_)))

    def drop_from_memory(self, user_id: int) -> None:
        """Their cards are still marked as lapsed in due course, which takes no id."""
        for id_, card in self._cards.items():
            if user_id in (card.challenge.user_id, card.challenge.opponent_id):
                nobodys = card.challenge._replace(
                    user_id=0, opponent_id=0, opponent_name=None, opponent_username=None
                )
                self._cards[id_] = card._replace(challenge=nobodys)

    async def _accept(self, interaction: Interaction, challenge: Challenge) -> bool:
        request = self._cog.request(interaction, person(interaction.user))
        self._recall(challenge)  # A press can come before the first tick after a restart.
        if not (outcome := await challenges.accept(self._bot.engine, request, challenge)):
            return False
        card = None if outcome.refusal else self._cards.pop(challenge.id, None)
        await self._cog.present(interaction, outcome, pressed_on="other")
        if card:
            await card.channel.delete(card.posted)
        return True

    async def _decline(self, interaction: Interaction, challenge: Challenge) -> bool:
        engine, presser_id = self._bot.engine, interaction.user.id
        challenger = await challenges.challenger_of(engine, challenge)
        if not (challenger and await challenges.call_off(engine, challenge, presser_id)):
            return False
        self._cards.pop(challenge.id, None)
        presser = person(interaction.user)
        is_own = presser.id == challenger.id
        how = cards.withdrawn(presser) if is_own else cards.declined(challenger, presser)
        await reply_to(interaction).update(cards.closed(how, await self._language_of(challenge)))
        return True

    def _recall(self, challenge: Challenge) -> None:
        if challenge.message_id and challenge.id not in self._cards:
            self._note(challenge, Posted(challenge.message_id), "open")

    def _note(self, challenge: Challenge, posted: Posted, reach: PostingAccess) -> None:
        channel = Channel(self._bot, challenge.channel_id)
        channel.reach = reach
        self._cards[challenge.id] = OpenCard(channel, posted, challenge)

    async def _show_lapsed(self, card: OpenCard) -> None:
        how = await self._how_it_lapsed(card.challenge)
        lapsed = cards.closed(how, await self._language_of(card.challenge))
        await card.channel.edit(card.posted, lapsed, Urgency.TIDYING)

    async def _how_it_lapsed(self, challenge: Challenge) -> Text:
        return cards.lapsed(challenge, await challenges.challenger_of(self._bot.engine, challenge))

    async def _language_of(self, challenge: Challenge) -> Language:
        settings = await self._bot.engine.settings.of(challenge.realm)
        return settings.public_language(challenge.language)
