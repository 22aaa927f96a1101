"""A player's spread: the bets of their last round and of this one, which Repeat puts back."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.games.contract import Seat
from bot.games.craps.bets import BETS, Bet
from bot.games.craps.calls import OFFERED
from bot.games.craps.state import Backing, Craps, Player, Wager
from bot.games.credits import CREDIT


def superseded(table: Craps, seat: Seat, bet: Bet) -> Craps:
    """Several come bets can be down at once, each with odds. The spread follows the latest."""
    if bet.behind:
        mine = table.wagers_of(seat)
        backed = {flat.name for flat in mine if flat.odds is bet}
        kin = {flat.odds.name for flat in mine if flat.odds and flat.name in backed}
    elif bet.when == "point on":
        kin = {bet.name}
    else:
        return table
    wagers = (
        replace(wager, in_spread=False) if wager.seat == seat and wager.name in kin else wager
        for wager in table.wagers
    )
    return replace(table, wagers=tuple(wagers))


def after_roll(player: Player, faced: Sequence[Wager], *, chose_the_line: bool) -> Player:
    """Adds the bets that have faced a roll.

    The credit that coming out stakes on pass was not chosen, so it displaces no line bet that was.
    """
    stakes = {
        wager.name: wager.stake for wager in faced if wager.in_spread and not wager.bet.behind
    }
    unchosen = None if chose_the_line else stakes.pop("pass", None)
    spread = dict(player.spread)
    if chose_the_line:
        spread = {name: stake for name, stake in spread.items() if not BETS[name].is_line}
    elif unchosen and not any(BETS[name].is_line for name in spread):
        spread["pass"] = unchosen
    return replace(
        player,
        spread=tuple((spread | stakes).items()),
        played=tuple(dict.fromkeys([*player.played, *stakes])),
        backing=_backing_after(player, faced),
    )


def _backing_after(player: Player, faced: Sequence[Wager]) -> tuple[Backing, ...]:
    backing = {old.flat: old for old in player.backing}
    for odds in faced:
        if odds.bet.behind and odds.in_spread:
            flat, *_ = [wager for wager in faced if wager.odds is odds.bet]
            # Five times on a 6 becomes three on a 4, and must be five again on the next 6.
            if odds_for(player, flat) * CREDIT == odds.stake:
                backing[flat.name] = replace(backing[flat.name], is_current=True)
            else:
                backing[flat.name] = Backing(flat.name, flat.stake, odds.stake)
    return tuple(backing.values())


def after_round(player: Player, faced: Sequence[Wager], *, had_a_point: bool) -> Player:
    """Drops what they left out of it. A round that they sat out changes nothing."""
    had_a_line_bet = any(wager.bet.is_line for wager in faced)

    def stays(bet: Bet) -> bool:
        was_untested = (bet.stays_up or bet.when == "point on") and not had_a_point
        return bet.name in player.played or was_untested or (bet.is_line and had_a_line_bet)

    def went_without(old: Backing) -> bool:
        return had_a_point and old.flat in player.played and not old.is_current

    spread, backing = player.spread, player.backing
    if player.played and not player.auto_repeat:
        spread = tuple((name, stake) for name, stake in spread if stays(BETS[name]))
        backing = tuple(old for old in backing if not went_without(old))
    return replace(
        player,
        spread=spread,
        played=(),
        backing=tuple(replace(old, is_current=False) for old in backing),
        odds_follow=() if had_a_point else player.odds_follow,
    )


def without(player: Player, bets: Collection[str], odds_behind: Collection[str]) -> Player:
    unbacked = {*bets, *odds_behind}
    return replace(
        player,
        spread=tuple((name, stake) for name, stake in player.spread if name not in bets),
        backing=tuple(old for old in player.backing if old.flat not in unbacked),
        odds_follow=tuple(name for name in player.odds_follow if name not in unbacked),
        won=tuple((name, stake) for name, stake in player.won if name not in bets),
    )


def odds_for(player: Player, flat: Wager) -> int:
    """Whole credits: the player's usual multiple of this bet, as far as its number allows."""
    usual = next((old for old in player.backing if old.flat == flat.name), None)
    if not (usual and flat.odds):
        return 0
    stake = flat.stake * usual.odds_stake // usual.flat_stake
    return max(1, min(stake, flat.full_odds) // CREDIT)


def bets_in(player: Player) -> dict[str, int]:
    """Line bets first, as credits may run out. The rules' first edition listed odds here too."""
    spread = dict(player.spread)
    return {
        bet.name: spread[bet.name] for bet in OFFERED if bet.name in spread and bet.family != "odds"
    }


def missing(player: Player, standing: Sequence[Wager]) -> dict[str, int]:
    """The spread's bets that are not among these, with whole credits for each."""
    spread, up = bets_in(player), {wager.name for wager in standing}
    changed_sides = any(BETS[name].is_line for name in up - spread.keys())
    return {
        name: stake // CREDIT
        for name, stake in spread.items()
        if name not in up and not (changed_sides and BETS[name].is_line)
    }
