"""What every game's cog does: hand an action to the engine, and show what came of it."""

import logging
from collections.abc import Iterable
from typing import Any, Generic, TypeAlias

import discord
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.app.publish import DISCORD_FAILURES, describe
from bot.engine.channel_game import BoardVersion
from bot.engine.moves import Phrase
from bot.engine.request import ALREADY_COUNTED, Outcome, Repeated, Request, Stale
from bot.games.contract import A, AnyGame, Closure, E, Game, S, Seat
from bot.games.refusal import Refused
from bot.text.markup import lines
from bot.text.messages import say
from cogs.common import permissions
from cogs.common.card import Card
from cogs.common.cog import DicehallCog, channel_of, realm_of
from cogs.common.guide import Guide
from cogs.common.people import names_in, person
from cogs.common.reply import Interaction, reply_to
from data.games import Address, Person, PostingAccess

UNKNOWN_CHANNEL = 10003

log = logging.getLogger(__name__)


class GameCog(DicehallCog, Generic[S, A, E]):
    game: Game[S, A, E]
    guide: Guide
    roll_action: A  # What `/roll` does here.
    comes_with_board: tuple[type[Refused], ...] = (Stale,)

    def board(self, outcome: Outcome[S, E]) -> Card:
        raise NotImplementedError

    def seat_to_ping(self, outcome: Outcome[S, E]) -> Seat | None:
        """Whom the turn has just come to, if another person had it before."""
        raise NotImplementedError

    def private_answer(self, outcome: Outcome[S, E]) -> Card | None:
        """For a move that the channel need not see."""
        return None

    async def after(self, outcome: Outcome[S, E], interaction: Interaction | None) -> None:
        """Whatever follows once a board has been shown."""

    def address(self, interaction: Interaction) -> Address:
        channel = interaction.channel
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Address(channel_of(interaction), self.game.name, realm_of(interaction), parent_id)

    def request(
        self, interaction: Interaction, by: Person | None, drawn_for: BoardVersion | None = None
    ) -> Request:
        installed = permissions.is_installed(interaction)
        permitted = not permissions.missing(interaction)
        return Request(
            self.address(interaction), by, interaction.id, drawn_for, installed, permitted
        )

    async def act(
        self,
        interaction: Interaction,
        action: A | Phrase | None,
        drawn_for: BoardVersion | None = None,
    ) -> Outcome[S, E]:
        request = self.request(interaction, person(interaction.user), drawn_for)
        return await self.bot.engine.play(self.game, request, action)

    async def play(
        self, interaction: Interaction, action: A | None, drawn_for: BoardVersion | None = None
    ) -> None:
        try:
            outcome = await self.act(interaction, action, drawn_for)
        except Repeated:
            # Its first answer may have been lost with the process that stored the move.
            outcome = replace(await self.act(interaction, None), refusal=Stale(ALREADY_COUNTED))
        await self.present(interaction, outcome, self.private_answer(outcome))

    async def moderate(self, interaction: Interaction, action: A, by: Person | None = None) -> None:
        outcome = await self.bot.engine.play(self.game, self.request(interaction, by), action)
        await self.present(interaction, outcome)

    async def present(
        self, interaction: Interaction, outcome: Outcome[S, E], private_answer: Card | None = None
    ) -> None:
        """Answers with the board, or else in private. News always gets a public board."""
        reply, refusal = reply_to(interaction), outcome.refusal
        if outcome.caught_up or not (refusal or private_answer):
            await self.show(interaction, outcome, self.board(outcome))
        if refusal:
            reason = refusal.explain(self.advice, names_in(outcome.after.roster))
            private_answer = Card(reason)
            if isinstance(refusal, self.comes_with_board) and not outcome.caught_up:
                private_answer = replace(self.board(outcome), notice=reason)
        if private_answer:
            await reply.send(private_answer, private=True)
        await self.after(outcome, interaction)

    async def show(self, interaction: Interaction, outcome: Outcome[S, E], card: Card) -> None:
        reply, pressed = reply_to(interaction), interaction.message
        card = self._with_ping(card, outcome, interaction.user.id)
        if outcome.was_blocked:
            why = permissions.explain(interaction)
            card = replace(card, notice=lines(card.notice, why) if card.notice else why)
        # An edit notifies nobody, and a finished game's board is worth keeping.
        in_place = outcome.before.is_running and not (card.ping or outcome.caught_up)
        if pressed and in_place and not pressed.flags.ephemeral:
            shown = await reply.update(card)
        else:
            shown = await reply.send(card)
        if not shown and outcome.played:
            await self._post(outcome, card)

    async def announce(self, outcome: Outcome[S, E]) -> None:
        """Posts what happened while nobody was asking."""
        if outcome.played or outcome.reseeded:
            await self._post(outcome, self._with_ping(self.board(outcome), outcome, None))
            await self.after(outcome, None)

    async def close(self, address: Address, reason: Closure) -> Outcome[S, E]:
        outcome = await self.bot.engine.force(self.game, Request(address), self.game.close(reason))
        if outcome.played:
            log.info("Closed %s in channel %d (%s)", address.game, address.channel_id, reason)
        return outcome

    async def _post(self, outcome: Outcome[S, E], card: Card) -> None:
        """One try. What cannot be posted is told at the channel's next interaction."""
        row = outcome.after.row
        access = row.reach
        if access == "open":
            try:
                channel = self.bot.get_partial_messageable(row.channel_id)
                await card.deliver(channel.send, self.bot.language)
            except DISCORD_FAILURES as error:
                self.bot.metrics.failed(error)
                log.warning("Could not post in channel %d: %s", row.channel_id, describe(error))
                if getattr(error, "code", None) == UNKNOWN_CHANNEL:
                    await self.close(row.address, "channel gone")
                    return
                access = _access_after(error)
            else:
                return
        await self.bot.engine.keep_untold(self.game, outcome, access)

    def _with_ping(self, card: Card, outcome: Outcome[S, E], mover_id: int | None) -> Card:
        seat = self.seat_to_ping(outcome)
        user_id = None if seat is None else outcome.after.roster[seat].id
        if user_id is None or user_id == mover_id:
            return card
        mention = f"<@{user_id}>"
        return replace(card, notice=say("{player}, you're up.", player=mention), ping=user_id)


def _access_after(error: Exception) -> PostingAccess:
    return "blocked" if getattr(error, "code", None) in permissions.FORBIDDING_CODES else "quiet"


AnyGameCog: TypeAlias = GameCog[Any, Any, Any]


def game_cogs(bot: Dicehall) -> dict[str, AnyGameCog]:
    return {cog.game.name: cog for cog in bot.cogs.values() if isinstance(cog, GameCog)}


def games_here(interaction: Interaction, cogs: Iterable[AnyGameCog]) -> dict[Address, AnyGame]:
    return {cog.address(interaction): cog.game for cog in cogs}
