"""The rule of Repeat: what is missing from a player's spread goes back, where it may."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.contract import MoveContext, Seat
from bot.games.craps import betting, spread
from bot.games.craps.events import CrapsStep, OddsWillFollow
from bot.games.craps.labels import chips
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Craps, Player, Wager
from bot.games.refusal import Refused
from bot.text.lists import first_of
from bot.text.messages import Message, say

BETS_NAMED = 8


def repeat(table: Craps, seat: Seat, context: MoveContext) -> CrapsStep:
    player = table.player(seat) if table.is_open else None
    if not player or not (usual := spread.bets_in(player)):
        raise Refused(say("You have no bets to repeat at this table."), Remedy.PLACE_A_BET)
    mine = table.wagers_of(seat)
    wanted = spread.missing(player, [w for w in mine if w.bet.is_line or not w.number])
    for flat in mine:
        if flat.odds and not table.wager(seat, flat.odds.name):
            wanted[flat.odds.name] = spread.odds_for(player, flat)
    step, refusals = betting.try_each(table, seat, [w for w in wanted.items() if w[1]], context)
    unnumbered = {wager.name for wager in step.state.wagers_of(seat) if not wager.number}
    to_follow = tuple(old.flat for old in player.backing if old.flat in unnumbered)
    if not step.staked and {*to_follow} <= {*player.odds_follow}:
        raise refusals[0] if refusals else Refused(_nothing_to_do(player, mine))
    # A bet that was skipped for coming too late still belongs to this round.
    player = replace(step.state.player(seat) or player, played=tuple(usual), odds_follow=to_follow)
    events = [*step.events, *[OddsWillFollow()] * bool(to_follow)]
    return replace(step, state=step.state.with_player(player), events=events)


def _nothing_to_do(player: Player, mine: Sequence[Wager]) -> Message:
    up = {wager.name: wager.stake for wager in mine}
    if any(up.get(name, 0) < stake for name, stake in spread.bets_in(player).items()):
        bets = first_of([chips(wager) for wager in mine], BETS_NAMED)
        return say("Repeat does not change a bet that is down, and you have {bets}.", bets=bets)
    if player.odds_follow:
        return say("Your last bets are down, and their odds will follow.")
    return say("Your last bets are all still on the table.")
