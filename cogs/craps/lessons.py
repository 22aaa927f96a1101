"""Craps, for someone who has never seen it. The payouts come from the bets themselves."""

from collections import defaultdict

from bot.community import bank
from bot.engine.settings import Settings
from bot.games.craps import CRAPS
from bot.games.craps.bets import BETS, POINTS
from bot.games.craps.calls import CALLS
from bot.games.craps.labels import parts_of, payout
from bot.text.durations import duration
from bot.text.markup import bold, bullets, labelled, lines, paragraphs, sentences
from bot.text.messages import Text, english, join, say, say_as, say_count


def how_to_play(settings: Settings) -> Text:
    top_ups = []
    if settings.rebuys_a_day:
        top_ups.append(say("`/craps rebuy` starts you again when you run out."))
    if settings.daily_credits:
        top_ups.append(
            say_count(
                "`/craps daily` gives you {count} credit a day, or up to {most} on a streak.",
                "`/craps daily` gives you {count} credits a day, or up to {most} on a streak.",
                settings.daily_credits,
                most=bank.daily_credits(settings, bank.MOST_DAYS_PAID),
            )
        )
    return paragraphs(
        sentences(
            say("In Craps you bet play money, called credits, on the total of two dice."),
            say_count(
                "You start with {count} credit.",
                "You start with {count} credits.",
                settings.starting_credits,
            ),
        ),
        lines(
            say(
                "A round's first roll is the **come-out**. `/craps comeout` rolls it, and bets 1 "
                "credit on **pass**, the basic bet."
            ),
            bullets(
                say("**7 or 11** wins 1. That is a natural."),
                say("**2, 3 or 12** loses 1. That is crapping out."),
                say(
                    "Any other total becomes the **point**. Press **Roll** until the point comes "
                    "again, which wins 1, or a 7 does, which loses 1."
                ),
            ),
        ),
        say("That is a whole game."),
        lines(
            bold(say("Playing with others")),
            bullets(
                say(
                    "The **shooter** is the player who rolls, at first whoever comes out. Everyone "
                    "bets on the same dice."
                ),
                say(
                    "A **seven out** is a 7 while there is a point. The dice go to the next player."
                ),
                say("A **hand** is one shooter's rolls, until a seven out or **Pass dice**."),
                say(
                    "Come out while another has the dice, and you join the line for them. Unless "
                    "others are betting too, they pass after that round."
                ),
                say(
                    "Press **Bet** to join in. The shooter waits a few seconds between rolls for "
                    "your bets, or until you press **Ready**. Let two waits go by, and there are "
                    "no more until you bet again."
                ),
                say(
                    "If the shooter is idle for {time}, anyone may roll for them.",
                    time=duration(CRAPS.turn_time(settings.turn_seconds)),
                ),
            ),
        ),
        bullets(
            *top_ups,
            say("`/craps table` brings the board back, with a picture of everyone's bets."),
            say("`/craps leave` takes back the bets that can come down. The rest play on."),
            say("`/craps review` shows what your betting has cost, and how much was luck."),
            say("`/craps break` keeps you from Craps for a day, a week, a month or a year."),
        ),
    )


def main_bets(settings: Settings) -> Text:
    return paragraphs(
        sentences(
            say("A payout of 7:6 means that each 6 you bet wins 7, and you keep your bet."),
            say("A push is a tie: you get your bet back."),
            say("The maximum is {most} on one bet, odds aside.", most=settings.max_bet),
        ),
        _bet(
            "pass",
            say(
                "Bet before a come-out. It wins on 7 or 11 and loses on 2, 3 or 12. After that, it "
                "wins if the point comes before a 7, and cannot be taken down."
            ),
        ),
        _bet(
            "don't pass",
            say(
                "The opposite of pass, except that a come-out 12 is a push. "
                "Once there is a point it can be taken down, but not raised or put back."
            ),
        ),
        _bet(
            "come",
            say(
                "Like pass, but made while there is a point. The next roll is its own come-out, "
                "and can give it a number of its own."
            ),
        ),
        _bet("don't come", say("The opposite of come, as don't pass is of pass.")),
        _on_numbers(
            "odds",
            say_as("bets", "odds"),
            say(
                "An extra bet behind your pass or come bet once that has a number. It wins and "
                "loses with it, at a fair price. Up to 3 times that bet on 4 and 10, 4 times on 5 "
                "and 9, and 5 times on 6 and 8."
            ),
        ),
        _on_numbers(
            "lay odds",
            say_as("bets", "lay odds"),
            say("The same behind don't pass or don't come, up to 6 times that bet."),
        ),
        _on_numbers(
            "place", say_as("bets", "place"), say("Wins when your number comes, and loses on a 7.")
        ),
        _on_numbers(
            "buy",
            say_as("bets", "buy"),
            say("Like place. Commission is 5% of your bet, taken only from a win."),
        ),
        _on_numbers(
            "lay",
            say_as("bets", "lay"),
            say("Wins on a 7, and loses when your number comes. Commission is 5% of the win."),
        ),
        say(
            "Place, buy and lay bets stay up after a win. On a come-out, place bets, buy bets and "
            "come odds are **off**: they neither win nor lose, unless you use `/craps working`. "
            "Odds that are off come back when their come bet is settled. Payouts round down to a "
            "hundredth."
        ),
    )


def side_bets(*_: object) -> Text:
    one_roll = ("field", "any seven", "any craps", "two", "three", "eleven", "twelve")
    return paragraphs(
        lines(
            say(
                "**On the next roll.** These win on the totals named, and lose on any other. "
                "A push gives your bet back."
            ),
            bullets(
                *(
                    labelled(bold(BETS[name].title), payout(BETS[name]))
                    for name in (*one_roll, "horn", "world", "c&e")
                ),
                say(
                    "**hop**: the two dice that you name, at {pair} for a pair, or else {other}",
                    pair=payout(BETS["hop 1-1"]),
                    other=payout(BETS["hop 1-2"]),
                ),
            ),
        ),
        say("**Until a 7.** These stay up after a win."),
        _on_numbers(
            "hard",
            say_as("bets", "hard"),
            say(
                "Wins when your number comes as a pair. Loses on a 7, or on that number otherwise."
            ),
        ),
        _on_numbers("big", say_as("bets", "big"), say("Wins when your number comes before a 7.")),
        say(
            "**On a whole hand.** Bet before a shooter's first roll, or on small, tall and all "
            "right after any 7. These cannot be taken down once the dice have rolled."
        ),
        _bet("small", say("Wins if 2, 3, 4, 5 and 6 all come before any 7.")),
        _bet("tall", say("Wins if 8, 9, 10, 11 and 12 all come before any 7.")),
        _bet("all", say("Wins if all ten of those come before any 7.")),
        _bet("fire", say("Wins if the shooter makes at least four different points.")),
    )


def calls(*_: object) -> Text:
    return paragraphs(
        say(
            "A **call** makes several bets at once, with your amount on each. Type one in "
            "`/craps bet`, or pick it on the panel. A number before it, as in `44 inside`, is the "
            "total for all its bets."
        ),
        bullets(*(labelled(bold(call.title), parts_of(call)) for call in CALLS.values())),
        say(
            "In a call, 5 on place 6 or place 8 becomes 6, and 10 becomes 12, so that they pay "
            "whole credits. The point is left out if you have a pass bet on it."
        ),
        bullets(
            say("**Press** doubles your bets that have just won. `/craps press` can name any bet."),
            say(
                "**Repeat** puts your last round's bets down again. Their odds follow once there "
                "is a point."
            ),
            say("**Take down** gives a bet back. `/craps remove` can take part of one."),
            say(
                "`/craps auto` sets **standing orders**, which take full odds or repeat your bets "
                "for you. They stop if you cannot afford a repeat, or do nothing for a whole hand."
            ),
            say("Coming out stakes its 1 credit on don't pass if you chose that side last."),
        ),
    )


def _bet(name: str, how: Text) -> Text:
    return _entry(BETS[name].title, payout(BETS[name]), how)


def _on_numbers(family: str, title: Text, how: Text) -> Text:
    """A bet that is made on a number, with its numbers grouped by what they pay."""
    alike = defaultdict(list)
    for number in POINTS:
        if bet := BETS.get(f"{family} {number}"):
            alike[english(payout(bet)).partition(",")[0]].append(number)  # Commission aside.
    pays = (
        say_as("payout", "{ratio} on {totals}", ratio=ratio, totals=join("/", numbers))
        for ratio, numbers in alike.items()
    )
    return _entry(title, join(", ", pays), how)


def _entry(title: Text, pays: Text, how: Text) -> Text:
    return lines(say("**{bet}** pays {payout}", bet=title, payout=pays), how)
