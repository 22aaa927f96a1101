"""Which games a channel has: one of each kind, and any number of matches up to a limit."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, TypeAlias

from cachetools import LRUCache
from msgspec.structs import replace

from bot.engine import AnyOutcome, Engine
from bot.engine.moves import Phrase
from bot.engine.request import Gone, Outcome, Request, Unreadable
from bot.engine.retries import CONFLICT_TRIES
from bot.engine.view import AnyView, Moment, View
from bot.games.contract import A, AnyGame, E, Game, S
from bot.games.refusal import Refused
from bot.text.durations import WEEK
from bot.text.messages import say, say_count
from data import games, logs, places
from data.database import Statement, Transaction
from data.games import Address, GameRow, Person
from data.places import BoardRow, Place

MOST_MATCHES = 32
MATCH_SLOTS = [f"match {number}" for number in range(MOST_MATCHES)]
PAIRING_SLOTS = [f"pairing {number}" for number in range(MOST_MATCHES)]  # For a knockout's.
NEW_BOARD = BoardRow()
CHANNELS_CACHED = 4096
ABANDONED_SECONDS = WEEK  # For which a turn can wait for its board, or for an interaction.

Replaced: TypeAlias = list[tuple[AnyView, BoardRow]]
Ending: TypeAlias = Callable[[AnyOutcome, BoardRow], None]
"""Hears of a game that is over, with its board as that was last stored."""


class Remedy(Enum):
    WAIT_OR_MOVE = auto()
    WAIT_FOR_A_MATCH = auto()
    WAIT_FOR_THEIR_MATCH = auto()


class Places:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.on_replaced: Ending = lambda *_: None  # By the next in its slot, and so erased.
        self.on_ended_for_room: Ending = lambda *_: None
        # It is kept for which game is in which slot. The rest of an entry is out of date.
        self._by_channel: LRUCache[int, list[Place]] = LRUCache(CHANNELS_CACHED)
        self._openings = 0

    async def play(
        self,
        game: Game[S, A, E],
        request: Request,
        action: A | Phrase | None,
        board: BoardRow = NEW_BOARD,
    ) -> Outcome[S, E]:
        """In the game that the request was drawn for, or else in the channel's of that kind.

        A request with a guest opens a match. `board` is that of any game that is opened.
        """
        address = request.address
        replaced: Replaced = []

        async def place(previous: AnyView, new: GameRow) -> Transaction:
            replaced.clear()
            here = await self.in_channel(address.channel_id, fresh=True)
            if request.owner:
                return _in_a_free_slot(here, PAIRING_SLOTS, new, board)
            if request.guest:
                return await self._room_for_a_match(here, request, new, board, replaced)
            return await self._room_in_its_slot(here, previous, new, board, replaced)

        async def attempt() -> AnyOutcome:
            game_id = 0 if request.guest else await self._id_at(address, request.drawn_for)
            return await self.engine.play(game, game_id, request, action, place)

        for tries_left in reversed(range(CONFLICT_TRIES)):
            try:
                outcome = await attempt()
                break
            except Gone:  # Someone else has just opened the next.
                self._by_channel.pop(address.channel_id, None)
                if not tries_left:
                    raise
        if outcome.after.row.id != outcome.before.row.id:
            self._has_changed(address.channel_id)
            for view, last_board in replaced:
                self.engine.drop_from_cache(view.row.id)
                self.on_replaced(outcome.of_only(view), last_board)
        return outcome

    async def relocate(self, match: GameRow, to: Address) -> None:
        """Takes a knockout's match to another channel, where it has no board yet."""
        here = await self.in_channel(to.channel_id, fresh=True)
        there = replace(match, channel_id=to.channel_id)
        await self.engine.db.commit(
            [
                *games.relocate(match, to, self.engine.clock.now()),
                places.remove(match.id),
                *_in_a_free_slot(here, PAIRING_SLOTS, there, NEW_BOARD),
            ]
        )
        self.engine.drop_from_cache(match.id)
        self._has_changed(match.channel_id)
        self._has_changed(to.channel_id)

    async def view_of(self, game_id: int) -> AnyView | None:
        """As it is stored, which is read whole only if it has changed."""
        place = await places.of_game(self.engine.db, game_id)
        return place and await self._current(place)

    async def owned_by(self, owner_id: int) -> list[tuple[AnyView, BoardRow]]:
        """A knockout's matches."""
        found = self._start_clocks(await places.owned_by(self.engine.db, owner_id))
        return [(view, place.board) for place in found if (view := await self._current(place))]

    async def view(
        self, game: Game[S, Any, Any], address: Address, drawn_for: Moment | None = None
    ) -> View[S]:
        """Of the game that `play` would go to."""
        if game_id := await self._id_at(address, drawn_for):
            with suppress(Gone):
                return await self.engine.view(game_id)
        return View.unopened(game, address)

    async def views(self, channel_id: int, *, fresh: bool = False) -> list[AnyView]:
        """Of all that the channel has, except any that cannot be read."""
        here = await self.in_channel(channel_id, fresh=fresh)
        return [view for place in here if (view := await self._current(place))]

    async def in_channel(self, channel_id: int, *, fresh: bool = False) -> list[Place]:
        if not fresh and (known := self.remembered(channel_id)) is not None:
            return known
        openings = self._openings
        found = self._start_clocks(await places.in_channel(self.engine.db, channel_id))
        if openings == self._openings:  # Or else it may lack the latest.
            self._by_channel[channel_id] = found
        return found

    def remembered(self, channel_id: int) -> list[Place] | None:
        return self._by_channel.get(channel_id)

    async def require_room_for_a_match(self, channel_id: int, *pair: Person | None) -> None:
        here = await self.in_channel(channel_id, fresh=True)
        if not await self._last_match_of(here, pair):
            _free_slot(here, MATCH_SLOTS)

    async def due(self) -> list[Place]:
        clock, now = self.engine.clock, self.engine.clock.now()
        found = await places.due(
            self.engine.db,
            clock.shards,
            now + 0.01,
            clock.healthy_for(now),
            now - ABANDONED_SECONDS,
        )
        return [each for each in self._start_clocks(found) if clock.is_connected(each.row.realm)]

    async def wake(self, due: Place) -> AnyOutcome:
        engine, row = self.engine, due.row
        is_stuck = due.board.posting != "open" or engine.turn_clocks.started_at(row) is None
        if row.on_the_clock and is_stuck and row.turn_at <= engine.clock.now() - ABANDONED_SECONDS:
            return await engine.run_down_the_clock(row)
        return await engine.wake(row)

    async def unsettled(self) -> list[Place]:
        """Those whose boards the last process left with something to do."""
        return self._start_clocks(await places.unsettled(self.engine.db, self.engine.clock.shards))

    async def unseen_moves(self) -> list[tuple[int, GameRow, int]]:
        """Who may not have seen a move of theirs, in which game, and from which version on."""
        return [
            (user_id, row, board.seen_version + 1)
            for _, row, board in await self.unsettled()
            for user_id in await logs.movers_since(self.engine.db, row.log_id, board.seen_version)
        ]

    async def board_of(self, game_id: int) -> BoardRow | None:
        place = await places.of_game(self.engine.db, game_id)
        return self._start_clocks([place])[0].board if place else None

    async def shown_by(self, channel_id: int, message_id: int) -> GameRow | None:
        here = await self.in_channel(channel_id, fresh=True)
        return next((row for _, row, board in here if board.message_id == message_id), None)

    async def game_of(self, log_id: int) -> GameRow | None:
        place = await places.of_log(self.engine.db, log_id)
        return place.row if place else None

    def save_board(self, game_id: int, board: BoardRow, *, soon: bool) -> None:
        self.engine.behind.put(game_id, places.save_board(game_id, board), soon=soon)

    def _has_changed(self, channel_id: int) -> None:
        self._openings += 1
        self._by_channel.pop(channel_id, None)

    def _start_clocks(self, found: list[Place]) -> list[Place]:
        """Of the turns that an earlier process showed."""
        for _, row, board in found:
            is_up_to_date = board.shown_version >= row.version and not board.missed
            if row.deadline and (is_up_to_date or board.shown_turn_at == row.turn_at):
                self.engine.turn_clocks.resume(row)
        return found

    async def _id_at(self, address: Address, drawn_for: Moment | None) -> int:
        """0 if there is no such game."""
        for fresh in (False, True):  # Only a read can tell that there is none.
            here = await self.in_channel(address.channel_id, fresh=fresh)
            if drawn_for and (game_id := await self._id_with(here, address, drawn_for.log_id)):
                return game_id
            if place := _in_slot(here, address.game):
                return place.row.id
        return 0

    async def _id_with(self, here: Sequence[Place], address: Address, log_id: int) -> int:
        for _, row, _ in here:
            if row.game == address.game and (
                row.id == log_id
                or ((view := self.engine.remembered(row.id)) and view.row.log_id == log_id)
            ):
                return row.id
        place = await places.of_log(self.engine.db, log_id)
        return place.row.id if place and place.row.address[:2] == address[:2] else 0

    async def _room_in_its_slot(
        self,
        here: Sequence[Place],
        previous: AnyView,
        new: GameRow,
        its_board: BoardRow,
        replaced: Replaced,
    ) -> list[Statement]:
        game, old = self.engine.catalog[new.game], _in_slot(here, new.game)
        if (old.row.id if old else 0) != previous.row.id:
            raise Gone
        family = self.engine.catalog.values()
        siblings = [each for each in family if each.family == game.family and each != game]
        for sibling in siblings:
            if (other := _in_slot(here, sibling.name)) and other.row.deadline:
                await self._end_if_dormant(other, sibling, game)
        statements = [places.add(new, new.game, its_board)]
        if siblings:
            statements.append(places.none_running(new, [sibling.name for sibling in siblings]))
        if not old:
            return statements
        replaced.append((previous, old.board))
        return [*_erase(previous.row), *statements]

    async def _end_if_dormant(self, place: Place, its_game: AnyGame, wanted: AnyGame) -> None:
        outcome = await self.engine.force(place.row, its_game.make_way)
        if outcome.after.is_running:
            reason = say(
                "A game of {game} is running here, and cannot share the channel with {other}.",
                game=its_game.title,
                other=wanted.title,
            )
            raise Refused(reason, Remedy.WAIT_OR_MOVE)
        self.on_ended_for_room(outcome, place.board)

    async def _room_for_a_match(
        self,
        here: Sequence[Place],
        request: Request,
        new: GameRow,
        its_board: BoardRow,
        replaced: Replaced,
    ) -> list[Statement]:
        """It replaces the same two people's last. Other pairs keep their result and its Rematch."""
        if last := await self._last_match_of(here, (request.person, request.guest)):
            slot, view, board = last
            replaced.append((view, board))
            return [*_erase(view.row), places.add(new, slot, its_board)]
        return _in_a_free_slot(here, MATCH_SLOTS, new, its_board)

    async def _last_match_of(
        self, here: Sequence[Place], pair: Iterable[Person | None]
    ) -> tuple[str, AnyView, BoardRow] | None:
        """With its slot. While it runs they can have no other, or no question could tell which."""
        ids = {who.id if who else 0 for who in pair}
        for place in (each for each in here if each.slot in MATCH_SLOTS):
            view = await self._current(place)
            if place.slot and view and {who.id for who in view.roster.values()} == ids:
                if view.is_running:
                    reason = say("You two already have a match running here.")
                    raise Refused(reason, Remedy.WAIT_FOR_THEIR_MATCH)
                return place.slot, view, place.board
        return None

    async def _current(self, place: Place) -> AnyView | None:
        """None if it is gone, or cannot be read."""
        view = self.engine.remembered(place.row.id)
        if view and view.row.version >= place.row.version:
            return view
        with suppress(Gone, Unreadable):
            return await self.engine.view(place.row.id, fresh=True)
        return None


def has_a_match_slot(place: Place) -> bool:
    return place.slot != place.row.game


def _in_slot(here: Sequence[Place], slot: str) -> Place | None:
    for place in here:
        if place.slot == slot:
            return place
    return None


def _in_a_free_slot(
    here: Sequence[Place], slots: Sequence[str], new: GameRow, its_board: BoardRow
) -> list[Statement]:
    old = _in_slot(here, slot := _free_slot(here, slots))
    return [*([places.give_up_slot(old.row.id)] if old else []), places.add(new, slot, its_board)]


def _free_slot(here: Sequence[Place], slots: Sequence[str]) -> str:
    """An empty one, so that results stay within reach of commands, or else the oldest result's."""
    ended = sorted(
        (place for place in here if not place.row.deadline), key=lambda p: p.row.moved_at
    )
    empty = (slot for slot in slots if not _in_slot(here, slot))
    for slot in (*empty, *(place.slot for place in ended)):
        if slot and slot in slots:
            return slot
    full = say_count(
        "This channel has {count} match running, which is the most that it can hold.",
        "This channel has {count} matches running, which is the most that it can hold.",
        MOST_MATCHES,
    )
    raise Refused(full, Remedy.WAIT_FOR_A_MATCH)


def _erase(row: GameRow) -> list[Statement]:
    return [games.remove(row), places.remove(row.id)]
