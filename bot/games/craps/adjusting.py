"""The rules of changing a bet that has been made: pressing it, and taking it down."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.contract import MoveContext, Seat, Step
from bot.games.craps import betting, spread
from bot.games.craps.actions import LAY_ODDS, ODDS, Press, Remove
from bot.games.craps.bets import BETS, Bet
from bot.games.craps.calls import CALLS
from bot.games.craps.events import CrapsStep, Dropped, Removed
from bot.games.craps.labels import label, on_number, title_of
from bot.games.craps.payouts import tallies
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps, Player, Wager
from bot.games.credits import CREDIT, figure
from bot.games.refusal import Refused
from bot.text.lists import any_of
from bot.text.markup import code
from bot.text.messages import Message, say, say_count

NO_WINNER = say("The last roll left you no winner to press.")


def press(table: Craps, player: Player, which: Press, context: MoveContext) -> CrapsStep:
    """Doubles a bet as it stands. A winner that came down goes back up at twice its stake."""
    seat, name = player.seat, which.name
    up = {wager.name: wager.stake for wager in table.wagers_of(seat) if not wager.number}
    added = {bet: up.get(bet, 2 * stake) for bet, stake in player.won if _is(bet, name)}
    if name:
        named = _named(table, seat, name, which.number)
        if raisable := [wager for wager in named if not wager.number]:
            _require_clear(name, raisable)
            added |= {wager.name: wager.stake for wager in raisable}
        elif named and (which.number or not added):
            raise Refused(say("`{bet}` cannot be raised once it has a point.", bet=label(named[0])))
        elif which.number or not added:
            raise _no_such_bet(name, which.number)
    if not (wanted := [(bet, stake // CREDIT) for bet, stake in added.items()]):
        raise Refused(NO_WINNER, Remedy.NAME_A_BET if up else None)
    if name in CALLS:
        table, parts = betting.place_all(table, seat, wanted, context)
        step: CrapsStep = Step(table, [*parts], staked=sum(part.added for part in parts))
    else:
        step = betting.place_each(table, seat, wanted, context)
    presser = step.state.player(seat)
    assert presser
    unpressed = tuple(winner for winner in player.won if winner[0] not in added)
    return replace(step, state=step.state.with_player(replace(presser, won=unpressed)))


def remove(table: Craps, seat: Seat, which: Remove) -> CrapsStep:
    name, player = which.name, table.player(seat)
    named = _named(table, seat, name, which.number) if name else table.wagers_of(seat)
    if not (named and player):
        if player and name and not which.number and (rest := _without_pending(player, name)):
            return Step(table.with_player(rest), [Dropped(name)])
        if name == "all" and table.wagers_of(seat):
            reason = say("`all` is the name of one bet, and you have none on it.")
            raise Refused(reason, Remedy.REMOVE_EVERYTHING)
        if name:
            raise _no_such_bet(name, which.number)
        raise Refused(say("You have no bets on this table."))
    if not (going := [wager for wager in named if wager.is_removable]):
        raise Refused(
            _must_ride(named[0].bet), Remedy.STOP_REPEATING if player.auto_repeat else None
        )
    if name:
        _require_clear(name, going)
    left = {wager: _left_after(going, which.amount) for wager in going}
    for flat in going:
        if flat.odds and (odds := table.wager(seat, flat.odds.name)):
            left.setdefault(odds, min(odds.stake, replace(flat, stake=left[flat]).full_odds))
    gone = {wager.name for wager, stake in left.items() if not stake}
    unbacked = [w.name for w in table.wagers_of(seat) if w.odds and w.odds.name in gone]
    up = {wager.name for wager in named}
    pending = [bet for bet in spread.bets_in(player) if bet not in up and _is(bet, name)]
    player = spread.without(player, [*gone, *pending], unbacked)
    removed = []
    for wager, stake in left.items():
        if stake < wager.stake:
            table = table.restaked(wager, stake)
            removed.append(Removed(replace(wager, stake=wager.stake - stake), stake))
    return Step(table.with_player(player), removed, tallies(removed))


def _without_pending(player: Player, name: str) -> Player | None:
    """None unless their spread has such a bet, which Repeat or an order would put down."""
    bets = [bet for bet in spread.bets_in(player) if _is(bet, name)]
    flats = [old.flat for old in player.backing if name in (ODDS, LAY_ODDS)]
    flats = [flat for flat in flats if name == ODDS or BETS[flat].against]
    return spread.without(player, bets, flats) if bets or flats else None


def _is(bet: str, name: str | None) -> bool:
    if name is None:
        return True
    if name in (ODDS, LAY_ODDS):
        return BETS[bet].family == "odds" and (name == ODDS or BETS[bet].against)
    return bet in CALLS[name].bets if name in CALLS else bet == name


def _named(table: Craps, seat: Seat, name: str, number: int | None) -> list[Wager]:
    """With no number, a come bet that has yet to get one is meant before those that have."""
    mine = [wager for wager in table.wagers_of(seat) if _is(wager.name, name)]
    return [wager for wager in mine if wager.number == number] or ([] if number else mine)


def _require_clear(name: str, named: Sequence[Wager]) -> None:
    if len(named) > 1 and name not in CALLS:
        options = any_of([code(label(wager)) for wager in named])
        raise Refused(say("That could mean {bets}. Name one.", bets=options))


def _no_such_bet(name: str, number: int | None) -> Refused:
    bet = on_number(title_of(name), number) if number else title_of(name)
    reason = say("You have nothing on `{bet}` at this table.", bet=bet)
    return Refused(reason, Remedy.SEE_YOUR_BETS)


def _left_after(going: Sequence[Wager], amount: int | None) -> int:
    if amount is None:
        return 0
    if len(going) > 1:
        raise Refused(say("An amount comes off one bet. Name one, or leave the amount out."))
    [wager] = going
    if not 0 < amount * CREDIT <= wager.stake:
        raise Refused(
            say_count(
                "`{bet}` has {count} credit on it, so the amount must be {count}.",
                "`{bet}` has {count} credits on it, so the amount must be from 1 to {count}.",
                figure(wager.stake),
                bet=label(wager),
            )
        )
    return wager.stake - amount * CREDIT


def _must_ride(bet: Bet) -> Message:
    if bet.travels:
        return say(
            "`{bet}` cannot be taken down once it has a point. It stays until it wins or loses.",
            bet=bet.title,
        )
    return say(
        "`{bet}` cannot be taken down once the dice have rolled. It stays until it wins or loses.",
        bet=bet.title,
    )
