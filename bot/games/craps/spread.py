"""A player's spread: the bets of their last round and of this one, which Repeat puts back."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.contract import MoveContext, Seat, Step
from bot.games.craps import betting
from bot.games.craps.bets import BETS, Throw
from bot.games.craps.events import CrapsStep, OddsWillFollow
from bot.games.craps.remedies import Remedy
from bot.games.craps.state import Backing, Craps, Player, Wager
from bot.games.credits import CREDIT
from bot.games.refusal import Refused
from bot.text.messages import say


def after_roll(player: Player, faced: Sequence[Wager], throw: Throw) -> Player:
    """Adds the bets that have faced this roll. At a round's end, drops those left out of it."""
    stakes = {wager.name: wager.stake for wager in faced if not wager.bet.behind}
    has_line_bet = any(BETS[name].is_line for name in stakes)
    slip = {name: old for name, old in player.slip if not (has_line_bet and BETS[name].is_line)}
    player = replace(
        player,
        slip=tuple((slip | stakes).items()),
        played=tuple(dict.fromkeys([*player.played, *stakes])),
        backing=_backing_after(player, faced),
    )
    return player if throw.next_point else _at_rounds_end(player, had_a_point=bool(throw.point))


def _backing_after(player: Player, faced: Sequence[Wager]) -> tuple[Backing, ...]:
    backing = {old.flat: old for old in player.backing}
    for odds in faced:
        if odds.bet.behind:
            flat = next(wager for wager in faced if wager.odds is odds.bet)
            # Five times on a 6 becomes three on a 4, and must be five again on the next 6.
            if odds_for(player, flat) * CREDIT == odds.stake:
                backing[flat.name] = replace(backing[flat.name], is_current=True)
            else:
                backing[flat.name] = Backing(flat.name, flat.stake, odds.stake)
    return tuple(backing.values())


def _at_rounds_end(player: Player, *, had_a_point: bool) -> Player:
    """A round that they sat out changes nothing, and one with no point tests few bets."""

    def stays(name: str) -> bool:
        needs_a_point = BETS[name].stays_up or BETS[name].when == "point on"
        return name in player.played or (needs_a_point and not had_a_point)

    if player.played and not player.auto_repeat:
        player = replace(
            player,
            slip=tuple(part for part in player.slip if stays(part[0])),
            backing=tuple(old for old in player.backing if old.is_current or not had_a_point),
        )
    return replace(
        player,
        played=(),
        backing=tuple(replace(old, is_current=False) for old in player.backing),
        odds_follow=() if had_a_point else player.odds_follow,
    )


def without(player: Player, table: Craps, taken_down: Sequence[Wager]) -> Player:
    names = {wager.name for wager in taken_down}
    unbacked = names | {
        flat.name for flat in table.wagers_of(player.seat) if flat.odds and flat.odds.name in names
    }
    return replace(
        player,
        slip=tuple(part for part in player.slip if part[0] not in names),
        backing=tuple(old for old in player.backing if old.flat not in unbacked),
        odds_follow=tuple(name for name in player.odds_follow if name not in unbacked),
        won=tuple(winner for winner in player.won if winner[0] not in names),
    )


def odds_for(player: Player, flat: Wager) -> int:
    """Whole credits: the player's usual multiple of this bet, as far as its number allows."""
    usual = next((old for old in player.backing if old.flat == flat.name), None)
    if not (usual and flat.odds and flat.odds.behind):
        return 0
    stake = flat.stake * usual.odds_stake // usual.flat_stake
    return max(1, min(stake, flat.stake * flat.odds.behind.multiple) // CREDIT)


def missing(player: Player, standing: Sequence[Wager]) -> dict[str, int]:
    """The spread's bets that are not among these, with whole credits for each, line bets first."""
    spread = _without_odds(player)
    up = {wager.name for wager in standing}
    changed_sides = any(BETS[name].is_line for name in up - spread.keys())
    return {
        name: spread[name] // CREDIT
        for name in sorted(spread, key=lambda name: not BETS[name].is_line)
        if name not in up and not (changed_sides and BETS[name].is_line)
    }


def _without_odds(player: Player) -> dict[str, int]:
    """The first edition of the rules listed odds like any other bet."""
    return {name: stake for name, stake in player.slip if not BETS[name].behind}


def repeat(table: Craps, seat: Seat, context: MoveContext) -> CrapsStep:
    player = table.player(seat) if table.is_open else None
    if not player or not (spread := _without_odds(player)):
        raise Refused(say("You have no bets to repeat at this table."), Remedy.PLACE_A_BET)
    mine = table.wagers_of(seat)
    wanted = missing(player, [wager for wager in mine if wager.bet.is_line or not wager.number])
    for flat in mine:
        if flat.odds and not table.wager(seat, flat.odds.name) and (odds := odds_for(player, flat)):
            wanted[flat.odds.name] = odds
    # A bet that is skipped for coming too late still belongs to this round.
    table = table.with_player(replace(player, played=tuple(spread)))
    step = betting.place_each(table, seat, wanted.items(), context)
    unnumbered = {wager.name for wager in step.state.wagers_of(seat) if not wager.number}
    awaiting = unnumbered & {old.flat for old in player.backing}
    if not step.staked and awaiting <= {*player.odds_follow}:
        if awaiting:
            raise Refused(say("Your last bets are down, and their odds will follow their point."))
        raise Refused(say("Your last bets are all on the table."))
    repeater = step.state.player(seat)
    assert repeater
    table = step.state.with_player(replace(repeater, odds_follow=tuple(sorted(awaiting))))
    return Step(table, [*step.events, *[OddsWillFollow()] * bool(awaiting)], staked=step.staked)
