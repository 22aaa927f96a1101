"""Turns one step of a game into the transaction that stores it."""

import math
import secrets
from collections.abc import Mapping
from typing import Any, Generic

from msgspec.structs import replace

from bot.engine import dice
from bot.engine.bests import Claim
from bot.engine.downtime import REMINDER_SECONDS
from bot.engine.moves import Move, Phrase
from bot.engine.outbox import follow_up_of
from bot.engine.request import Request
from bot.engine.results import PastGame
from bot.engine.settings import Settings
from bot.engine.store import StoredGame
from bot.engine.view import LOG_IDS_A_MICROSECOND, Roster, View
from bot.games.contract import Feat, Game, Podium, S, Seat, Step, Timer
from bot.games.credits import SHARES
from bot.text.durations import DAY
from data import logs, outbox, realms, seasons, standings, titles, wallets
from data.database import Statement, to_json
from data.games import Person
from data.wallets import Wallet

# A timer longer than a day only tidies up. Were it to start afresh with the bot, a host who
# restarts often would never see it run out.
LONG_TIMER_GRACE = 3600
APPOINTMENT_GRACE = 60  # For whoever found the bot away just before a set time.
RESULT_SECONDS = 5  # For a slow game's result to be shown, before its players are told of it.


class TransactionBuilder(Generic[S]):
    """Nothing here touches the game that it starts from, which stays true until the commit."""

    def __init__(
        self, game: Game[S, Any, Any], current: StoredGame[S], settings: Settings, now: float
    ) -> None:
        view = current.view
        self.now = now
        self.row = replace(view.row, version=view.row.version + 1)
        self.recap = view.recap
        self.statements: list[Statement] = []
        self._game = game
        self._settings = settings
        self._opens = not view.is_running
        self._old_state = self._state = current.state
        self._roster, self._new_bests = view.roster, view.new_bests
        self._past = () if self._opens else view.past
        self._seed, self._seed_hash = current.seed or "", view.seed_hash or ""
        self._seed_drawn_at, self._restarted = current.seed_drawn_at, view.restarted
        self._lone_wallet: Wallet | None = None

    def renew_seed(self, reconnections: int) -> None:
        """For a new game, or for one whose seed may be known."""
        old, self._seed_drawn_at = self._seed, reconnections
        if self._opens:
            self._seed_new_log()
        else:
            self._draw_seed()
            self._restarted = True
            self.statements += logs.restart(self.row, old, self._seed, self._seed_hash)

    def dice(self) -> dice.SeededDice:
        return dice.SeededDice(self._seed, self.row.dice_rolled, self.row.mix)

    def take(self, step: Step[S, Any], movers: Roster, turn_seconds: int) -> None:
        """Moves to the step's state. If the game was over, that is a new game."""
        game, row, self._state = self._game, self.row, step.state
        if self._opens or (step.moves_on and not game.awaits_computer(self._old_state)):
            self._new_bests = ()  # A computer's reply is shown together with the move before it.
        if step.events:
            self.recap = self.recap.after(self._old_state, step)
        moved_at = self.now if movers else row.moved_at
        row = replace(
            row, turn=row.turn + step.moves_on, moved_at=moved_at, turn_seconds=turn_seconds
        )
        self.row = row
        if self._opens:
            self.row = replace(row, id=(first_log := self._new_log_id()))
            self._begin_log(first_log, self._old_state)
            self.statements.append(realms.touch(row.realm, self.now))
        self._set_timer(step)
        for seat, person in movers.items():
            self._seat(seat, person)

    def log(self, move: Move, asked_by: Request | None) -> None:
        row, text, interaction_id = self.row, None, None
        if asked_by:
            interaction_id = asked_by.interaction_id
            self.statements += asked_by.along
            if self._opens:
                owner_id, pairing = asked_by.owner or (None, None)
                row = replace(row, language=asked_by.language, owner_id=owner_id, pairing=pairing)
        if move.dice or self._opens:
            row = replace(row, dice_rolled=row.dice_rolled + len(move.dice), ended_hash=None)
        if isinstance(phrase := move.action, Phrase):
            row = replace(row, mix=dice.stir(row.mix, phrase.sha256))
            text, move = phrase.text, replace(move, action=Phrase(phrase.sha256))
        self.statements.append(logs.append(row, interaction_id, move.seat, to_json(move), text))
        self.row = row

    def open_wallet(self, user_id: int, wallet: Wallet) -> None:
        self.statements += wallets.create(self.row.realm, user_id, wallet.free, self.now)

    def pay(
        self, step: Step[S, Any], mover: Seat, held: Mapping[Seat, Wallet], *, guessed: bool
    ) -> dict[Seat, Wallet]:
        """Credits follow from the stakes and the tallies alone, so no rule can leak any."""
        before, after = self._game.stakes(self._old_state), self._game.stakes(step.state)
        won, paid, realm = step.net, dict(held), self.row.realm
        for seat, wallet in held.items():
            in_play = after.get(seat, 0) - before.get(seat, 0)
            free = won.get(seat, 0) - in_play
            if (free or in_play or guessed) and (user_id := self._roster[seat].id):
                paid[seat] = Wallet(wallet.free + free, wallet.in_play + in_play, *wallet[2:])
                needs = max(-free, step.staked if seat == mover else 0)
                self.statements.append(
                    wallets.swap(realm, user_id, wallet, paid[seat])
                    if guessed  # Then the commit must also prove that it was right.
                    else wallets.shift(realm, user_id, free, in_play, needs)
                )
        if len(self._roster) == 1:
            self._lone_wallet = paid.get(mover)
        return paid

    def add_to_standings(self, step: Step[S, Any]) -> None:
        row, season = self.row, self._settings.season
        if row.realm:  # Seasons end only in servers.
            self.statements.append(seasons.still_open(row.realm, season, self.now))
        for tally in step.tallies:
            if user_id := self._roster[tally.seat].id:
                luck = tally.net * SHARES + tally.edge
                totals = standings.Totals(
                    tally.played, tally.won, tally.contested, tally.net, tally.edge, luck
                )
                self.statements += standings.add(row.address, row.log_id, season, user_id, totals)

    def set_best(self, feat: Feat, claim: Claim) -> None:
        self.statements.append(claim.statement)
        if claim.breaks_one:
            self._new_bests = (*self._new_bests, feat)

    def add_result(self, past: PastGame, statements: list[Statement]) -> None:
        self.statements += statements
        self._past = (*self._past, past)

    def finish(self) -> None:
        """Ends the log and reveals its seed. After a hand, the game goes on in a new one."""
        row = self.row
        if kind := follow_up_of(self._game, self._state):
            entry = outbox.Entry(kind, row.log_id, self._settings.season, row.realm, row.channel_id)
            self.statements.append(outbox.add(entry))
        if podium := self._game.podium(self._state):
            self._add_titles(podium)
        # If no die has been rolled since the last ending, that is still the one to name.
        self.row = replace(row, ended_hash=row.ended_hash or self._seed_hash)
        self.statements += logs.end(row, to_json(self._state), self._seed, self.now)
        if self._game.is_over(self._state):
            self.statements.append(realms.touch(row.realm, row.moved_at))
        else:
            self._seed_new_log()
            self._begin_log(self._new_log_id(), self._state)

    def build(self) -> StoredGame[S]:
        """The game as it will be once `statements` are stored along with it."""
        row, state, runs = self.row, self._state, not self._game.is_over(self._state)
        deadline = (row.turn_at if row.on_the_clock else row.moved_at) + row.allowance
        view = View(
            replace(row, deadline=deadline if runs else None),
            self._game.without_secrets(state),
            self._roster,
            self.recap,
            self._seed_hash if runs else None,
            self._restarted,
            self._new_bests,
            self._past,
        )
        seed = self._seed if runs else None
        return StoredGame(view, state, seed, self._seed_drawn_at, self._lone_wallet)

    def _add_titles(self, podium: Podium) -> None:
        row = self.row
        for seat in podium.champions:
            whose = (row.log_id, seat, self._roster[seat].id, row.realm, row.game)
            self.statements.append(titles.add(titles.Title(*whose, self.now, podium.entrants)))

    def _set_timer(self, step: Step[S, Any]) -> None:
        row = self.row
        if self._game.is_over(step.state):
            self.row = replace(row, is_slow=0, turn_at=self.now)
            if row.is_slow:
                self._remind_at(self.now + RESULT_SECONDS)
            return
        timer = self._game.timer(step.state, row.turn_seconds)
        is_new_turn = self._opens or (step.moves_on and not timer.runs_on)
        if is_new_turn or timer.is_for_a_turn != row.on_the_clock:
            self.row = row = replace(
                row,
                turn_at=self.now,
                allowance=timer.seconds,
                grace=_grace_of(timer),
                on_the_clock=int(timer.is_for_a_turn),
                is_slow=int(timer.is_slow),
            )
            if timer.is_slow:
                self._remind_at(self.now + timer.seconds - REMINDER_SECONDS)
        if timer.until is not None:  # The allowance counts from the last activity all the same.
            due_at = max(timer.until, row.turn_at + timer.seconds)
            self.row = replace(row, allowance=math.ceil(due_at - row.moved_at))

    def _remind_at(self, due_at: float) -> None:
        """In place of the last turn's reminder."""
        row = self.row
        reminder = outbox.Entry("remind", row.id, row.turn, row.realm, due_at=due_at)
        self.statements += [outbox.cancel("remind", row.id), outbox.add(reminder)]

    def _draw_seed(self) -> None:
        self._seed = dice.new_seed()
        self._seed_hash = dice.seed_hash(self._seed)

    def _seed_new_log(self) -> None:
        self._draw_seed()
        self._restarted = False
        self.row = replace(self.row, dice_rolled=0, mix="")

    def _new_log_id(self) -> int:
        """Above the last, even if the clock has been set back."""
        moment = max(int(self.now * 1e6), self.row.log_id // LOG_IDS_A_MICROSECOND + 1)
        return moment * LOG_IDS_A_MICROSECOND + secrets.randbelow(LOG_IDS_A_MICROSECOND)

    def _begin_log(self, log_id: int, opening: S) -> None:
        self.row = replace(self.row, log_id=log_id)
        seated = {*self._game.seats(self._state), *self.recap.seats()}
        seated |= {feat.seat for feat in self._new_bests}
        self._roster = {seat: who for seat, who in self._roster.items() if seat in seated}
        self.statements += logs.begin(self.row, to_json(opening), self._seed, self._seed_hash)
        self.statements += [logs.seat(log_id, *entry) for entry in self._roster.items()]

    def _seat(self, seat: Seat, person: Person) -> None:
        if self._roster.get(seat) != person:
            self._roster = {**self._roster, seat: person}
            self.statements.append(logs.seat(self.row.log_id, seat, person))
            self.statements.append(realms.remember(self.row.realm, person))


def _grace_of(timer: Timer) -> int:
    if timer.is_slow:
        return 0
    if timer.until is not None:
        return APPOINTMENT_GRACE
    return timer.seconds if timer.seconds <= DAY else LONG_TIMER_GRACE
