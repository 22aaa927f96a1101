"""The rules of walking away, which never saves a stake."""

from msgspec.structs import replace

from bot.games.contract import HOUSE, Dice, Step
from bot.games.craps.events import (
    Closed,
    Closing,
    CrapsStep,
    DicePassed,
    Event,
    Left,
    Removed,
    Settled,
)
from bot.games.craps.payouts import tallies, throw_dice
from bot.games.craps.state import Craps, Player


def leave(table: Craps, player: Player, forfeit: bool, dice: Dice) -> CrapsStep:
    seat = player.seat
    mine = table.wagers_of(seat)
    returned = [wager for wager in mine if wager.is_removable]
    riding = [wager for wager in mine if not wager.is_removable]
    events: list[Event] = [Left(seat, 0 if forfeit else sum(wager.stake for wager in riding))]
    events += map(Removed, returned)
    if forfeit:
        events += [Settled(wager, -wager.stake) for wager in riding]
    others = table.after(seat)
    table = table.without_wagers(mine if forfeit else returned).with_player(Player(seat, gone=True))
    if not others:
        return close(table, "empty", dice, events)
    table = replace(
        table,
        players=tuple(p for p in table.players if p.seat != seat or table.wagers_of(seat)),
        waiting=tuple(other for other in table.waiting if other != seat),
        stand_in=None if table.stand_in == seat else table.stand_in,
    )
    if seat != table.shooter:
        return Step(table, events, tallies(events))
    heir = others[0].seat
    events.append(DicePassed(heir))
    return Step(table.hand_dice_to(heir), events, tallies(events), moves_on=True)


def close(table: Craps, reason: Closing, dice: Dice, before: list[Event]) -> CrapsStep:
    returned = [wager for wager in table.wagers if wager.is_removable]
    events = [*before, Closed(reason), *map(Removed, returned)]
    table = table.without_wagers(returned)
    while table.wagers:
        table, _, thrown = throw_dice(table, HOUSE, dice)
        events += thrown
    closed = Craps(players=tuple(Player(p.seat) for p in table.players), rolls=table.rolls)
    return Step(closed, events, tallies(events), moves_on=True)
