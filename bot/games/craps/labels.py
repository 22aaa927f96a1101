"""Bets, their payouts and the chips on them, in words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.games.craps.actions import LAY_ODDS, ODDS
from bot.games.craps.bets import BETS, Bet
from bot.games.craps.calls import CALLS, Call
from bot.games.craps.state import Wager
from bot.games.credits import figure
from bot.text.lists import all_of, first_of
from bot.text.messages import Text, join, say, say_as, say_count


def title_of(name: str) -> Text:
    """Of a bet or a call, or of odds in general."""
    if name in (ODDS, LAY_ODDS):
        return say_as("bets", "odds") if name == ODDS else say_as("bets", "lay odds")
    return (BETS.get(name) or CALLS[name]).title


def parts_of(call: Call) -> Text:
    return all_of(
        [
            say("{bet} twice", bet=BETS[name].title) if share > 1 else BETS[name].title
            for name, share in call.shares.items()
        ]
    )


def payout(bet: Bet) -> Text:
    if not isinstance(bet.pays, Mapping):
        return bet.pays
    grouped = defaultdict(list)
    for outcome, ratio in bet.pays.items():
        grouped[ratio].append(outcome)
    return join(", ", [_pays_on(bet, ratio, outcomes) for ratio, outcomes in grouped.items()])


def _pays_on(bet: Bet, ratio: str, outcomes: list[str]) -> Text:
    if bet.follows_point:
        [made] = outcomes
        return say_count(
            "{ratio} on {count} point", "{ratio} on {count} points", int(made), ratio=ratio
        )
    if ratio == "push":
        return say_as("payout", "push on {totals}", totals="/".join(outcomes))
    return say_as("payout", "{ratio} on {totals}", ratio=ratio, totals="/".join(outcomes))


def label(wager: Wager) -> Text:
    """A come bet is known by its number; a line bet's number is just the point."""
    if wager.number and not wager.bet.is_line:
        return on_number(wager.bet.title, wager.number)
    return wager.bet.title


def on_number(bet: Text, number: int) -> Text:
    # Translators: a come bet and the number that it has gone to.
    return say_as("bet", "{bet} {number}", bet=bet, number=number)


def chips(wager: Wager) -> Text:
    return amount_on(figure(wager.stake), label(wager))


def amount_on(amount: Text, bet: Text) -> Text:
    return say("{amount} on {bet}", amount=amount, bet=bet)


def listed(bets: Sequence[Text], most: int) -> Text:
    """Names at most so many, and counts the rest."""
    if len(bets) <= max(1, most):
        return all_of(bets)
    return first_of(bets, most) if most else say_count("{count} bet", "{count} bets", len(bets))
