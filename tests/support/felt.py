"""A Craps table played straight through the rules."""

from collections import defaultdict

from bot.games.contract import MoveContext
from bot.games.craps import CRAPS, actions
from bot.games.craps.labels import label
from bot.text.messages import english
from tests.support.dice import Script, pair


class Felt:
    def __init__(self, credits=1000, **context):
        self.table = CRAPS.empty
        self.context = {"pauses": False, "edition": CRAPS.edition, **context}
        self.net = defaultdict(int)
        self._start = credits * 100

    def free(self, seat):
        return self._start + self.net[seat] - CRAPS.stakes(self.table)[seat]

    def do(self, action, seat=0, dice=None, **context):
        stakes = self.table.stakes
        free = {other: self._start + self.net[other] - stakes[other] for other in range(14)}
        context = MoveContext(**{**self.context, **context}, free=free)
        step = CRAPS.apply(self.table, seat, action, dice or Script(), context)
        self.table = step.state
        for winner, amount in step.net.items():
            self.net[winner] += amount
        return step

    def bet(self, name, amount, seat=0):
        return self.do(actions.PlaceBet(name, amount), seat)

    def throw(self, *throws, seat=0, **context):
        """Each throw is a total or a pair of faces."""
        for throw in throws:
            dice = Script(*(pair(throw) if isinstance(throw, int) else throw))
            action = actions.Roll() if self.table.point else actions.ComeOut()
            step = self.do(action, seat, dice, **context)
        return step

    def bets(self, seat=0):
        return {english(label(wager)): wager.stake // 100 for wager in self.table.wagers_of(seat)}
