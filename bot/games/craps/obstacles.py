"""Why a bet cannot go down. It is data, since a bet that Repeat skips is stored as an event."""

from typing import Literal

from msgspec import Struct

from bot.games.craps.bets import BETS, Bet
from bot.games.craps.remedies import Remedy
from bot.games.credits import figure
from bot.games.refusal import Refused
from bot.text.lists import any_of
from bot.text.messages import Message, say, say_count

BROKE = say("It takes at least 1 credit to play, and you have none free.")


class Obstacle(Struct, frozen=True, omit_defaults=True):
    kind: Literal[
        "point on",
        "no point",
        "not yet",
        "hand begun",
        "no 7",
        "no flat bet",
        "at limit",
        "at a contest's limit",
        "not in a contest",
        "limit",
        "wallet",
        "broke",
    ]
    most: int = 0  # Whole credits: the limit that was reached, or what could still be staked.
    free: int = 0  # Hundredths of a credit.
    wanted: int = 0  # Whole credits, if the rules chose the amount.


class BetRefused(Refused):
    def __init__(self, bet: Bet, obstacle: Obstacle) -> None:
        remedy = Remedy.TOP_UP if obstacle.kind == "broke" else None
        reason = _reason(bet, obstacle)
        if obstacle.wanted:
            reason = say(
                "That would add {amount} to `{bet}`. {why}",
                amount=obstacle.wanted,
                bet=bet.title,
                why=reason,
            )
        super().__init__(reason, remedy)
        self.obstacle = obstacle


def _reason(bet: Bet, obstacle: Obstacle) -> Message:
    title, odds, most = bet.title, bet.behind, obstacle.most
    match obstacle.kind:
        case "point on":
            return say(
                "`{bet}` goes down before a come-out. Wait for this round to end.", bet=title
            )
        case "no point":
            line = BETS["don't pass" if bet.name == "don't come" else "pass"].title
            return say(
                "`{bet}` needs a point to be on. Until then, bet `{line}`.", bet=title, line=line
            )
        case "not yet":
            return say("`{bet}` needs a point to be on.", bet=title)
        case "hand begun":
            return say("`{bet}` goes down only before a shooter's first roll.", bet=title)
        case "no 7":
            return say(
                "`{bet}` goes down only before a shooter's first roll, or right after a 7.",
                bet=title,
            )
        case "no flat bet":
            assert odds and bet.number
            return say(
                "`{bet}` needs a {flat} bet of yours on the {number}.",
                bet=title,
                flat=any_of([BETS[flat].title for flat in odds.flats]),
                number=bet.number,
            )
        case "at limit" if odds:
            return say_count(
                "`{bet}` is already at its limit of {limit}, {count} time the bet that it backs.",
                "`{bet}` is already at its limit of {limit}, {count} times the bet that it backs.",
                odds.multiple,
                bet=title,
                limit=most,
            )
        case "at limit":
            return say(
                "`{bet}` is already at its limit of {limit}, the table maximum.",
                bet=title,
                limit=most,
            )
        case "at a contest's limit":
            return say(
                "`{bet}` is already at its limit of {limit} in a contest.", bet=title, limit=most
            )
        case "not in a contest":
            return say("A contest has no `{bet}` bet.", bet=title)
        case "limit" | "wallet" if most == 1:
            why = say("Its limit leaves room for no more.")
            if obstacle.kind == "wallet":
                why = say_count(
                    "You have {count} credit free.",
                    "You have {count} credits free.",
                    figure(obstacle.free),
                )
            return say("You can stake only 1 on `{bet}`. {why}", bet=title, why=why)
        case "limit":
            return say(
                "You can stake from 1 to {most} on `{bet}`: its limit leaves room for {most}.",
                bet=title,
                most=most,
            )
        case "wallet":
            return say_count(
                "You can stake from 1 to {most} on `{bet}`: you have {count} credit free.",
                "You can stake from 1 to {most} on `{bet}`: you have {count} credits free.",
                figure(obstacle.free),
                bet=title,
                most=most,
            )
        case "broke":
            return BROKE
