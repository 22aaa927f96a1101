"""The private betting panel. Its chip size lives in its custom ids, so it needs no memory."""

from bot.games.contract import Seat
from bot.games.craps import betting
from bot.games.craps.bets import Bet
from bot.games.craps.edges import house_edge
from bot.games.craps.narration import chips, label, listed, payout
from bot.games.credits import CREDIT, balance, figure
from cogs.common.card import Button, Card, Menu, Option, Style, story_over
from cogs.craps.board import FELT, CrapsOutcome
from data.wallets import Wallet

ALL_IN = "max"
CHIPS = ("1", "5", "25", "100", ALL_IN)
MENU_LIMIT = 25
GROUPS = {
    "main": "Line, odds, field and specials",
    "numbers": "Place, buy, lay, big and hardways",
    "dice": "2, 3, 11, 12 and hops",
}


def terms_of(bet: Bet) -> str:
    return f"Pays {payout(bet)} · edge {float(house_edge(bet.name)):.2%}"


def panel(outcome: CrapsOutcome, seat: Seat, wallet: Wallet, chip: str, news: list[str]) -> Card:
    table = outcome.after.state
    mine, max_bet = table.wagers_of(seat), outcome.context.max_bet
    legal = betting.legal_bets(table, seat, max_bet)
    stake = "all you can" if chip == ALL_IN else chip
    menus = [
        Menu(
            caption,
            f"panel:bet:{chip}:{group}",
            [Option(bet.name, bet.name, terms_of(bet)) for bet in legal if bet.group == group],
        )
        for group, caption in GROUPS.items()
    ]
    sizes = [
        Button(
            "All-in" if size == ALL_IN else size,
            f"panel:chip:{size}",
            Style.primary if size == chip else Style.secondary,
            size == ALL_IN or int(size) * CREDIT <= wallet.free,
        )
        for size in CHIPS
    ]
    # These stay enabled: the table moves on while the panel is not looking.
    tools = [
        Button("Full odds", f"panel:odds:{chip}"),
        Button("Repeat", f"panel:repeat:{chip}"),
        Button("Take down", f"panel:list:{chip}"),
        Button("Ready", f"panel:ready:{chip}", Style.success),
        Button("Refresh", f"panel:show:{chip}"),
    ]
    body = [
        f"**You have {balance(wallet.free, wallet.in_play)}.**",
        f"The point is {table.point}." if table.point else "No point is on.",
        f"Your bets: {listed([chips(wager) for wager in mine], 20) or 'none'}.",
        f"*Pick a bet to put {stake} on it. The table maximum is {max_bet}.*",
    ]
    rows: list[list[Button] | list[Menu]] = [sizes, *([m] for m in menus if m.options), tools]
    return Card(story_over(news, body), "Your bets", FELT, rows=rows)


def take_down(outcome: CrapsOutcome, seat: Seat, chip: str) -> Card:
    removable = [wager for wager in outcome.after.state.wagers_of(seat) if wager.is_removable]
    options = [
        Option(label(wager), f"{wager.name}:{wager.number or 0}", f"Get {figure(wager.stake)} back")
        for wager in removable
    ]
    pages = [options[start : start + MENU_LIMIT] for start in range(0, len(options), MENU_LIMIT)]
    rows: list[list[Button] | list[Menu]] = [
        [Menu("Take down one bet", f"panel:remove:{chip}:{number}", page)]
        for number, page in enumerate(pages)
    ]
    everything = Button("Take down everything", f"panel:clear:{chip}", Style.danger, bool(options))
    rows.append([everything, Button("Back", f"panel:show:{chip}")])
    text = "Choose what comes down." if options else "You have no bet that can come down."
    return Card(text, "Your bets", FELT, rows=rows)
