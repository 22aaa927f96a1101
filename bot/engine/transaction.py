"""Turns one step of a game into the transaction that stores it."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from bot.engine import dice
from bot.engine.bests import Claim
from bot.engine.channel_game import ChannelGame, Roster
from bot.engine.moves import Move, Phrase
from bot.engine.request import Request
from bot.engine.settings import Settings
from bot.games.contract import AnyGame, Feat, Game, S, Seat, Step
from bot.text.durations import DAY, WEEK
from data import finished, games, logs, realms, seasons, standings, wallets
from data.database import Statement, to_json
from data.games import Person
from data.wallets import Wallet

# A timer longer than a day only tidies up. Were it to start afresh with the bot, a host who
# restarts often would never see it run out.
LONG_TIMER_GRACE = 3600


class TransactionBuilder(Generic[S]):
    """Nothing here touches the game that it starts from, which stays true until the commit."""

    def __init__(
        self,
        game: Game[S, Any, Any],
        current: ChannelGame[S],
        settings: Settings,
        now: float,
        reconnections: int,
    ) -> None:
        self._game = game
        self._old = current
        self._settings = settings
        self.now = now
        self._statements: list[Statement] = []
        self._state = current.state
        self._roster = current.roster
        self.recap = current.recap
        self._broken = current.broken
        self._language = current.language
        self._lone_wallet: Wallet | None = None
        self._seed = current.seed or ""
        self._seed_drawn_at, self._reconnections = current.seed_drawn_at, reconnections
        self._restarted = current.restarted
        self._ended_hash = current.ended_hash
        version, turn_seconds = current.row.version + 1, current.turn_seconds(game, settings)
        self.row = replace(current.row, version=version, turn_seconds=turn_seconds)
        if not current.is_running:
            self._draw_seed()

    def renew_seed(self) -> None:
        old, self._seed = self._seed, dice.new_seed()
        self._seed_drawn_at, self._restarted = self._reconnections, True
        self._statements += logs.restart(self.row, old, self._seed, dice.seed_hash(self._seed))

    def dice(self) -> dice.SeededDice:
        return dice.SeededDice(self._seed, self.row.dice_rolled, self.row.mix)

    def exclude(self, others: Sequence[AnyGame]) -> None:
        """After `take`, which locks the realm's row, so that another process's opening is seen."""
        self._statements.append(games.none_running(self.row, [other.name for other in others]))

    def take(self, step: Step[S, Any], movers: Roster) -> None:
        """Moves to the step's state, opening a log if it starts a game."""
        was_hurried = self.row.hurried
        self._state = step.state
        is_reply = self._game.awaits_computer(self._old.state)
        if not self._old.is_running or (step.moves_on and not is_reply):
            self._broken = ()  # A computer's reply is shown together with the move before it.
        if step.events:
            self.recap = self.recap.after(self._old.state, step)
        self.row = replace(self.row, state=to_json(step.state), turn=self.row.turn + step.moves_on)
        if not self._old.is_running:
            self._begin_log(to_json(self._old.state))
        for seat, person in movers.items():
            self._seat(seat, person)
            self.row = replace(self.row, moved_at=self.now)
        if not self._game.is_over(step.state):
            timer = self._game.timer(step.state, self.row.turn_seconds)
            if step.moves_on or timer.is_for_a_turn != was_hurried or not self._old.is_running:
                self.restart_timer()
                self.row = replace(
                    self.row, allowance=timer.seconds, hurried=int(timer.is_for_a_turn)
                )

    def restart_timer(self) -> None:
        self.row = replace(self.row, turn_at=self.now)

    def record(self, move: Move, asked_by: Request | None) -> None:
        text, interaction_id = None, None
        if asked_by:
            interaction_id = asked_by.interaction_id
            self._statements += asked_by.along
            if not self._old.is_running:
                self._language = asked_by.language
        if move.dice or not self._old.is_running:
            self._ended_hash = None
        self.row = replace(self.row, dice_rolled=self.row.dice_rolled + len(move.dice))
        if isinstance(phrase := move.action, Phrase):
            self.row = replace(self.row, mix=dice.stir(self.row.mix, phrase.sha256))
            text, move = phrase.text, replace(move, action=Phrase(phrase.sha256))
        self._statements.append(
            logs.append(self.row, interaction_id, move.seat, to_json(move), text)
        )

    def open_wallet(self, user_id: int, wallet: Wallet) -> None:
        self._statements += wallets.create(self.row.realm, user_id, wallet.free, self.now)

    def pay(
        self, step: Step[S, Any], mover: Seat, held: Mapping[Seat, Wallet], *, guessed: bool
    ) -> dict[Seat, Wallet]:
        """Credits follow from the stakes and the tallies alone, so no rule can leak any."""
        before, after = self._game.stakes(self._old.state), self._game.stakes(step.state)
        won = step.net
        if step.tallies and self.row.realm:  # Seasons end only in servers.
            season = self._settings.season
            self._statements.append(seasons.still_open(self.row.realm, season, self.now))
        paid = dict(held)
        for seat, wallet in held.items():
            in_play = after.get(seat, 0) - before.get(seat, 0)
            free = won.get(seat, 0) - in_play
            if (free or in_play or guessed) and (user_id := self._roster[seat].id):
                paid[seat] = Wallet(wallet.free + free, wallet.in_play + in_play, *wallet[2:])
                needs = max(-free, step.staked if seat == mover else 0)
                self._statements.append(
                    wallets.swap(self.row.realm, user_id, wallet, paid[seat])
                    if guessed  # Then the commit must also prove that it was right.
                    else wallets.shift(self.row.realm, user_id, free, in_play, needs)
                )
        for tally in step.tallies:
            if user_id := self._roster[tally.seat].id:
                totals = standings.Totals(tally.played, tally.won, tally.contested, tally.net)
                self._statements += standings.add(self.row, self._settings.season, user_id, totals)
        if len(self._roster) == 1:
            self._lone_wallet = paid.get(mover)
        return paid

    def set_best(self, feat: Feat, claim: Claim) -> None:
        self._statements.append(claim.statement)
        if claim.breaks_one:
            self._broken = (*self._broken, feat)

    def finish(self) -> None:
        """Ends the game and reveals its seed. After a hand, it goes on in a new log."""
        self._statements.append(finished.mark(self.row.log_id, self._settings.season))
        # If no die has been rolled since the last ending, that is still the one to name.
        self._ended_hash = self._ended_hash or dice.seed_hash(self._seed)
        self._statements += logs.end(self.row, self._seed, self.now)
        if self._game.is_over(self._state):
            self._statements.append(realms.touch(self.row.realm, self.row.moved_at))
        else:
            self._draw_seed()
            self._begin_log(self.row.state)

    def build(self) -> tuple[ChannelGame[S], list[Statement]]:
        """The game as it will be, and what has to be stored along with it."""
        row, over = self.row, self._game.is_over(self._state)
        deadline = row.moved_at + row.allowance
        if row.hurried:
            # Nobody is hurried by a clock that cannot speak: it waits for an interaction.
            deadline = row.turn_at + (row.allowance if row.reach == "open" else WEEK)
        grace = row.allowance if row.allowance <= DAY else LONG_TIMER_GRACE
        row = replace(row, deadline=None if over else deadline, grace=grace)
        seed, recap, ended_hash = None if over else self._seed, self.recap, self._ended_hash
        changed = ChannelGame(
            row,
            self._state,
            self._roster,
            recap,
            seed,
            self._restarted,
            ended_hash,
            self._broken,
            self._language,
            self._lone_wallet,
            self._seed_drawn_at,
        )
        return changed, self._statements

    def _draw_seed(self) -> None:
        self._seed = dice.new_seed()
        self._seed_drawn_at, self._restarted = self._reconnections, False
        self.row = replace(self.row, dice_rolled=0, mix="")

    def _begin_log(self, opening: str) -> None:
        # Ids grow with time, which keeps the newest moves together on disk.
        log_id = int(self.now * 1e6) * 1024 + secrets.randbelow(1024)
        self.row = replace(self.row, log_id=log_id)
        seated = {*self._game.seats(self._state), *self.recap.seats()}
        seated |= {feat.seat for feat in self._broken}
        self._roster = {seat: who for seat, who in self._roster.items() if seat in seated}
        self._statements += logs.begin(self.row, opening, self._seed, dice.seed_hash(self._seed))
        self._statements += [logs.seat(log_id, *entry) for entry in self._roster.items()]
        if not self._old.is_running:
            self._statements.append(realms.touch(self.row.realm, self.now))

    def _seat(self, seat: Seat, person: Person) -> None:
        if self._roster.get(seat) != person:
            self._roster = {**self._roster, seat: person}
            self._statements.append(logs.seat(self.row.log_id, seat, person))
            self._statements += realms.remember(self.row.realm, person)
