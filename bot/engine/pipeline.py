"""The way of a move, from top to bottom. A pipeline serves one request, under its game's lock."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic

import msgspec
from msgspec.structs import replace

from bot.engine import forgotten
from bot.engine.channel_game import ChannelGame, Roster
from bot.engine.moves import Move, Phrase
from bot.engine.request import (
    NOT_STORED,
    ChannelTaken,
    Outcome,
    PlayedMove,
    Repeated,
    Request,
    Stale,
)
from bot.engine.services import Services
from bot.engine.settings import Settings
from bot.engine.transaction import TransactionBuilder
from bot.games.contract import HOUSE, A, AnyGame, E, Feat, Game, S, Seat, Step
from bot.games.refusal import Refused
from bot.text.messages import say
from data import games, logs, wallets
from data.database import Conflict, StorageError, Unavailable
from data.games import Person, PostingAccess
from data.wallets import Wallet

ATTEMPTS = 8

log = logging.getLogger(__name__)


class Pipeline(Generic[S, A, E]):
    def __init__(
        self,
        services: Services,
        game: Game[S, A, E],
        request: Request,
        settings: Settings,
        current: ChannelGame[S],
    ) -> None:
        self._services = services
        self._clock = services.clock
        self._game = game
        self._request = request
        self._settings = settings
        self._before = self._current = current
        self._played: list[PlayedMove[S, E]] = []
        self._wallets: dict[Seat, Wallet] | None = None
        self._welcomed: tuple[Seat, Wallet] | None = None
        self._caught_up = False

    async def play(self, action: A | Phrase | None) -> Outcome[S, E]:
        """An interaction: first what was owed, then its action, then any computers' replies."""

        async def steps() -> None:
            if not self._settings.allows(self._request.address):
                if await self._settle_forbidden() and isinstance(action, self._game.exits):
                    return
                self._settings.require_allowed(self._request.address, self._game)
            await self._tell_untold()
            await self._catch_up()
            if action is not None:
                await self._make_requested_move(action)
            else:
                await self._fix_seed()

        refusal = await self._attempt(steps)
        if action is not None and not refusal:
            await self._let_computers_reply()
        return await self._outcome(refusal)

    async def _attempt(self, steps: Callable[[], Awaitable[None]]) -> Refused | None:
        """Takes the steps, and again from the stored game whenever something proves stale."""
        for _ in range(ATTEMPTS):
            refusal = None
            try:
                await steps()
                if self._current is not self._before:
                    return None  # A commit has proved the cache right.
            except Refused as refused:
                refusal = refused
            except Conflict:
                realm, now = self._request.address.realm, self._clock.now()
                self._settings = await self._services.seasons.catch_up(realm, now)
                await self._reread()
                continue
            except Unavailable:
                if not self._played:
                    raise
                self._clock.restart()
                return Refused(NOT_STORED)  # What was stored before it still has to be shown.
            if not await self._reread():
                return refusal
        raise Conflict("The game kept changing.")

    async def _reread(self) -> bool:
        """True if the stored game, or a guessed wallet, may not be the one that was in hand."""
        request = self._request
        if request.interaction_id and await logs.has_move(
            self._services.db, request.interaction_id
        ):
            raise Repeated
        stored = await self._services.games.get(self._game, request.address, fresh=True)
        differs = stored.row != self._current.row or self._current.lone_wallet is not None
        if self._current is self._before:
            self._before = stored
        self._current = stored
        return differs

    async def _settle_forbidden(self) -> bool:
        """For a game that outlasted the change of settings that should have ended it."""
        if not self._current.is_running:
            return False
        await self._apply(self._game.close("switched off"))
        self._caught_up = True
        return True

    async def _tell_untold(self) -> None:
        if self._current.row.untold is not None:
            unseen = self._untold()
            await self._clear_untold()
            self._played.append(unseen)
            self._caught_up = True

    async def _clear_untold(self) -> None:
        builder = self._new_builder()
        builder.row = replace(builder.row, untold=None)
        builder.restart_timer()  # Whoever is up did not know it.
        await self._commit(builder)

    async def _catch_up(self) -> None:
        told = len(self._played)
        if self._is_due() and not self._game.awaits_computer(self._current.state):
            await self._apply(self._game.timeout)
        await self._run_computers()
        self._caught_up |= len(self._played) > told

    async def _fix_seed(self) -> None:
        """So that the hash which is about to be shown is that of the next roll."""
        if self._has_old_seed and self._is_ours:
            builder = self._new_builder()
            builder.renew_seed()
            await self._commit(builder)

    @property
    def _has_old_seed(self) -> bool:
        """From before the bot last connected. A restore looks like any other restart."""
        current = self._current
        return current.is_running and current.seed_drawn_at != self._services.db.reconnections

    @property
    def _is_ours(self) -> bool:
        """A forgetting also reaches the games of other processes' shards."""
        return self._clock.shards.has(self._request.address.realm)

    async def _make_requested_move(self, action: A | Phrase) -> None:
        request = self._request
        if request.drawn_for and not self._current.matches(request.drawn_for):
            raise Stale(say("That button was for an earlier moment, so nothing moved."))
        while (await self._apply(action, request)).clears_the_way:
            self._caught_up = True

    async def _let_computers_reply(self) -> None:
        # No die is rolled under a hash that the channel has not seen yet.
        if self._current.row.log_id == self._before.row.log_id:
            try:
                await self._run_computers()
            except Conflict:
                pass  # The game was changed meanwhile. The timer loop takes it from there.
            except Exception as error:  # The move stands. The timer loop will let it reply.
                where = self._request.address.channel_id
                is_bug = not isinstance(error, StorageError)
                log.error(
                    "A computer could not reply in channel %d: %s", where, error, exc_info=is_bug
                )

    async def _run_computers(self) -> None:
        while self._game.awaits_computer(self._current.state):
            action = self._services.computers[self._game.name](self._current.state)
            if action is None:
                return
            await self._apply(action)

    async def _apply(self, action: A | Phrase, asked_by: Request | None = None) -> Step[S, E]:
        """One move: gather what the rules may know, ask them, and store all that follows."""
        current, game = self._current, self._game
        person = asked_by.person if asked_by else None
        seat = current.seat_for(person) if person else HOUSE
        movers, guest = {seat: person} if person else {}, None
        if asked_by and asked_by.guest:
            guest = current.seat_for(asked_by.guest, seat)
            movers[guest] = asked_by.guest
        roster = current.roster | movers
        # Reading a wallet costs a trip to the database. A lone player's is guessed instead.
        guess = current.lone_wallet if seat in current.roster else None
        held = {seat: guess} if guess else await self._load_wallets(roster)
        newcomer = person.id if person and game.uses_credits and seat not in held else None
        if newcomer:
            await forgotten.require_may_get_credits(self._services.db, newcomer, self._clock.now())
            held[seat] = self._settings.starting_wallet
        lost_seat = await self._lost_seat(person) if person and seat not in current.roster else None
        builder = self._new_builder()
        context = self._services.move_context(game, current, self._settings, builder.now, held)
        if guest is not None:
            context = replace(context, guest=guest)
        if is_renewed := self._has_old_seed:
            builder.renew_seed()
        dice = builder.dice()

        if isinstance(action, Phrase):
            if not game.is_seated(current.state, seat):
                raise Refused(say("Only a player in a running game can add a phrase to its dice."))
            step: Step[S, E] = Step(current.state, [])
        else:
            if lost_seat is not None:  # Whatever the rules refuse to that seat is refused to them.
                game.apply(current.state, lost_seat, action, builder.dice(), context)
            step = game.apply(current.state, seat, action, dice, context)

        if is_renewed and not dice.faces and (game.finishes(step) or not self._is_ours):
            builder = self._new_builder()  # This process will roll no die with a new seed.
        if step.clears_the_way:  # Then this is not yet the request's move.
            asked_by, movers = None, {}
        if siblings := [] if current.is_running else self._services.siblings(game):
            await self._require_free_channel(siblings)
        builder.take(step, movers)
        if siblings:
            builder.exclude(siblings)
        builder.record(Move(seat, action, context, dice.faces, step.net), asked_by)
        if newcomer:
            builder.open_wallet(newcomer, held[seat])
        paid = builder.pay(step, seat, held, guessed=guess is not None)
        for feat in game.feats(current.state, step, builder.recap):
            await self._try_for_best(builder, feat, roster[feat.seat].id)
        if game.finishes(step):
            builder.finish()
        await self._commit(builder, step.events)

        self._played.append(PlayedMove(self._current, step.events, roster))
        self._wallets = paid
        if newcomer:
            self._welcomed = (seat, held[seat])
        for listener in self._services.listeners:
            listener(game, step)
        return step

    async def _lost_seat(self, person: Person) -> Seat | None:
        """The one that they had in this game before they were forgotten, if it is lost for good."""
        current = self._current
        if not (person.id and current.is_running and current.forgotten):
            return None
        return await forgotten.lost_seat(self._services.db, person.id, current.row.log_id)

    async def _require_free_channel(self, siblings: Sequence[AnyGame]) -> None:
        running = await games.running_at(self._services.db, self._request.address.channel_id)
        for sibling in siblings:
            if sibling.name in running:
                raise ChannelTaken(sibling, self._game)

    async def _try_for_best(
        self, builder: TransactionBuilder[S], feat: Feat, user_id: int | None
    ) -> None:
        realm, measure, bests = (
            builder.row.realm,
            self._game.measures[feat.measure],
            self._services.bests,
        )
        if user_id and (
            claim := await bests.claim(realm, measure, user_id, feat.value, builder.now)
        ):
            builder.set_best(feat, claim)

    async def _commit(self, builder: TransactionBuilder[S], events: Sequence[E] = ()) -> None:
        """An interaction's answer shows the events, so they are not stored."""
        request = self._request
        if request.interaction_id is not None:
            # Missing permissions are believed only after a post has failed.
            may_try = request.permitted or builder.row.reach == "open"
            access: PostingAccess = "open" if request.installed and may_try else "quiet"
            if access != builder.row.reach:
                builder.row = replace(builder.row, reach=access)
        changed, along = builder.build()
        await self._services.games.commit(self._current.row, changed, along)
        self._current = changed

    async def _outcome(self, refusal: Refused | None) -> Outcome[S, E]:
        held = self._wallets
        if held is None:
            held = await self._load_wallets(self._current.roster)
        now = self._clock.now()
        return Outcome(
            before=self._before,
            after=self._current,
            played=self._played,
            wallets=held,
            settings=self._settings,
            context=self._services.move_context(
                self._game, self._current, self._settings, now, held
            ),
            now=now,
            refusal=refusal,
            caught_up=self._caught_up,
            welcomed=self._welcomed,
        )

    def _new_builder(self) -> TransactionBuilder[S]:
        now, reconnections = self._clock.now(), self._services.db.reconnections
        return TransactionBuilder(self._game, self._current, self._settings, now, reconnections)

    def _untold(self) -> PlayedMove[S, E]:
        listed: Any = list[self._game.event_type]  # type: ignore[name-defined]
        events: list[E] = msgspec.json.decode(self._current.row.untold or "[]", type=listed)
        return PlayedMove(self._current, events, self._current.roster)

    def _is_due(self) -> bool:
        current, now = self._current, self._clock.now()
        if not current.is_running or now + 0.01 < current.timer_start + current.row.allowance:
            return False
        return self._clock.elapsed(current.row.realm, current.timer_start, now) >= current.row.grace

    async def _load_wallets(self, roster: Roster) -> dict[Seat, Wallet]:
        if not self._game.uses_credits:
            return {}
        seats = {person.id: seat for seat, person in roster.items() if person.id}
        found = await wallets.load(self._services.db, self._current.row.realm, list(seats))
        return {seats[user_id]: wallet for user_id, wallet in found.items()}
