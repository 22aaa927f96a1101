"""The sentences of the Craps table that do not fit a contest, each with the one that does."""

from bot.games.craps import amounts
from bot.games.craps.obstacles import BROKE
from bot.text.messages import Message, say, say_count
from cogs.craps.panel import ORDERS

KEPT = 0  # For each part, which the sentence that is replaced brings with it.
IN_CHIPS: dict[str, Message] = {
    BROKE.singular: say("You have no chips free."),
    amounts.UNCLEAR.singular: say(
        "That amount is unclear. Type a whole number of chips, 1 or more, such as 15 or 250."
    ),
    ORDERS.singular: say(
        "Standing orders bet for you. **Auto odds** takes full odds as soon as it can, and **Auto "
        "repeat** puts your bets back when they come down."
    ),
    "You can stake from 1 to {most} on `{bet}`: its limit leaves room for {most}.": say(
        "The limit on `{bet}` leaves room for {most}. Stake that or less.", bet=KEPT, most=KEPT
    ),
    "Whole credits": say("Whole chips"),
    "You have {count} credit free.": say_count(
        "You have {count} chip free.", "You have {count} chips free.", KEPT
    ),
    "You can stake from 1 to {most} on `{bet}`: you have {count} credit free.": say_count(
        "You can stake from 1 to {most} on `{bet}`: you have {count} chip free.",
        "You can stake from 1 to {most} on `{bet}`: you have {count} chips free.",
        KEPT,
        most=KEPT,
        bet=KEPT,
    ),
    "At {amount} a bet it takes {cost}, and you have {count} credit free.": say_count(
        "At {amount} a bet it takes {cost}, and you have {count} chip free.",
        "At {amount} a bet it takes {cost}, and you have {count} chips free.",
        KEPT,
        amount=KEPT,
        cost=KEPT,
    ),
    "It takes {cost}, and you have {count} credit free.": say_count(
        "It takes {cost}, and you have {count} chip free.",
        "It takes {cost}, and you have {count} chips free.",
        KEPT,
        cost=KEPT,
    ),
    "`{bet}` has {count} credit on it, so the amount must be {count}.": say_count(
        "`{bet}` has {count} chip on it, so the amount must be {count}.",
        "`{bet}` has {count} chips on it, so the amount must be from 1 to {count}.",
        KEPT,
        bet=KEPT,
    ),
    "That share of your {count} free credit is less than 1.": say_count(
        "That share of your {count} free chip is less than 1.",
        "That share of your {count} free chips is less than 1.",
        KEPT,
    ),
    "{amount} is more than the {count} credit that you have free.": say_count(
        "{amount} is more than the {count} chip that you have free.",
        "{amount} is more than the {count} chips that you have free.",
        KEPT,
        amount=KEPT,
    ),
    "{name} wins {count} credit: {bets}.": say_count(
        "{name} wins {count} chip: {bets}.",
        "{name} wins {count} chips: {bets}.",
        KEPT,
        name=KEPT,
        bets=KEPT,
    ),
    "{name} loses {count} credit: {bets}.": say_count(
        "{name} loses {count} chip: {bets}.",
        "{name} loses {count} chips: {bets}.",
        KEPT,
        name=KEPT,
        bets=KEPT,
    ),
    "{name} has too few credits for full odds.": say(
        "{name} has too few chips for full odds.", name=KEPT
    ),
    "{name} has too few credits for the odds to follow.": say(
        "{name} has too few chips for the odds to follow.", name=KEPT
    ),
    "{name}'s standing orders have stopped: too few credits.": say(
        "{name}'s standing orders have stopped: too few chips.", name=KEPT
    ),
}
