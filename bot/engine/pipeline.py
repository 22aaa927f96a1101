"""One request's work on one game, done while the engine holds that game's lock."""

from typing import TYPE_CHECKING, Any, Generic

import msgspec
from msgspec.structs import replace

from bot.engine.channel_game import Move, Outcome, Phrase, Request, Scene, Stale, Table
from bot.engine.settings import Settings
from bot.engine.transaction import Draft, encode
from bot.games.contract import HOUSE, A, E, Game, Refused, S, Seat, Step
from bot.text.durations import WEEK
from data import wallets
from data.games import Person, Reach
from data.wallets import Wallet

if TYPE_CHECKING:
    from bot.engine import Engine


class Sitting(Generic[S, A, E]):
    def __init__(
        self,
        engine: "Engine",
        game: Game[S, A, E],
        request: Request,
        settings: Settings,
        table: Table[S],
    ) -> None:
        self._engine = engine
        self._game = game
        self._request = request
        self._settings = settings
        self.outcome: Outcome[S, E] = Outcome(table, table)
        self.moved = False  # The request's own action is on disk.

    @property
    def table(self) -> Table[S]:
        return self.outcome.table

    async def play(self, action: A | Phrase | None) -> None:
        """An interaction: first what was owed, then its action, then any computers' replies."""
        request = self._request
        if refusal := self._settings.refusal(request.address):
            raise refusal
        await self._tell_untold()
        await self.catch_up()
        if action is None:
            return
        if self.outcome.reseeded:
            raise Refused("Nothing was played, so that you see the new dice hash first. Go again.")
        if request.mark and not self.table.matches(request.mark):
            raise Stale("That button was for an earlier moment, so nothing moved.")
        while (await self.apply(action, request.person, request.interaction_id)).again:
            self.outcome.caught_up = True
        self.moved = True
        # No die is rolled under a hash that the channel has not seen yet.
        if self.table.row.log_id == self.outcome.before.row.log_id:
            await self._run_computers()

    async def wake(self) -> None:
        """The timer loop's visit."""
        row = self.table.row
        if not row.hurried or row.reach == "open":
            await self.catch_up()
        elif self._engine.clock.now() >= row.turn_at + WEEK:
            while self.table.is_running and self.table.row.hurried:
                await self.apply(self._game.timeout)

    async def catch_up(self) -> None:
        told = len(self.outcome.scenes)
        await self.replace_retired_seed()
        if self._is_due() and not self._game.awaits_computer(self.table.state):
            await self.apply(self._game.timeout)
        if not self.outcome.reseeded:
            await self._run_computers()
        self.outcome.caught_up |= self.outcome.reseeded or len(self.outcome.scenes) > told

    async def replace_retired_seed(self) -> None:
        if self.table.retired:
            draft = self._draft()
            draft.end_log()
            await self._commit(draft)
            self.outcome.reseeded = True

    async def keep_untold(self, shown: Table[S], events: list[E], reach: Reach) -> None:
        # If play has moved on since, the channel has had a newer board.
        if (self.table.row.log_id, self.table.row.turn) == (shown.row.log_id, shown.row.turn):
            draft = self._draft()
            draft.row = replace(draft.row, untold=encode(self._untold() + events), reach=reach)
            await self._commit(draft)

    async def apply(
        self, action: A | Phrase, person: Person | None = None, interaction_id: int | None = None
    ) -> Step[S, E]:
        table, game = self.table, self._game
        seat = table.seat_for(person) if person else HOUSE
        roster = {**table.roster, seat: person} if person else table.roster
        held = await self._wallets(roster)
        newcomer = person.id if person and game.uses_credits and seat not in held else None
        if newcomer:
            held[seat] = self._settings.starting_wallet
        now = self._engine.clock.now()
        terms = self._engine.terms(table, self._settings, now, held)
        draft = Draft(game, table, self._settings, now)
        dice = draft.dice()
        if isinstance(action, Phrase):
            if not table.is_running or seat not in game.seats(table.state):
                raise Refused("Only a player in a running game can add a phrase to its dice.")
            step: Step[S, E] = Step(table.state, [])
        else:
            step = game.apply(table.state, seat, action, dice, terms)
        # A step that only clears the way is not the request's move.
        draft.take(step, seat, None if step.again else person)
        move = Move(seat, action, terms, dice.faces, step.net)
        draft.record(move, None if step.again else interaction_id)
        if newcomer:
            draft.open_wallet(newcomer, held[seat])
        paid = draft.pay(step, seat, held)
        if step.ends_hand or game.is_over(step.state):
            draft.end_log()
        await self._commit(draft)
        self.outcome.scenes.append(Scene(step.state, list(step.events), roster))
        self.outcome.wallets = paid
        if newcomer:
            self.outcome.welcomed = (seat, held[seat])
        self._engine.on_move(game.name)
        return step

    async def conclude(self) -> Outcome[S, E]:
        outcome = self.outcome
        if not outcome.wallets and not self.moved:
            outcome.wallets = await self._wallets(self.table.roster)
        outcome.now = self._engine.clock.now()
        outcome.terms = self._engine.terms(self.table, self._settings, outcome.now, outcome.wallets)
        return outcome

    async def _run_computers(self) -> None:
        while self._game.awaits_computer(self.table.state):
            action = self._engine.computers[self._game.name](self.table.state)
            if action is None:
                return
            await self.apply(action)

    async def _tell_untold(self) -> None:
        if self.table.row.untold is not None:
            scene = Scene(self.table.state, self._untold(), self.table.roster)
            draft = self._draft()
            draft.row = replace(draft.row, untold=None)
            draft.restart_timer()  # Whoever is up did not know it.
            await self._commit(draft)
            self.outcome.scenes.append(scene)
            self.outcome.caught_up = True

    def _untold(self) -> list[E]:
        listed: Any = list[self._game.event_type]  # type: ignore[name-defined]
        events: list[E] = msgspec.json.decode(self.table.row.untold or "[]", type=listed)
        return events

    def _is_due(self) -> bool:
        table, clock = self.table, self._engine.clock
        now = clock.now()
        if not table.is_running or now + 0.01 < table.timer_start + table.row.allowance:
            return False
        return clock.elapsed(table.row.realm, table.timer_start, now) >= table.row.grace

    async def _wallets(self, roster: dict[Seat, Person]) -> dict[Seat, Wallet]:
        if not self._game.uses_credits:
            return {}
        seats = {person.id: seat for seat, person in roster.items() if person.id}
        found = await wallets.load(self._engine.db, self.table.row.realm, list(seats))
        return {seats[user_id]: wallet for user_id, wallet in found.items()}

    def _draft(self) -> Draft[S]:
        return Draft(self._game, self.table, self._settings, self._engine.clock.now())

    async def _commit(self, draft: Draft[S]) -> None:
        request = self._request
        if request.interaction_id is not None:
            # Missing permissions are believed only after a post has failed.
            may_try = request.permitted or draft.row.reach == "open"
            reach: Reach = "open" if request.installed and may_try else "quiet"
            if reach != draft.row.reach:
                draft.row = replace(draft.row, reach=reach)
        self.outcome.table = await self._engine.store(*draft.finish())
