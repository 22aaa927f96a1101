"""How each level of computer player plans its turn."""

from collections.abc import Callable

from bot.coach.odds import Odds, needs
from bot.coach.throws import break_even
from bot.games.pig.actions import ComputerTurn
from bot.games.pig.state import Pig

EASY_SHARE = 0.4  # Of the break-even total: it holds at 8 in the usual game.


def plan(game: Pig, odds_for: Callable[[Pig], Odds | None]) -> ComputerTurn | None:
    """None while a perfect player's odds are not ready. It never plays on a guess instead."""
    even = break_even(game.variant, game.sides)
    match game.current.level:
        case "easy":
            return ComputerTurn((max(2, round(even * EASY_SHARE)),))
        case "steady":
            return ComputerTurn((even,))
    odds = odds_for(game)
    return ComputerTurn(odds.turn(*needs(game)).switches()) if odds else None
