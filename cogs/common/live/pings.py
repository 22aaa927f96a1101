"""A player who keeps another person waiting is pinged, once in a turn or round.

In a slow match, that is as soon as their turn comes, and a reminder follows near its end.
"""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

import discord

from bot.app.failures import AUTOMOD_CODES
from bot.app.send_queue import Urgency
from bot.engine.downtime import REMINDER_SECONDS
from bot.engine.request import Outcome
from bot.games.contract import Seat
from bot.text.languages import Language
from bot.text.markup import relative_time
from bot.text.messages import Text, render, say
from cogs.common.cards.card import Card, pinging
from cogs.common.cards.links import CommandIds, link_to
from cogs.common.interactions.reply import Posted
from cogs.common.live.messages import Messages, live_token
from cogs.common.live.presenter import Awaited, Presenter, Summons
from data.games import GameRow
from data.places import BoardRow

PATIENCE_SECONDS = 10
FIRST, REMINDER = 1, 2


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
        self.sent = saved.pinged if saved.ping_turn == row.turn else 0  # The latest of this turn.
        self.posted = Posted(saved.ping_id) if saved.ping_id else None
        self._messages = messages
        self._presenter = presenter
        self._awaited: Awaited | Summons | None = None
        self._is_slow = bool(row.is_slow)
        self._next = FIRST
        # Of the ping that is posted: the turn that it is for, and the board that it links to.
        self._turn: int | None = saved.ping_turn
        self._board_id = saved.message_id

    def watch(self, outcome: Outcome[Any, Any], is_new_turn: bool) -> None:
        """Any move starts the wait afresh, so nobody who is playing is pinged."""
        awaited, context = self._presenter.awaited(outcome), outcome.context
        if is_new_turn or (awaited and self._awaited and not _is_same_wait(awaited, self._awaited)):
            self.sent = 0
        self.due_at, self._awaited = math.inf, awaited
        if not awaited:
            self._turn = None
        elif isinstance(awaited, Summons):
            self.due_at = math.inf if self.sent else outcome.now
        elif self._is_slow:
            self._watch_slow_turn(outcome, awaited)
        elif not self.sent:
            patience = min(PATIENCE_SECONDS, context.turn_seconds // 3)
            self.due_at = outcome.now + patience - min(context.idle, context.waited - awaited.pause)

    def _watch_slow_turn(self, outcome: Outcome[Any, Any], awaited: Awaited) -> None:
        """Nothing waits in memory for the reminder. The outbox has the game looked at by then."""
        row, user_id = outcome.after.row, outcome.after.roster[awaited.seat].id
        left = (row.deadline or 0) - outcome.now
        self._next = REMINDER if awaited.at_stake and left <= REMINDER_SECONDS else FIRST
        if left > 0 and self._next > max(self.sent, FIRST * awaited.has_moved):
            is_there_until = self._messages.presence.lasts_until(row.channel_id, user_id)
            self.due_at = max(is_there_until, row.turn_at + awaited.pause)

    def tidy(self, row: GameRow, channel_id: int) -> None:
        if self.posted and self._turn != row.turn:
            self._messages.discard(row.realm, channel_id, self.posted)
            self.posted = None

    def is_owed(self, now: float, channel_id: int, board: Posted) -> bool:
        can_ping = channel_id or (live_token(board) and not self._is_slow)
        return bool(self.due_at <= now and can_ping) or bool(
            self.posted and self._board_id != board.id
        )

    async def send(self, outcome: Outcome[Any, Any], channel_id: int, board: Posted) -> None:
        """As a follow-up, where the bot cannot post. If the board has moved, it mends the link."""
        assert self._awaited
        row, awaited, number = outcome.after.row, self._awaited, self._next
        ping = partial(ping_for, outcome, awaited, self._presenter.game.title, board.id)
        if self.posted and self._board_id != board.id:
            await self._messages.edit(channel_id, self.posted, ping(self.sent))
        else:
            card, posted = ping(number), None
            self._turn = row.turn
            if channel_id:
                posted = await self._post(row, card, number)
            elif token := live_token(board):
                posted = await token.reply.send(card)
            if posted:
                self._messages.own_ids[posted.id] = None
                if self.posted:
                    self._messages.discard(row.realm, channel_id, self.posted)
                self.posted = posted
            # Or else the next player's wait began meanwhile.
            if self._awaited and _is_same_wait(awaited, self._awaited):
                self.due_at, self.sent = math.inf, number
        self._board_id = board.id

    async def _post(self, row: GameRow, card: Card, number: int) -> Posted | None:
        nonce = f"{row.id:x}:{row.turn % 2**24:x}:{number}"
        try:
            return await self._messages.post(row.channel_id, card, Urgency.PING, nonce)
        except discord.HTTPException as error:
            if error.code in AUTOMOD_CODES:  # Such as a rule against links. Boards still go out.
                return None
            raise


def _is_same_wait(one: Awaited | Summons, other: Awaited | Summons) -> bool:
    if isinstance(one, Awaited) and isinstance(other, Awaited):
        return one.seat == other.seat
    return type(one) is type(other)


def _people_in(outcome: Outcome[Any, Any], seats: Iterable[Seat]) -> tuple[tuple[int, ...], Text]:
    """Their ids, and their mentions."""
    ids = tuple(user_id for seat in seats if (user_id := outcome.after.roster[seat].id))
    return ids, " ".join(f"<@{user_id}>" for user_id in ids)


def ping_for(
    outcome: Outcome[Any, Any],
    awaited: Awaited | Summons,
    game: Text,
    board_id: int,
    number: int = FIRST,
) -> Ping:
    row = outcome.after.row
    link, when = link_to(row, board_id), relative_time(row.deadline or 0)
    if isinstance(awaited, Summons):
        ids, players = _people_in(outcome, awaited.seats)
        return Ping(awaited.words(players, link), language=outcome.language, ping=ids)
    ids, player = _people_in(outcome, [awaited.seat])
    text = say("{player}, you're up in {game}: {link}", player=player, game=game, link=link)
    if number == REMINDER:
        stake = say("Your turn runs out {when}", when=when)
        if awaited.at_stake == "match":
            stake = say("Unless you roll, you lose the match {when}", when=when)
        text = say(
            # Translators: {stake} is a sentence with no full stop, on when their time runs out.
            "{player}, you're still up in {game}. {stake}: {link}",
            player=player,
            game=game,
            stake=stake,
            link=link,
        )
    return Ping(text, language=outcome.language, ping=ids)


def ending_for(outcome: Outcome[Any, Any], seat: Seat, game: Text, board_id: int) -> Ping:
    (ids, player), link = _people_in(outcome, [seat]), link_to(outcome.after.row, board_id)
    text = say(
        "{player}, your slow match of {game} is over: {link}",
        player=player,
        game=game,
        link=link,
    )
    return Ping(text, language=outcome.language, ping=ids)
