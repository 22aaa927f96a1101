"""`dicehall play craps`."""

import re

from bot.cli.console import ask, tell
from bot.community import bank
from bot.engine.dice import SeededDice, new_seed
from bot.engine.settings import Settings
from bot.games.contract import MoveContext
from bot.games.craps import CRAPS, actions, typed
from bot.games.craps.labels import chips
from bot.games.craps.narration import narrate, welcome
from bot.games.craps.remedies import Remedy
from bot.games.credits import balance
from bot.games.refusal import Advice, Refused
from bot.text.messages import english
from data.wallets import Wallet

NAME, SEAT = "Player 1", 0
HELP = (
    "Press Enter to throw. Or type: bet NAME AMOUNT, odds, press [NAME], remove NAME, "
    "remove AMOUNT on NAME, repeat, auto odds|repeat on|off, working on|off, rebuy, quit."
)
ADVICE: Advice = {
    Remedy.OPEN_A_TABLE: "`comeout` opens one.",
    Remedy.COME_OUT: "Come out first, with `comeout`.",
    Remedy.ROLL: "Use `roll` until you make it or roll a 7.",
    Remedy.TOP_UP: "Try `rebuy` once you have no bet on the table.",
    Remedy.PLACE_A_BET: "Place one with `bet`.",
    Remedy.NAME_THE_ODDS: "Say which with `bet`.",
    Remedy.STOP_REPEATING: "It will be repeated, unless you type `auto repeat off`.",
    Remedy.NAME_A_BET: "Name one, as in `press 6`.",
    Remedy.REMOVE_EVERYTHING: "Try `remove everything`.",
}
WORDS: dict[str, actions.Action] = {
    **dict.fromkeys(("c", "comeout", "come out"), actions.ComeOut()),
    **dict.fromkeys(("r", "roll"), actions.Roll()),
    "odds": actions.TakeOdds(),
    "press": actions.Press(),
    "repeat": actions.Repeat(),
    "auto odds on": actions.SetOrders(odds=True),
    "auto odds off": actions.SetOrders(odds=False),
    "auto repeat on": actions.SetOrders(repeat=True),
    "auto repeat off": actions.SetOrders(repeat=False),
    "working on": actions.SetWorking(True),
    "working off": actions.SetWorking(False),
}


class Solitaire:
    """One player at a table of their own."""

    def __init__(self) -> None:
        self.table = CRAPS.empty
        self.wallet = Settings().starting_wallet
        self._dice = SeededDice(new_seed())

    def move(self, action: actions.Action) -> None:
        context = MoveContext(free={SEAT: self.wallet.free}, edition=CRAPS.edition)
        step = CRAPS.apply(self.table, SEAT, action, self._dice, context)
        worth = self.wallet.free + self.wallet.in_play + step.net.get(SEAT, 0)
        in_play = CRAPS.stakes(step.state)[SEAT]
        self.table, self.wallet = step.state, Wallet(worth - in_play, in_play)
        tell(*narrate(step.events, lambda _: NAME, ADVICE))

    def throw(self) -> None:
        self.move(actions.Roll() if self.table.point else actions.ComeOut())

    def bet(self, text: str, amount: int | None) -> None:
        try:
            self.move(typed.to_place(text, amount))
        except typed.TotalOrEach as unclear:
            answer = ask(f"{unclear} Type `in all` or `on each`: ")
            if answer == "in all":
                self.move(actions.PlaceTotal(unclear.call, unclear.amount))
            elif answer == "on each":
                self.move(actions.PlaceCall(unclear.call, unclear.amount))
            else:
                print("Nothing was staked.")

    def obey(self, line: str) -> None:
        if not line:
            self.throw()
        elif line in WORDS:
            self.move(WORDS[line])
        elif line == "rebuy":
            self.wallet = bank.rebuy(self.wallet, Settings())
            print("You are back in the game.")
        elif bet := re.fullmatch(r"bet\s+([^$]+)\s(-?[0-9]{1,12})", line):
            self.bet(bet[1], int(bet[2]))
        elif line.startswith("bet "):
            self.bet(line.removeprefix("bet "), None)
        elif line.startswith("remove "):
            self.move(typed.to_remove(line.removeprefix("remove "), None))
        elif line.startswith("press "):
            self.move(typed.to_press(line.removeprefix("press ")))
        else:
            print(HELP)

    def __str__(self) -> str:
        bets = ", ".join(english(chips(wager)) for wager in self.table.wagers)
        credits = f"{NAME} ({english(balance(self.wallet.free, self.wallet.in_play))})"
        return f"{credits}: {bets}" if bets else credits


def play(auto: bool) -> None:
    seat = Solitaire()
    tell(welcome(NAME, seat.wallet.free))
    if auto:
        seat.throw()
        while seat.table.point:
            seat.throw()
    else:
        print(HELP)
        _converse(seat)
    print(seat)


def _converse(seat: Solitaire) -> None:
    while True:
        point = seat.table.point
        line = ask(f"\n{seat}\n" + (f"The point is {point}. Roll? " if point else "Come out? "))
        if line == "quit":
            break
        try:
            seat.obey(line)
        except Refused as refusal:
            tell(refusal.explain(ADVICE))
    if seat.table.wagers:
        seat.move(actions.Leave())
