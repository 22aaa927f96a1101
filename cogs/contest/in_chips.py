"""The sentences of the Craps table that do not fit a contest, each with the one that does."""

from bot.games.craps import amounts
from bot.games.craps.obstacles import BROKE
from bot.text.messages import Message, say, say_count
from cogs.craps.panel import ORDERS

IN_CHIPS: dict[str, Message] = {
    BROKE.singular: say("You have no chips free."),
    amounts.UNCLEAR.singular: say(
        "That amount is unclear. Type a whole number of chips, 1 or more, such as 15 or 250."
    ),
    ORDERS.singular: say(
        "Standing orders bet for you. **Auto odds** takes full odds as soon as it can, and **Auto "
        "repeat** puts your bets back when they come down."
    ),
    "Whole credits": say("Whole chips"),
    "You have {count} credit free.": say_count(
        "You have {count} chip free.", "You have {count} chips free.", 0
    ),
    "You can stake from 1 to {most} on `{bet}`: you have {count} credit free.": say_count(
        "You can stake from 1 to {most} on `{bet}`: you have {count} chip free.",
        "You can stake from 1 to {most} on `{bet}`: you have {count} chips free.",
        0,
    ),
    "At {amount} a bet it takes {cost}, and you have {count} credit free.": say_count(
        "At {amount} a bet it takes {cost}, and you have {count} chip free.",
        "At {amount} a bet it takes {cost}, and you have {count} chips free.",
        0,
    ),
    "It takes {cost}, and you have {count} credit free.": say_count(
        "It takes {cost}, and you have {count} chip free.",
        "It takes {cost}, and you have {count} chips free.",
        0,
    ),
    "`{bet}` has {count} credit on it, so the amount must be {count}.": say_count(
        "`{bet}` has {count} chip on it, so the amount must be {count}.",
        "`{bet}` has {count} chips on it, so the amount must be from 1 to {count}.",
        0,
    ),
    "That share of your {count} free credit is less than 1.": say_count(
        "That share of your {count} free chip is less than 1.",
        "That share of your {count} free chips is less than 1.",
        0,
    ),
    "{amount} is more than the {count} credit that you have free.": say_count(
        "{amount} is more than the {count} chip that you have free.",
        "{amount} is more than the {count} chips that you have free.",
        0,
    ),
    "{name} wins {count} credit: {bets}.": say_count(
        "{name} wins {count} chip: {bets}.", "{name} wins {count} chips: {bets}.", 0
    ),
    "{name} loses {count} credit: {bets}.": say_count(
        "{name} loses {count} chip: {bets}.", "{name} loses {count} chips: {bets}.", 0
    ),
    "{name} has too few credits for full odds.": say("{name} has too few chips for full odds."),
    "{name} has too few credits for the odds to follow.": say(
        "{name} has too few chips for the odds to follow."
    ),
    "{name}'s standing orders have stopped: too few credits.": say(
        "{name}'s standing orders have stopped: too few chips."
    ),
}
