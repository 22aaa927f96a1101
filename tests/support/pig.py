"""A game of Pig played straight on the rules."""

from bot.games.contract import HOUSE, MoveContext
from bot.games.pig import PIG, actions
from tests.support.dice import Script


class Players:
    def __init__(self, players, **options):
        self.game = PIG.empty
        self.do(0, actions.Start(**options))
        for seat in range(1, players):
            self.do(seat, actions.Join())

    def do(self, seat, action, *faces, **context):
        step = PIG.apply(
            self.game, seat, action, Script(*faces), MoveContext(edition=PIG.edition, **context)
        )
        self.game = step.state
        return step

    def roll(self, *faces):
        for face in faces:
            step = self.do(self.game.current.seat, actions.Roll(), face)
        return step

    def time_out(self):
        return self.do(HOUSE, actions.Timeout())

    @property
    def scores(self):
        return [player.score for player in self.game.players]
