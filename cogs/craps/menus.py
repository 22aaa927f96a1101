"""The panel's menus of bets. One with too many options for Discord has pages."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.contract import Seat
from bot.games.craps import betting
from bot.games.craps.actions import LAY_ODDS, ODDS
from bot.games.craps.bets import BETS, Bet, Family
from bot.games.craps.calls import CALLS, OFFERED, Call
from bot.games.craps.edges import house_edge
from bot.games.craps.labels import label, parts_of, payout
from bot.games.craps.state import Craps
from bot.games.credits import figure
from bot.text.messages import Text, say
from bot.text.numbers import percent
from cogs.common.cards.components import Menu, Option
from cogs.craps.ids import BetMenu, GroupName, Screen, TakeDownMenu

MENU_LIMIT = 25
TURN_TO = "page "


class Group(NamedTuple):
    caption: Text
    families: tuple[Family, ...]
    screen: Screen = None


GROUPS: dict[GroupName, Group] = {
    "usual": Group(say("Usual bets and calls"), ("line", "odds", "field", "place", "hard")),
    "side": Group(say("Side bets"), ("one roll", "hand")),
    "others": Group(say("Buy, lay and big"), ("buy", "lay", "big"), "more"),
    "hops": Group(say("Hops: two exact dice on the next roll"), ("hop",), "more"),
}


def about(name: str) -> Text:
    if name == ODDS:
        return say("Behind your pass, come or don't bet, at no house edge")
    if name == LAY_ODDS:
        return say("Behind your don't bet, at no house edge")
    if name in CALLS:
        return say("Your amount on each of {bets}", bets=parts_of(CALLS[name]))
    edge = percent(float(house_edge(name)), 2)
    return say("Pays {payout} · edge {edge}", payout=payout(BETS[name]), edge=edge)


def bet_menu(table: Craps, seat: Seat, max_bet: int, menu: BetMenu, page: int) -> Menu:
    def is_legal(each: Bet | Call) -> bool:
        bets = [BETS[name] for name in each.bets] if isinstance(each, Call) else [each]
        return any(betting.is_legal(table, seat, bet, max_bet) for bet in bets)

    group = GROUPS[menu.group]
    options = [
        Option(each.title, each.name, about(each.name))
        for each in OFFERED
        if each.family in group.families and is_legal(each)
    ]
    return Menu(group.caption, menu, _paged(options, page))


def take_down_menu(table: Craps, seat: Seat, chip: str, page: int) -> Menu:
    options = [
        Option(
            label(wager),
            TakeDownMenu.write_value(wager.name, wager.number),
            say("Get {amount} back", amount=figure(wager.stake)),
        )
        for wager in table.wagers_of(seat)
        if wager.is_removable
    ]
    return Menu(say("Take down one bet"), TakeDownMenu(chip, page), _paged(options, page))


def page_in(value: str) -> int | None:
    """The page that a chosen value turns to, if it is no bet."""
    return int(value.removeprefix(TURN_TO)) if value.startswith(TURN_TO) else None


def _paged(options: Sequence[Option], page: int) -> Sequence[Option]:
    if len(options) <= MENU_LIMIT:
        return options
    starts = range(0, len(options), MENU_LIMIT - 1)
    page, onward = page % len(starts), (page + 1) % len(starts)
    where = say("Turn to page {page} of {pages}", page=onward + 1, pages=len(starts))
    turn = Option(say("More bets…"), f"{TURN_TO}{onward}", where)
    return [*options[starts[page] :][: starts.step], turn]
