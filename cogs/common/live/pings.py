"""A player who keeps another person waiting is pinged, once in a turn or round."""

import math
from typing import Any

import discord

from bot.app.failures import AUTOMOD_CODES
from bot.app.send_queue import Urgency
from bot.engine.request import Outcome
from bot.games.contract import Seat
from bot.text.languages import Language
from bot.text.messages import Text, render, say
from cogs.common.cards.card import Card, pinging
from cogs.common.cards.links import CommandIds, link_to
from cogs.common.interactions.reply import Posted
from cogs.common.live.messages import Messages, live_token
from cogs.common.live.presenter import Presenter
from data.games import GameRow
from data.places import BoardRow

PATIENCE_SECONDS = 10


class Ping(Card, frozen=True):
    """The one classic message, since the push for any other kind has no text."""

    def arguments(
        self, language: Language, commands: CommandIds, *, editing: bool = False
    ) -> dict[str, Any]:
        assert not callable(self.text)
        content = {"content": render(self.text, language), **pinging(self.ping)}
        return content if editing else {**content, "silent": not self.ping}


class Pings:
    def __init__(
        self, messages: Messages, presenter: Presenter[Any, Any], row: GameRow, saved: BoardRow
    ) -> None:
        self.due_at = math.inf
        self.is_spent = bool(saved.pinged)
        self.posted = Posted(saved.ping_id) if saved.ping_id else None
        self._messages = messages
        self._presenter = presenter
        self._seat: Seat | None = None
        # Of the ping that is posted: the turn that it is for, and the board that it links to.
        self._turn = row.turn if saved.shown_version >= row.version else None
        self._board_id = saved.message_id

    def watch(self, outcome: Outcome[Any, Any], is_new_turn: bool) -> None:
        """Any move starts the wait afresh, so nobody who is playing is pinged."""
        awaited, context = self._presenter.awaited(outcome), outcome.context
        if is_new_turn or (awaited and self._seat not in (None, awaited.seat)):
            self.is_spent = False
        self.due_at, self._seat = math.inf, awaited.seat if awaited else None
        if not awaited:
            self._turn = None
        elif not self.is_spent:
            patience = min(PATIENCE_SECONDS, context.turn_seconds // 3)
            self.due_at = outcome.now + patience - min(context.idle, context.waited - awaited.pause)

    def tidy(self, row: GameRow, channel_id: int) -> None:
        if self.posted and self._turn != row.turn:
            self._messages.discard(row.realm, channel_id, self.posted)
            self.posted = None

    def is_owed(self, now: float, channel_id: int, board: Posted) -> bool:
        if self.posted:
            return self._board_id != board.id
        return self.due_at <= now and bool(channel_id or live_token(board))

    async def send(self, outcome: Outcome[Any, Any], channel_id: int, board: Posted) -> None:
        """As a follow-up, where the bot cannot post. If the board has moved, it mends the link."""
        assert self._seat is not None
        row, title = outcome.after.row, self._presenter.game.title
        card = ping_for(outcome, self._seat, title, board.id)
        if self.posted:
            await self._messages.edit(channel_id, self.posted, card)
        else:
            self._turn, seat = row.turn, self._seat
            if channel_id:
                self.posted = await self._post(row, card)
            elif token := live_token(board):
                self.posted = await token.reply.send(card)
            if self.posted:
                self._messages.own_ids[self.posted.id] = None
            if self._seat == seat:  # Or else the next player's wait began meanwhile.
                self.due_at, self.is_spent = math.inf, True
        self._board_id = board.id

    async def _post(self, row: GameRow, card: Card) -> Posted | None:
        nonce = f"{row.id:x}:{row.turn % 2**24:x}"
        try:
            return await self._messages.post(row.channel_id, card, Urgency.PING, nonce)
        except discord.HTTPException as error:
            if error.code in AUTOMOD_CODES:  # Such as a rule against links. Boards still go out.
                return None
            raise


def ping_for(outcome: Outcome[Any, Any], seat: Seat, game: Text, board_id: int) -> Ping:
    user_id, link = outcome.after.roster[seat].id, link_to(outcome.after.row, board_id)
    text = say(
        "{player}, you're up in {game}: {link}", player=f"<@{user_id}>", game=game, link=link
    )
    return Ping(text, language=outcome.language, ping=user_id)
