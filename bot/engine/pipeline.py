"""The way of a move, from top to bottom. A pipeline serves one request, under its game's lock."""

import logging
from collections.abc import Awaitable, Callable
from typing import Generic

from msgspec.structs import replace

from bot.engine import forgotten, results
from bot.engine.admission import Admission, Limits
from bot.engine.moves import Move, Phrase
from bot.engine.request import NOT_STORED, Outcome, Placing, PlayedMove, Repeated, Request, Stale
from bot.engine.retries import retry_conflicts
from bot.engine.services import Services
from bot.engine.settings import Settings
from bot.engine.store import StoredGame
from bot.engine.transaction import TransactionBuilder
from bot.engine.view import Roster
from bot.games.contract import HOUSE, A, E, Feat, Game, S, Seat, Step
from bot.games.refusal import Refused
from bot.text.messages import say
from data import logs, restrictions, wallets
from data.database import Conflict, StorageError, Unavailable
from data.games import Person
from data.wallets import Wallet

log = logging.getLogger(__name__)


class Pipeline(Generic[S, A, E]):
    def __init__(
        self,
        services: Services,
        game: Game[S, A, E],
        current: StoredGame[S],
        settings: Settings,
        request: Request,
        place: Placing | None = None,
    ) -> None:
        self._services = services
        self._clock = services.clock
        self._game = game
        self._current, self._before = current, current.view
        self._settings = settings
        self._request = request
        self._place = place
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
            await self._catch_up()
            if action is None:
                await self._admit()
                await self._fix_seed()
            else:
                await self._make_requested_move(action)

        refusal = await self._take(steps)
        # No die is rolled under a hash that nobody has seen yet.
        is_same_log = self._current.view.row.log_id == self._before.row.log_id
        if action is not None and not refusal and is_same_log:
            await self._let_computers_reply()
        return await self._outcome(refusal)

    async def wake(self) -> Outcome[S, E]:
        return await self._outcome(await self._take(self._catch_up))

    async def run_down_the_clock(self) -> Outcome[S, E]:
        async def steps() -> None:
            while self._current.view.is_running and self._current.view.row.on_the_clock:
                await self._apply(self._game.timeout)

        return await self._outcome(await self._take(steps))

    async def force(self, action: A) -> Outcome[S, E]:
        async def steps() -> None:
            if self._current.view.is_running:
                await self._apply(action, self._request)

        return await self._outcome(await self._take(steps))

    async def look(self) -> Outcome[S, E]:
        return await self._outcome(await self._take(self._fix_seed))

    async def _take(self, steps: Callable[[], Awaitable[None]]) -> Refused | None:
        """They start from the cache. A commit proves it right, and anything else needs a read."""

        async def attempt() -> Refused | None:
            moves, refusal = len(self._played), None
            try:
                await steps()
            except Refused as refused:
                refusal = refused
            except Unavailable:
                if not self._played:
                    raise
                self._clock.restart()
                return Refused(NOT_STORED)  # What was stored before it still has to be shown.
            is_proved = not refusal and len(self._played) > moves
            if not is_proved and await self._reread():
                raise Conflict("The game kept changing.")
            return refusal

        return await retry_conflicts(attempt, self._start_over)

    async def _start_over(self) -> None:
        realm = self._request.address.realm
        self._settings = await self._services.seasons.catch_up(realm, self._clock.now())
        await self._reread()

    async def _reread(self) -> bool:
        """True if the stored game, or a guessed wallet, may not be the one that was in hand."""
        interaction_id, in_hand = self._request.interaction_id, self._current
        if interaction_id and await logs.has_move(self._services.db, interaction_id):
            raise Repeated
        if in_hand.view.row.id:
            self._current = await self._services.games.get(in_hand.view.row.id, fresh=True)
        if not self._played:
            self._before = self._current.view
        return self._current.view.row != in_hand.view.row or in_hand.lone_wallet is not None

    async def _settle_forbidden(self) -> bool:
        """For a game that outlasted the change of settings that should have ended it."""
        if not self._current.view.is_running:
            return False
        await self._apply(self._game.close("switched off"))
        self._caught_up = True
        return True

    async def _catch_up(self) -> None:
        moves = len(self._played)
        if self._is_due() and not self._game.awaits_computer(self._current.state):
            await self._apply(self._game.timeout)
        await self._run_computers()
        self._caught_up |= len(self._played) > moves

    async def _admit(self) -> Admission | None:
        """Whoever is restricted loses their seats, so only those who have none need checking."""
        request, view = self._request, self._current.view
        seat = view.seat_of(request.person.id) if request.person else None
        if seat is not None and self._game.is_seated(self._current.state, seat):
            return None
        admission = Admission(self._services.db, self._game, view.row.realm, self._clock.now())
        await admission.require(request)
        return admission

    def _is_due(self) -> bool:
        row, now = self._current.view.row, self._clock.now()
        start = self._services.turn_clocks.started_at(row) if row.on_the_clock else row.moved_at
        if row.deadline is None or start is None:
            return False
        if row.is_slow:
            return self._services.downtime.has_run_out(row, start, now)
        if now + 0.01 < start + row.allowance:
            return False
        since = min(start, start + row.allowance - row.grace)  # A set time can be nearer than that.
        return self._clock.elapsed(row.realm, since, now) >= row.grace

    async def _fix_seed(self) -> None:
        """So that the hash which is about to be shown is that of the next roll."""
        if self._current.view.is_running and self._needs_a_seed and self._is_ours:
            builder = self._new_builder()
            builder.renew_seed(self._services.db.reconnections)
            await self._commit(builder)

    @property
    def _needs_a_seed(self) -> bool:
        """Any from before the bot last connected is unsafe, as a restore looks like a restart."""
        current = self._current
        return not current.seed or current.seed_drawn_at != self._services.db.reconnections

    @property
    def _is_ours(self) -> bool:
        """A forgetting also reaches the games of other processes' shards."""
        return self._clock.shards.has(self._request.address.realm)

    async def _make_requested_move(self, action: A | Phrase) -> None:
        request = self._request
        may_seat = isinstance(action, Phrase) or self._game.may_seat(action)
        admission = await self._admit() if may_seat else None
        if request.drawn_for and not self._current.view.is_at(request.drawn_for):
            raise Stale(say("That button was for an earlier moment, so nothing moved."))
        while (await self._apply(action, request, admission)).clears_the_way:
            self._caught_up, admission = True, await self._admit()

    async def _let_computers_reply(self) -> None:
        try:
            await self._run_computers()
        except Conflict:
            pass  # The game was changed meanwhile. The timer loop takes it from there.
        except Exception as error:  # The move stands. The timer loop will let it reply.
            where, is_bug = self._request.address.channel_id, not isinstance(error, StorageError)
            log.error("A computer could not reply in channel %d: %s", where, error, exc_info=is_bug)

    async def _run_computers(self) -> None:
        while self._game.awaits_computer(self._current.state):
            action = self._services.computers[self._game.name](self._current.state)
            if action is None:
                return
            await self._apply(action)

    async def _apply(
        self,
        action: A | Phrase,
        asked_by: Request | None = None,
        admission: Admission | None = None,
    ) -> Step[S, E]:
        """One move: gather what the rules may know, ask them, and store all that follows."""
        game, state, view = self._game, self._current.state, self._current.view
        person = asked_by.person if asked_by else None
        seat = view.seat_for(person) if person else HOUSE
        movers, guest = {seat: person} if person else {}, None
        if asked_by and asked_by.guest:
            guest = view.seat_for(asked_by.guest, seat)
            movers[guest] = asked_by.guest
        roster = view.roster | movers
        guess = self._current.lone_wallet if seat in view.roster else None
        held = {seat: guess} if guess else await self._load_wallets(roster)
        newcomer = person.id if person and game.uses_credits and seat not in held else None
        if newcomer:
            await forgotten.require_may_get_credits(self._services.db, newcomer, self._clock.now())
            held[seat] = self._settings.starting_wallet
        lost_seat = await self._lost_seat(person) if person and seat not in view.roster else None
        builder = self._new_builder()
        context = self._services.move_context(game, view, self._settings, builder.now, held)
        if guest is not None:
            context = replace(context, guest=guest)
        if is_renewed := self._needs_a_seed:
            builder.renew_seed(self._services.db.reconnections)
        dice = builder.dice()

        if isinstance(action, Phrase):
            if not game.is_seated(state, seat):
                raise Refused(say("Only a player in a running game can add a phrase to its dice."))
            step: Step[S, E] = Step(state, [])
        else:
            if lost_seat is not None:  # Whatever the rules refuse to that seat is refused to them.
                game.apply(state, lost_seat, action, builder.dice(), context)
            step = game.apply(state, seat, action, dice, context)
            if admission and not view.is_running:
                kept_out = await admission.kept_out(roster, step.state)
                if kept_out:
                    context = replace(context, forgotten=(*context.forgotten, *kept_out))
                    step = game.apply(state, seat, action, dice := builder.dice(), context)

        finishes = game.finishes(step)
        if is_renewed and view.is_running and not dice.faces and (finishes or not self._is_ours):
            builder = self._new_builder()  # This process will roll no die with a new seed.
        if step.clears_the_way:  # Then this is not yet the request's move.
            asked_by, movers = None, {}
        builder.take(step, movers, context.turn_seconds)
        if admission:  # Its locks come before the server's, as they do for a bar.
            builder.statements[:0] = admission.guards(builder.row.id)
        if not view.is_running:
            assert self._place
            builder.statements += await self._place(view, builder.row)
        builder.log(Move(seat, action, context, dice.faces, step.net), asked_by)
        if newcomer:
            builder.open_wallet(newcomer, held[seat])
        if step.tallies:
            builder.add_to_standings(step)
        paid = builder.pay(step, seat, held, guessed=guess is not None) if held else {}
        for feat in game.feats(state, step, builder.recap):
            await self._try_for_best(builder, feat, roster[feat.seat].id)
        if finishes:
            await self._add_result(builder, step.state, roster)
            builder.finish()
        await self._commit(builder)

        self._played.append(PlayedMove(self._current.view, step.events, roster))
        self._wallets = paid
        if newcomer:
            self._welcomed = (seat, held[seat])
        for listener in self._services.listeners:
            listener(game, step, self._current.view.row)
        return step

    async def _load_wallets(self, roster: Roster) -> dict[Seat, Wallet]:
        if not self._game.uses_credits:
            return {}
        seats = {person.id: seat for seat, person in roster.items() if person.id}
        found = await wallets.load(self._services.db, self._request.address.realm, list(seats))
        return {seats[user_id]: wallet for user_id, wallet in found.items()}

    async def _lost_seat(self, person: Person) -> Seat | None:
        """The one that they had in this game before they were forgotten, if it is lost for good."""
        view = self._current.view
        if not (person.id and view.is_running and view.forgotten):
            return None
        return await forgotten.lost_seat(self._services.db, person.id, view.row.log_id)

    async def _try_for_best(
        self, builder: TransactionBuilder[S], feat: Feat, user_id: int | None
    ) -> None:
        realm, measure = builder.row.realm, self._game.measures[feat.measure]
        if user_id and (
            claim := await self._services.bests.claim(
                realm, measure, user_id, feat.value, builder.now
            )
        ):
            entries = await restrictions.of(self._services.db, user_id)
            if not Limits.among(entries, realm, builder.now).is_barred:  # Their bets ride on.
                builder.set_best(feat, claim)

    async def _add_result(self, builder: TransactionBuilder[S], final: S, roster: Roster) -> None:
        if (result := self._game.result(final)) and (users := results.users_in(result, roster)):
            db, row = self._services.db, builder.row
            builder.add_result(*await results.conclude(db, row, result, users, builder.now))

    def _new_builder(self) -> TransactionBuilder[S]:
        return TransactionBuilder(self._game, self._current, self._settings, self._clock.now())

    async def _commit(self, builder: TransactionBuilder[S]) -> None:
        changed = builder.build()
        await self._services.games.commit(self._current.view.row, changed, builder.statements)
        self._current = changed

    async def _outcome(self, refusal: Refused | None) -> Outcome[S, E]:
        game, view, person, held = (
            self._game,
            self._current.view,
            self._request.person,
            self._wallets,
        )
        if held is None:
            held = await self._load_wallets(view.roster)
        now = self._clock.now()
        return Outcome(
            before=self._before,
            after=view,
            played=self._played,
            wallets=held,
            settings=self._settings,
            context=self._services.move_context(game, view, self._settings, now, held),
            now=now,
            refusal=refusal,
            caught_up=self._caught_up,
            welcomed=self._welcomed,
            secret=person and game.secret_of(self._current.state, view.seat_for(person)),
        )
