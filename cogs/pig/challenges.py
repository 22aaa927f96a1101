"""Posts challenges, answers their buttons, and marks those that lapse."""

from typing import TypeAlias

from bot.app.failures import DISCORD_FAILURES
from bot.community import challenges, seasons
from bot.community.challenges import options_of
from bot.engine.outbox import TryLater
from bot.engine.view import Moment
from bot.games.pig.actions import Action, StartMatch
from bot.games.pig.events import Event
from bot.games.pig.remedies import Remedy
from bot.games.pig.state import Pig
from bot.games.refusal import Refused
from bot.text.languages import Language
from bot.text.messages import Text, say
from cogs.common.base.cog import channel_of
from cogs.common.base.guide import Invitation
from cogs.common.base.seated_cog import SeatedGameCog
from cogs.common.cards.people import names_in, person
from cogs.common.interactions import permissions
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.common.live.boards import new_board
from cogs.pig import challenge_cards as cards
from cogs.pig.ids import AnswerChallenge
from data.challenges import ANYONE, Challenge
from data.games import Person
from data.outbox import Entry

PigGameCog: TypeAlias = SeatedGameCog[Pig, Action, Event]

NOBODY_ELSE = say(
    "Nobody else can see this chat's games, so nobody could accept. Challenge them in a group DM, "
    "or in a server that has added Dicehall."
)


class Challenges:
    def __init__(self, cog: PigGameCog) -> None:
        self._cog = cog
        self._bot = cog.bot
        self._bot.engine.outbox.handlers["lapse"] = self._show_lapsed

    async def offer(
        self, interaction: Interaction, opponent: Person | None, options: StartMatch
    ) -> None:
        """If the opponent has offered the same already, that settles it."""
        if opponent and opponent.id is None:
            raise Refused(say("Your opponent is no longer known here."), Remedy.CHALLENGE)
        engine, channel_id, user_id = self._bot.engine, channel_of(interaction), interaction.user.id
        for theirs in await challenges.for_person(engine, channel_id, user_id):
            is_alike = opponent and theirs.user_id == opponent.id and options_of(theirs) == options
            if is_alike and await self._accept(interaction, theirs, None):
                return
        await self._post(interaction, opponent, options)

    async def _post(
        self, interaction: Interaction, opponent: Person | None, options: StartMatch
    ) -> None:
        if permissions.has_no_company(interaction):
            raise Refused(NOBODY_ELSE)
        challenger, engine = person(interaction.user), self._bot.engine
        request, messages = self._cog.request(interaction, challenger), self._cog.boards.messages
        realm, user_id = request.address.realm, interaction.user.id
        replaces_one = not opponent and await challenges.has_an_open_one(engine, realm, user_id)
        challenge = await challenges.issue(self._bot.places, request, opponent, options)
        messages.presence.note(challenge.channel_id, user_id)
        language = await self._language_of(challenge)
        may_post = permissions.is_installed(interaction)
        can_ping = may_post and not permissions.missing(interaction)
        offer = cards.offer(challenge, challenger, opponent, language, can_ping=can_ping)
        if posted := await reply_to(interaction).send(offer):
            messages.keep_token(posted)
            await challenges.note_card(engine, challenge, posted.id, may_post=may_post)
        self._bot.spawn(engine.outbox.work_off("delete"))  # The card of any that it replaces.
        if replaces_one:
            await reply_to(interaction).tell(cards.REPLACED)

    async def invitations(self, interaction: Interaction) -> list[Invitation]:
        address, user_id = self._cog.address(interaction), interaction.user.id
        found = await challenges.to_list(self._bot.engine, address, user_id)
        name = names_in({each.user_id: maker for each, maker in found})
        return [cards.invitation(each, maker, name(each.user_id)) for each, maker in found]

    async def take(self, interaction: Interaction, challenge_id: int) -> None:
        found = await challenges.for_person(
            self._bot.engine, channel_of(interaction), interaction.user.id
        )
        for challenge in found:
            if challenge.id == challenge_id and await self._accept(interaction, challenge, None):
                return
        raise Refused(cards.NOT_OPEN, Remedy.CHALLENGE)

    async def press(self, interaction: Interaction, pressed: AnswerChallenge) -> None:
        engine, user_id, card = self._bot.engine, interaction.user.id, interaction.message
        challenge = await challenges.unanswered(engine, pressed.challenge_id)
        if challenge and challenge.lapses_at <= self._bot.clock.now():
            closed = cards.closed(
                await self._how_it_lapsed(challenge), await self._language_of(challenge)
            )
            await reply_to(interaction).update(closed)
            return
        if challenge and card:
            _require_may_answer(challenge, user_id, pressed)
            answering = (
                self._accept(interaction, challenge, card.id)
                if pressed.answer == "accept"
                else self._decline(interaction, challenge, card.id)
            )
            if await answering:
                return
        if card and (match := await self._bot.places.shown_by(channel_of(interaction), card.id)):
            # It has been accepted, and the card has yet to turn into the board.
            await self._cog.play(interaction, None, Moment(match.log_id))
            if (await self._cog.view(interaction, Moment(match.log_id))).seat_of(user_id) is None:
                raise Refused(say("Someone else accepted that challenge first."), Remedy.CHALLENGE)
            return
        language = await self._cog.public_language(interaction)
        await reply_to(interaction).update(cards.closed(cards.NOT_OPEN, language))

    async def _accept(
        self, interaction: Interaction, challenge: Challenge, card_id: int | None
    ) -> bool:
        request = self._cog.request(interaction, person(interaction.user))
        board = new_board(interaction, card_id)
        if not (outcome := await challenges.accept(self._bot.places, request, challenge, board)):
            return False
        on_the_card = Moment(outcome.after.row.log_id) if card_id else None
        await self._cog.present(interaction, outcome, None, on_the_card)
        if not card_id:
            self._bot.spawn(self._bot.engine.outbox.work_off("delete"))
        return True

    async def _decline(self, interaction: Interaction, challenge: Challenge, card_id: int) -> bool:
        engine, presser_id = self._bot.engine, interaction.user.id
        challenger = await challenges.challenger_of(engine, challenge)
        if not (challenger and await challenges.call_off(engine, challenge, presser_id)):
            return False
        presser = person(interaction.user)
        is_own = presser.id == challenger.id
        how = cards.withdrawn(presser) if is_own else cards.declined(challenger, presser)
        closed = cards.closed(how, await self._language_of(challenge))
        if not await reply_to(interaction).update(closed):
            may_post = permissions.is_installed(interaction)
            engine.outbox.add(challenges.closing(challenge, card_id, 0, may_post=may_post))
        return True

    async def _show_lapsed(self, card: Entry) -> None:
        """The outbox's handler. It may have been answered, or one of the two forgotten."""
        engine, messages = self._bot.engine, self._cog.boards.messages
        if challenge := await challenges.unanswered(engine, card.subject):
            closed = cards.closed(
                await self._how_it_lapsed(challenge), await self._language_of(challenge)
            )
        else:
            default = await seasons.last_language(engine, card.realm, card.channel_id)
            closed = cards.closed(
                cards.NOT_OPEN, (await engine.settings.of(card.realm)).public_language(default)
            )
        try:
            await messages.edit(card.channel_id, messages.with_token(card.detail), closed)
        except DISCORD_FAILURES:
            raise TryLater from None

    async def _how_it_lapsed(self, challenge: Challenge) -> Text:
        return cards.lapsed(challenge, await challenges.challenger_of(self._bot.engine, challenge))

    async def _language_of(self, challenge: Challenge) -> Language:
        settings = await self._bot.engine.settings.of(challenge.realm)
        return settings.public_language(challenge.language)


def _require_may_answer(challenge: Challenge, user_id: int, pressed: AnswerChallenge) -> None:
    is_own, accepts = user_id == challenge.user_id, pressed.answer == "accept"
    if challenge.opponent_id == ANYONE:
        if is_own and accepts:
            raise Refused(say("This is your own challenge. Someone else has to accept it."))
        if not (is_own or accepts):
            raise Refused(say("Only whoever made this challenge can withdraw it."))
    elif is_own and accepts:
        raise Refused(say("Only your opponent can accept. Decline withdraws it."))
    elif not is_own and user_id != challenge.opponent_id:
        raise Refused(say("That challenge is for someone else."), Remedy.CHALLENGE)
