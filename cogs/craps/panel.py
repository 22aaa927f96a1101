"""The private betting panel."""

from bot.games.contract import Seat
from bot.games.craps import betting
from bot.games.craps.bets import Bet
from bot.games.craps.edges import house_edge
from bot.games.craps.labels import label, payout
from bot.games.credits import CREDIT, balance, figure
from bot.text.markup import bold, italic, sentences
from bot.text.messages import Text, concat, say, say_as
from bot.text.numbers import percent
from cogs.common.card import Card
from cogs.common.components import Button, Menu, Option, Style
from cogs.common.fitting import EMBED_LIMIT, Fullest
from cogs.craps.board import FELT
from cogs.craps.ids import ALL_IN, BetMenu, PanelButton, TakeDownMenu
from cogs.craps.story import CrapsOutcome, bets_of, detail_at, own_results, own_story, point_is
from data.wallets import Wallet

CHIPS = ("1", "5", "25", "100", ALL_IN)
MENU_LIMIT = 25
TITLE = say("Your bets")
GROUPS = {
    "main": say("Line, odds, field and specials"),
    "numbers": say("Place, buy, lay, big and hardways"),
    "dice": say("2, 3, 11, 12 and hops"),
}


def payout_and_edge(bet: Bet) -> Text:
    edge = percent(float(house_edge(bet.name)), 2)
    return say("Pays {payout} · edge {edge}", payout=payout(bet), edge=edge)


def panel(
    outcome: CrapsOutcome,
    seat: Seat,
    wallet: Wallet,
    chip: str,
    warning: Text | None,
    *,
    acted: bool,
) -> Card:
    table, max_bet = outcome.after.state, outcome.context.max_bet
    legal = betting.legal_bets(table, seat, max_bet)
    menus = [
        Menu(
            caption,
            BetMenu(chip, group),
            [Option(b.title, b.name, payout_and_edge(b)) for b in legal if b.group == group],
        )
        for group, caption in GROUPS.items()
    ]
    sizes = [
        Button(
            say_as("button", "All-in") if size == ALL_IN else size,
            PanelButton("chip", size),
            Style.primary if size == chip else Style.secondary,
            size == ALL_IN or int(size) * CREDIT <= wallet.free,
        )
        for size in CHIPS
    ]
    # These stay enabled: the table moves on while the panel is not looking.
    tools = [
        Button(say_as("button", "Full odds"), PanelButton("odds", chip)),
        Button(say_as("button", "Repeat"), PanelButton("repeat", chip)),
        Button(say_as("button", "Take down"), PanelButton("list", chip)),
        Button(say_as("button", "Ready"), PanelButton("ready", chip), Style.success),
        Button(say_as("button", "Refresh"), PanelButton("show", chip)),
    ]
    pick = say("Pick a bet to put {amount} on it.", amount=chip)
    if chip == ALL_IN:
        pick = say("Pick a bet to put all you can on it.")

    def draft(brevity: int) -> list[list[Text]]:
        detail = detail_at(brevity)
        news = [concat("⚠️ ", warning)] if warning else own_story(outcome, detail) if acted else []
        body = [
            bold(say("You have {credits}.", credits=balance(wallet.free, wallet.in_play))),
            point_is(table),
            say("Your bets: {bets}.", bets=bets_of(table, seat, detail.others)),
            italic(sentences(pick, say("The table maximum is {most}.", most=max_bet))),
        ]
        return [news, own_results(outcome, seat), body]

    rows: list[list[Button] | list[Menu]] = [sizes, *([m] for m in menus if m.options), tools]
    return Card(Fullest(draft, EMBED_LIMIT), TITLE, FELT, rows=rows)


def take_down(outcome: CrapsOutcome, seat: Seat, chip: str) -> Card:
    options = [
        Option(
            label(wager),
            TakeDownMenu.write_value(wager.name, wager.number),
            say("Get {amount} back", amount=figure(wager.stake)),
        )
        for wager in outcome.after.state.wagers_of(seat)
        if wager.is_removable
    ]
    pages = [options[start : start + MENU_LIMIT] for start in range(0, len(options), MENU_LIMIT)]
    rows: list[list[Button] | list[Menu]] = [
        [Menu(say("Take down one bet"), TakeDownMenu(chip, number), page)]
        for number, page in enumerate(pages)
    ]
    everything = say_as("button", "Take down everything")
    rows.append(
        [
            Button(everything, PanelButton("clear", chip), Style.danger, bool(options)),
            Button(say_as("button", "Back"), PanelButton("show", chip)),
        ]
    )
    text = say("Choose what comes down.") if options else say("You have no bet that can come down.")
    return Card(text, TITLE, FELT, rows=rows)
