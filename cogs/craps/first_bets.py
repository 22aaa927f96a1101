"""The few bets that a newcomer's panel has, each with a line on how it wins."""

from bot.games.contract import Seat
from bot.games.craps import betting
from bot.games.craps.bets import BETS, Bet
from bot.games.craps.state import Craps
from bot.text.markup import small
from bot.text.messages import Text, say, say_as
from cogs.common.cards.components import Button, Style
from cogs.craps.ids import BetButton

LABELS = {
    "pass": say_as("button", "Pass"),
    "don't pass": say_as("button", "Don't pass"),
    "field": say_as("button", "Field"),
}
ODDS, LAY_ODDS = say_as("button", "Odds"), say_as("button", "Lay odds")
FIELD = say("**Field** wins if the next roll is 2, 3, 4, 9, 10, 11 or 12. A 2 or 12 pays extra.")
COME_OUT = say(
    "**Come out** is a round's first roll. It bets 1 for you, unless you are on pass or don't pass."
)


def buttons(table: Craps, seat: Seat, max_bet: int, chip: str) -> list[Button]:
    """One that may not go down now is grey. It stays enabled, since the table moves on."""

    def button(bet: Bet, label: Text) -> Button:
        if not betting.is_legal(table, seat, bet, max_bet):
            return Button(label, BetButton(bet.name, chip))
        most = betting.room_for(table, seat, bet, max_bet) if bet.behind else None
        return Button(label, BetButton(bet.name, chip, most), Style.success)

    return [
        *(button(BETS[name], label) for name, label in LABELS.items()),
        *(button(bet, LAY_ODDS if bet.against else ODDS) for bet in _odds(table, seat, max_bet)),
    ]


def lines(table: Craps, seat: Seat, max_bet: int) -> list[Text]:
    if not (point := table.point):
        told = [
            say(
                "**Pass** (the pass line) wins on 7 or 11, and loses on 2, 3 or 12. Any other "
                "roll is the point, which must come again before a 7."
            ),
            say("**Don't pass** is the opposite, except that a first 12 is a tie."),
        ]
    else:
        told = [
            say(
                "**Pass** wins if {point} comes before a 7, and **Don't pass** if the 7 comes "
                "first. You can bet on them when this round is over.",
                point=point,
            )
        ]
    odds = [
        say("**Lay odds** add to your don't pass bet and win with it. On average they break even.")
        if bet.against
        else say("**Odds** add to your pass bet and win with it. On average they break even.")
        for bet in _odds(table, seat, max_bet)
    ]
    come_out = [COME_OUT] * (not (point or table.has_line_bet(seat) or table.in_contest))
    return [*map(small, (*told, FIELD, *odds, *come_out))]


def _odds(table: Craps, seat: Seat, max_bet: int) -> list[Bet]:
    return [
        wager.odds
        for wager in table.wagers_of(seat)
        if wager.bet.is_line and wager.odds and betting.is_legal(table, seat, wager.odds, max_bet)
    ]
